package org.ulpgate.numerics.oracle;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The functions that undo others. No precision shows that {@code exp(log(-1 + 0i))} has no
 * imaginary part, or that {@code tanh(atanh(0.5))} is not under a power of two; the identity does.
 */
public final class Inverses {
  /** Each function, and the one whose argument it gives back wherever that one is not NaN. */
  private static final Map<MathFunction, List<MathFunction>> UNDONE = new HashMap<>();

  static {
    eachOther(RealFunction.EXP, RealFunction.LOG);
    eachOther(RealFunction.EXP2, RealFunction.LOG2);
    eachOther(RealFunction.EXPM1, RealFunction.LOG1P);
    eachOther(RealFunction.SINH, RealFunction.ASINH);
    eachOther(RealFunction.TANH, RealFunction.ATANH);
    eachOther(RealFunction.ERF, RealFunction.ERF_INV);
    // The other way round, these hold only on a principal branch.
    undoes(RealFunction.SIN, RealFunction.ASIN);
    undoes(RealFunction.COS, RealFunction.ACOS);
    undoes(RealFunction.TAN, RealFunction.ATAN);
    undoes(RealFunction.COSH, RealFunction.ACOSH);
    undoes(ComplexFunction.EXP, ComplexFunction.LOG);
    undoes(ComplexFunction.EXPM1, ComplexFunction.LOG1P);
    undoes(ComplexFunction.SIN, ComplexFunction.ASIN);
    undoes(ComplexFunction.COS, ComplexFunction.ACOS);
    undoes(ComplexFunction.TAN, ComplexFunction.ATAN);
    undoes(ComplexFunction.SINH, ComplexFunction.ASINH);
    undoes(ComplexFunction.COSH, ComplexFunction.ACOSH);
    undoes(ComplexFunction.TANH, ComplexFunction.ATANH);
    undoes(ComplexFunction.SQUARE, ComplexFunction.SQRT);
  }

  private Inverses() {}

  private static void eachOther(RealFunction a, RealFunction b) {
    undoes(a, b);
    undoes(b, a);
  }

  private static void undoes(RealFunction outer, RealFunction inner) {
    UNDONE.put(outer, List.of(inner));
  }

  private static void undoes(ComplexFunction outer, ComplexFunction inner) {
    List<MathFunction> parts = List.of(inner.real(), inner.imag());
    UNDONE.put(outer.real(), parts);
    UNDONE.put(outer.imag(), parts);
  }

  /** The functions of some x that, as its arguments, make a function give x back; or none. */
  public static List<MathFunction> undoneBy(MathFunction outer) {
    return UNDONE.getOrDefault(outer, List.of());
  }

  /**
   * The value of a function at arguments that are {@link #undoneBy} it, of x. Zeros and infinities
   * are those that the rules of each function lead to. On a cut or a pole they lead to none, and
   * the value is the limit from the side of x.
   */
  public static Real apply(MathFunction outer, Real[] args, Real[] x) {
    Real part = x[outer instanceof ComplexPart complex && complex.imaginary() ? 1 : 0];
    boolean isFinite =
        isNumber(args[0])
            && isNumber(args[args.length - 1])
            && x[0].isFinite()
            && x[x.length - 1].isFinite();
    if (isFinite && part.signum() != 0) {
      return part;
    }
    Real computed = outer.apply(args);
    if (isFinite) {
      return computed.isZero() ? computed : part;
    }
    boolean isAtInfinity =
        Stream.of(x).anyMatch(Real::isInfinite)
            && Stream.of(x).allMatch(each -> Special.hasProxy(each) && !each.isNaN());
    if (isAtInfinity && computed.isUnknown()) {
      // The direction is all that is left of x.
      return part.isInfinite() ? part : part.like(0).copySign(part);
    }
    return computed;
  }

  private static boolean isNumber(Real value) {
    return value.isFinite() || value.isInfinite();
  }
}
