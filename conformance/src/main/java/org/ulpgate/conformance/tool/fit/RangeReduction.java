package org.ulpgate.conformance.tool.fit;

import java.math.BigDecimal;
import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.Base;
import org.ulpgate.interpreter.lowering.parts.Coefficients;
import org.ulpgate.interpreter.lowering.parts.ExpReduction;
import org.ulpgate.interpreter.lowering.parts.LogReduction;
import org.ulpgate.numerics.fit.Basis;
import org.ulpgate.numerics.fit.FitException;
import org.ulpgate.numerics.fit.FitProblem;
import org.ulpgate.numerics.fit.Formula;
import org.ulpgate.numerics.format.FloatFormat;

/** The range reductions from which {@code fit} builds a lowering for every input. */
public enum RangeReduction {
  EXP("b^x", 0.92),
  LOG("log(x)/log(b)", 0.88);

  /** Beyond this size of log(b), or its inverse, the constants might not be normal numbers. */
  private static final double STEEPEST = 1e5;

  private final String family;

  /** What its roundings may cost in the worst base, in ulps. */
  final double roundings;

  RangeReduction(String family, double roundings) {
    this.family = family;
    this.roundings = roundings;
  }

  /** What is left to fit, whatever the base. */
  FitProblem problem() {
    return switch (this) {
      case EXP -> problem("(expm1(x)-x)/x^2", -0.3467, 0.3467, "x^2/exp(x)");
      case LOG -> problem("(log1p(x)-x+x^2/2)/x^3", -0.293, 0.4143, "x^3/log1p(x)");
    };
  }

  private static FitProblem problem(String rest, double low, double high, String weight) {
    return new FitProblem(Formula.parse(rest), low, high, 0, Basis.PLAIN, Formula.parse(weight));
  }

  /** The base that a function has, if it is of this family. */
  Base base(Formula function) {
    BigDecimal ln =
        (this == EXP
                ? Formula.parse("1024*log(" + function + ")").at(1.0 / 1024)
                : Formula.parse("log(2)/(" + function + ")").at(2))
            .orElse(BigDecimal.ZERO);
    if (Math.abs(Math.log(Math.abs(ln.doubleValue()))) > Math.log(STEEPEST)) {
      throw misfit(function, " with |log(b)| from 1e-5 to 1e5");
    }
    return new Base(ln);
  }

  FitException misfit(Formula function, String detail) {
    return new FitException(function + " is not " + family + " for a constant b" + detail);
  }

  Term lower(Term x, Base base, Coefficients fit) {
    return this == EXP ? ExpReduction.power(x, base, fit) : LogReduction.logarithm(x, base, fit);
  }

  /** The input for a share from 0 to 1: over all binades of the result or of x, or near 1. */
  double input(double share, boolean wide, Base base, FloatFormat format) {
    double least = wide ? StrictMath.log(format.minPositive()) : -1;
    double most = wide ? StrictMath.log(format.maxFinite()) : 1;
    double natural = least + share * (most - least);
    return format.round(this == EXP ? natural / base.ln().doubleValue() : StrictMath.exp(natural));
  }
}
