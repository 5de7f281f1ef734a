package org.ulpgate.conformance.spec;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.spec.Problem.Part;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.measure.Histogram;
import org.ulpgate.numerics.oracle.MathFunction;

/** Finds the defect and the histogram bin of results whose correct rounding is known. */
public final class Classifier {
  private final Budget budget;
  private final double limit;
  private final boolean equalBits;
  private final boolean sharesDefects;
  private final boolean excuses;
  private final ScalarType[] types;
  private final Part[] parts;
  private final double[] lowest;
  private final double[] highest;

  Classifier(Problem problem, Budget budget) {
    this.budget = budget;
    this.equalBits = budget.demandsEqualBits(problem.exactlySpecified());
    this.sharesDefects =
        !equalBits
            && budget.hasExcuse()
            && (problem.severalOps() || (budget.maxUlp().isEmpty() && !problem.roundsOnce()));
    this.excuses = sharesDefects || (equalBits && !problem.roundsOnce());
    this.limit = equalBits ? Double.POSITIVE_INFINITY : budget.maxUlp().orElse(Budget.DEFAULT_ULP);
    this.types = problem.source().outputTypes().toArray(new ScalarType[0]);
    this.parts = problem.parts().toArray(new Part[0]);
    this.lowest = new double[types.length];
    this.highest = new double[types.length];
    for (int i = 0; i < types.length; i++) {
      MathFunction function = problem.lastFunction(i).orElse(null);
      lowest[i] = function == null ? Double.NEGATIVE_INFINITY : function.lowest(types[i].format());
      highest[i] =
          function == null ? Double.POSITIVE_INFINITY : function.highest(types[i].format());
    }
  }

  double limit() {
    return limit;
  }

  public boolean demandsEqualBits() {
    return equalBits;
  }

  /** Whether the source's own run has errors that are not held against a lowering. */
  public boolean excusesOwnRun() {
    return excuses;
  }

  /** Whether the source's own run is needed. */
  public boolean usesOwnRun() {
    return equalBits || sharesDefects;
  }

  public double lowest(int output) {
    return lowest[output];
  }

  public double highest(int output) {
    return highest[output];
  }

  public int bin(long[] got, long[] rounded) {
    int bin = 0;
    for (int i = 0; i < rounded.length; i++) {
      int unequal = got[i] == rounded[i] ? 0 : Histogram.BINS - 1;
      bin =
          Math.max(
              bin,
              types[i].isFloat() ? Histogram.bin(types[i].format(), got[i], rounded[i]) : unequal);
    }
    return bin;
  }

  /**
   * For one output whose rounding is known only to lie in an interval: any one rounding, provided
   * that all of them give the same bin and the same flaw.
   */
  OptionalLong standInFor(ExactValue value, long[] got) {
    if (!types[0].isFloat()
        || !Double.isFinite(value.enclosure().upper() - value.enclosure().lower())) {
      return OptionalLong.empty();
    }
    FloatFormat format = types[0].format();
    long[] low = {format.encode(value.enclosure().lower())};
    long[] high = {format.encode(value.enclosure().upper())};
    Range roundings = Range.between(types[0], low[0], high[0]);
    boolean alike =
        Double.isFinite(format.decode(got[0]))
            ? roundings.leastSize() > 0
                && !roundings.contains(got[0])
                && bin(got, low) == bin(got, high)
            : Double.isFinite(roundings.largestSize());
    return alike ? OptionalLong.of(low[0]) : OptionalLong.empty();
  }

  /** The first defect that fails the check, so that none hides another; else the first at all. */
  public @Nullable Flaw flaw(long[] got, long[] own, long[] rounded) {
    Flaw first = null;
    for (int i = 0; i < types.length; i++) {

      first = earlier(first, flaw(i, got[i], own[i], rounded[i]));
    }
    return first;
  }

  @Nullable Flaw flaw(int output, long got, long own, long rounded) {
    Defect defect = defect(output, got, equalBits ? own : rounded);
    return defect == null
        ? null
        : new Flaw(
            defect,
            parts[output] == Part.REAL,
            parts[output] == Part.IMAGINARY,
            sharesDefects && defect(output, own, rounded) == defect && isLike(output, got, own));
  }

  /**
   * Whether a result is of the class of the source's own and, if a number, within the budget of it.
   */
  private boolean isLike(int output, long got, long own) {
    if (!types[output].isFloat()) {
      return got == own;
    }
    FloatFormat format = types[output].format();
    double due = format.decode(own);
    double reach = Math.scalb(limit, format.ulpExponent(Math.getExponent(due)));
    return Defect.ofClass(format, got, own) == null
        && (!Double.isFinite(due)
            || Math.abs(format.decode(got) - due) <= Math.max(reach, budget.absFloor()));
  }

  /**
   * Whether both runs give numbers, and different ones, where the correctly rounded result is none.
   */
  boolean isFiniteInstead(int output, long got, long own, long rounded) {
    if (!sharesDefects || got == own || !types[output].isFloat()) {
      return false;
    }
    FloatFormat format = types[output].format();
    return !Double.isFinite(format.decode(rounded))
        && Double.isFinite(format.decode(got))
        && Double.isFinite(format.decode(own));
  }

  @Nullable Flaw earlier(@Nullable Flaw a, @Nullable Flaw b) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    if (a.fails(budget) != b.fails(budget)) {
      return a.fails(budget) ? a : b;
    }
    if (a.defect() != b.defect() || a.shared() != b.shared()) {

      return (a.defect() == b.defect() ? b.shared() : a.defect().compareTo(b.defect()) < 0) ? a : b;
    }
    return new Flaw(
        a.defect(), a.inReal() || b.inReal(), a.inImaginary() || b.inImaginary(), a.shared());
  }

  private @Nullable Defect defect(int output, long got, long due) {
    if (!types[output].isFloat()) {
      return got == due ? null : Defect.MISMATCH;
    }
    FloatFormat format = types[output].format();
    Defect defect = Defect.ofClass(format, got, due);
    if (defect != null || got == due || format.isNaN(got)) {
      return defect;
    }
    double value = format.decode(got);
    if (equalBits) {
      return Defect.MISMATCH;
    }
    return value < lowest[output] || value > highest[output] ? Defect.RANGE : null;
  }
}
