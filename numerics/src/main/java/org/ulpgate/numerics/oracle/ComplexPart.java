package org.ulpgate.numerics.oracle;

import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.precise.Tier;

/** One part of a complex function. Asking for the other part next, on one thread, costs nothing. */
record ComplexPart(ComplexFunction function, boolean imaginary) implements MathFunction {
  private record Call(ComplexFunction function, Complex z, Complex w, Complex value) {}

  private static final ThreadLocal<@Nullable Call> LAST = new ThreadLocal<>();

  @Override
  public String label() {
    return function.label() + (imaginary ? ".im" : ".re");
  }

  @Override
  public int arity() {
    return 2 * function.arity();
  }

  @Override
  public Real apply(Real... args) {
    Complex z = new Complex(args[0], args[1]);
    Complex w = args.length == 2 ? z : new Complex(args[2], args[3]);
    Call call = LAST.get();
    if (call == null || call.function != function || !isSame(call.z, z) || !isSame(call.w, w)) {
      call = new Call(function, z, w, function.apply(z, w));
      LAST.set(call);
    }
    return imaginary ? call.value.im() : call.value.re();
  }

  private static boolean isSame(Complex a, Complex b) {
    return a.re().isCopyOf(b.re()) && a.im().isCopyOf(b.im());
  }

  @Override
  public Jet apply(Jet... args) {
    return Jet.UNKNOWN;
  }

  @Override
  public Latitude latitude(double... args) {
    Latitude open = function.latitude(imaginary, args);
    if (open != Latitude.NONE || !function.leavesZerosOpen()) {
      return open;
    }
    return Latitude.eitherSignIf(apply(Real.allOf(Tier.DOUBLE_DOUBLE, args)).isZero());
  }
}
