package org.ulpgate.interpreter.compile;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.oracle.Jet;
import org.ulpgate.numerics.oracle.LocalPolynomial;
import org.ulpgate.numerics.oracle.RealFunction;

/** Finds a polynomial for a call over the ranges of its arguments, tight enough to round it. */
final class CallFit {
  /** A polynomial must be this many bits better than the format, or too many lanes are in doubt. */
  private static final int SPARE_BITS = 10;

  /** Rounding the quotient moves an angle by no greater a share than it moves the quotient. */
  private static final double QUOTIENT_ROUNDING = 0x1p-52;

  private final Step step;
  private final int precision;
  private final Range[] arguments;

  CallFit(Step step, ScalarType roundedTo, List<Range> ranges) {
    this.precision = roundedTo.format().precision();
    this.step = step;
    this.arguments = new Range[step.arity()];
    Arrays.setAll(arguments, k -> ranges.get(step.operand(k)));
  }

  /** The position of the one argument that is not constant, if all are finite; else -1. */
  int onlyVaryingArgument() {
    int varying = -1;
    for (int k = 0; k < arguments.length; k++) {
      if (!arguments[k].isFiniteOfOneSign() || (varying >= 0 && !arguments[k].isPoint())) {
        return -1;
      }
      varying = arguments[k].isPoint() ? varying : k;
    }
    return varying;
  }

  Optional<LocalPolynomial> inArgument(int varying) {
    return fit(
        x -> {
          Jet[] jets = new Jet[arguments.length];
          Arrays.setAll(jets, k -> k == varying ? x : x.like(arguments[k].lowValue()));
          return step.operation().function().apply(jets);
        },
        arguments[varying].lowValue(),
        arguments[varying].highValue());
  }

  /** For {@code atan2(y, x)}, in {@code y / x} as a double. */
  Optional<LocalPolynomial> inQuotient() {
    if (step.operation().function() != RealFunction.ATAN2) {
      return Optional.empty();
    }
    Range y = arguments[0];
    Range x = arguments[1];
    double least = Math.nextDown(y.leastSize() / x.largestSize());
    double most = Math.nextUp(y.largestSize() / x.leastSize());
    if (!(least >= Float.MIN_NORMAL && most <= Float.MAX_VALUE)) {
      return Optional.empty();
    }
    Jet side = Jet.constant(Math.signum(x.lowValue()));
    boolean positive = (y.low() ^ x.low()) >= 0;
    return fit(
            quotient -> RealFunction.ATAN2.apply(quotient.multiply(side), side),
            positive ? least : -most,
            positive ? most : -least)
        .map(polynomial -> polynomial.widened(QUOTIENT_ROUNDING));
  }

  private Optional<LocalPolynomial> fit(UnaryOperator<Jet> function, double low, double high) {
    return LocalPolynomial.fit(function, low, high).filter(this::isTight);
  }

  private boolean isTight(LocalPolynomial polynomial) {
    int bits = precision + SPARE_BITS;
    return Math.scalb(polynomial.bound(), bits) < polynomial.leastSize();
  }
}
