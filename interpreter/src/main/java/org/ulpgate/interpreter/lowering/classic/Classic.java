package org.ulpgate.interpreter.lowering.classic;

import static org.ulpgate.interpreter.lowering.Lowering.declineIf;
import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.atan2;
import static org.ulpgate.interpreter.lowering.Term.complex;
import static org.ulpgate.interpreter.lowering.Term.cos;
import static org.ulpgate.interpreter.lowering.Term.imag;
import static org.ulpgate.interpreter.lowering.Term.log;
import static org.ulpgate.interpreter.lowering.Term.log1p;
import static org.ulpgate.interpreter.lowering.Term.real;
import static org.ulpgate.interpreter.lowering.Term.select;
import static org.ulpgate.interpreter.lowering.Term.sign;
import static org.ulpgate.interpreter.lowering.Term.sin;
import static org.ulpgate.interpreter.lowering.Term.sqrt;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.ulpgate.interpreter.lowering.ComplexToReal;
import org.ulpgate.interpreter.lowering.Lowering;
import org.ulpgate.interpreter.lowering.ShapeLowerings;
import org.ulpgate.interpreter.lowering.Term;

/**
 * The formulas of TensorFlow's early CHLO-to-HLO legalisation, op for op, and {@link
 * ComplexToReal}. Their flaws are kept on purpose, since they are what a check should find.
 */
public final class Classic {
  private Classic() {}

  public static Map<String, Lowering> table() {
    Map<String, Lowering> table = new TreeMap<>(ShapeLowerings.table());
    table.put("chlo.acos", ofReal(Classic::acos));
    table.put("chlo.acosh", ofReal(Classic::acosh));
    table.put("chlo.asin", ofReal(Classic::asin));
    table.put("chlo.asinh", ofReal(Classic::asinh));
    table.put("chlo.atan", (op, builder, x) -> atan2(x.get(0), x.get(0).like(1)));
    table.put("chlo.atanh", ofReal(Classic::atanh));
    table.put("chlo.conj", (op, builder, x) -> conj(x.get(0)));
    table.put("chlo.erf", ofReal(ClassicErf::erf));
    table.put("chlo.is_inf", ofReal(x -> equalsInfinity(abs(x), Double.POSITIVE_INFINITY)));
    table.put("chlo.is_pos_inf", ofReal(x -> equalsInfinity(x, Double.POSITIVE_INFINITY)));
    table.put("chlo.is_neg_inf", ofReal(x -> equalsInfinity(x, Double.NEGATIVE_INFINITY)));
    table.put("chlo.tan", ofReal(x -> sin(x).div(cos(x))));
    ComplexToReal.table()
        .forEach(
            (name, ofComplex) -> table.merge(name, ofComplex, (other, own) -> own.orElse(other)));
    return Collections.unmodifiableMap(table);
  }

  private static Lowering ofReal(UnaryOperator<Term> formula) {
    return (op, builder, operands) -> {
      declineIf(operands.get(0).element().isComplex(), "its formula is for real types");
      return formula.apply(operands.get(0));
    };
  }

  /** acos(x) = 2 atan2(sqrt(1 - x^2), 1 + x), and pi at x = -1. */
  private static Term acos(Term x) {
    Term one = x.like(1);
    Term halfAngle = atan2(sqrt(one.sub(x.mul(x))), one.add(x));
    return select(x.ne(x.like(-1)), x.like(2).mul(halfAngle), x.like(Math.PI));
  }

  /** acosh(x) = log(x + sqrt((1 + x)(x - 1))), and NaN below -1. */
  private static Term acosh(Term x) {
    Term minusOne = x.like(-1);
    Term usual = log(x.add(sqrt(x.like(1).add(x).mul(minusOne.add(x)))));
    return select(x.lt(minusOne), x.like(Double.NaN), unlessSquareOverflows(x, usual));
  }

  /** asin(x) = 2 atan2(x, 1 + sqrt(1 - x^2)). */
  private static Term asin(Term x) {
    Term one = x.like(1);
    return x.like(2).mul(atan2(x, one.add(sqrt(one.sub(x.mul(x))))));
  }

  /**
   * With a = |x| and r = sqrt(a^2 + 1), asinh(a) = log(a + r). Up to 1 it is taken as log1p(a + a
   * (a / (1 + r))), which keeps the low bits.
   */
  private static Term asinh(Term x) {
    Term one = x.like(1);
    Term a = abs(x);
    Term root = sqrt(a.mul(a).add(one));
    Term small = log1p(a.add(a.mul(a.div(one.add(root)))));
    return sign(x).mul(unlessSquareOverflows(a, select(a.le(one), small, log(a.add(root)))));
  }

  /** Where x^2 would overflow, acosh and asinh are both log(x) + log(2). */
  private static Term unlessSquareOverflows(Term x, Term usual) {
    Term limit = sqrt(x.like(x.element().format().maxFinite()));
    return select(x.ge(limit), log(x).add(log(x.like(2))), usual);
  }

  /** atanh(x) = (log1p(x) - log1p(-x)) / 2, and NaN beyond 1. */
  private static Term atanh(Term x) {
    Term inside = log1p(x).sub(log1p(x.neg())).mul(x.like(0.5));
    return select(abs(x).gt(x.like(1)), x.like(Double.NaN), inside);
  }

  private static Term conj(Term z) {
    declineIf(!z.element().isComplex(), "its formula is for complex types");
    return complex(real(z), imag(z).neg());
  }

  private static Term equalsInfinity(Term x, double infinity) {
    declineIf(!x.element().format().isIeee(), x.element() + " has no infinity to compare with");
    return x.eq(x.like(infinity));
  }
}
