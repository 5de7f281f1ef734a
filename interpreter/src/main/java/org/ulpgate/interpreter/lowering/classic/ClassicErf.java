package org.ulpgate.interpreter.lowering.classic;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.clamp;
import static org.ulpgate.interpreter.lowering.Term.exp;
import static org.ulpgate.interpreter.lowering.Term.select;

import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.lowering.Lowering;
import org.ulpgate.interpreter.lowering.Term;

/** The classic erf: Eigen's rational function for f32, and Cephes's three for f64. */
final class ClassicErf {
  // Coefficients run from the highest power down.
  private static final double[] ALPHA = {
    -2.7261424e-10f,
    2.7706815e-08f,
    -2.101024e-06f,
    -5.6925062e-05f,
    -0.00073499064f,
    -0.0029546f,
    -0.016096033f
  };
  private static final double[] BETA = {
    -1.45660715e-05f, -0.00021337405f, -0.001682827f, -0.0073733293f, -0.014264739f
  };
  private static final double[] T = {
    9.604973739870516, 90.02601972038427, 2232.005345946843, 7003.325141128051, 55592.30130103949
  };
  private static final double[] U = {
    1,
    33.56171416475031,
    521.3579497801527,
    4594.323829709801,
    22629.000061389095,
    49267.39426086359
  };
  private static final double[] P = {
    2.461969814735305e-10, 0.5641895648310689, 7.463210564422699,
    48.63719709856814, 196.5208329560771, 526.4451949954773,
    934.5285271719576, 1027.5518868951572, 557.5353353693994
  };
  private static final double[] Q = {
    1,
    13.228195115474499,
    86.70721408859897,
    354.9377788878199,
    975.7085017432055,
    1823.9091668790973,
    2246.3376081871097,
    1656.6630919416134,
    557.5353408177277
  };
  private static final double[] R = {
    0.5641895835477551, 1.275366707599781, 5.019050422511805,
    6.160210979930536, 7.4097426995044895, 2.9788666537210022
  };
  private static final double[] S = {
    1,
    2.2605286322011726,
    9.396035249380015,
    12.048953980809666,
    17.08144507475659,
    9.608968090632859,
    3.369076451000815
  };

  /** The logarithm of the largest double. */
  private static final double MAX_LOG = 709.782712893384;

  private ClassicErf() {}

  static Term erf(Term x) {
    return switch (x.element().format()) {
      case F64 -> select(abs(x).lt(x.like(1)), erfBelowOne(x), x.like(1).sub(erfcFromOne(x)));
      case F32 -> rational(x);
      case F16 -> rational(x.convert(ElementType.F32)).convert(x.element());
      default -> throw new Lowering.Declined("it takes f16, f32 and f64, not " + x.element());
    };
  }

  /** erf(x) = x alpha(x^2) / beta(x^2), with x clamped to [-4, 4]. */
  private static Term rational(Term operand) {
    Term x = clamp(operand.like(-4), operand, operand.like(4));
    Term square = x.mul(x);
    return x.mul(horner(square, ALPHA).called("alpha")).div(horner(square, BETA).called("beta"));
  }

  /** erf(x) = x T(x^2) / U(x^2). */
  private static Term erfBelowOne(Term x) {
    Term square = x.mul(x);
    return x.mul(horner(square, T)).div(horner(square, U));
  }

  /** erfc(a) = exp(-a^2) P(a) / Q(a) below 8, with R / S above, and erfc(-a) = 2 - erfc(a). */
  private static Term erfcFromOne(Term x) {
    Term z = x.mul(x).neg();
    Term scale = exp(z);
    Term a = abs(x);
    Term near = scale.mul(horner(a, P)).div(horner(a, Q));
    Term far = scale.mul(horner(a, R)).div(horner(a, S));
    Term zero = x.like(0);
    Term tail = select(z.lt(x.like(-MAX_LOG)), zero, select(a.lt(x.like(8)), near, far));
    return select(x.lt(zero), x.like(2).sub(tail), tail);
  }

  /** Starts from 0 * x, as the original does, which is NaN for an infinite x. */
  private static Term horner(Term x, double[] coefficients) {
    Term sum = x.like(0);
    for (double coefficient : coefficients) {
      sum = sum.mul(x).add(x.like(coefficient));
    }
    return sum;
  }
}
