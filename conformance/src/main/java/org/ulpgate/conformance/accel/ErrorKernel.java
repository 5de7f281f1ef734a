package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Problem.Part;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.interpreter.estimate.DoubleDouble;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Builds the half of the {@link Filter} that works in f64: it rounds estimates of the exact values
 * and bounds each lane's error. Every condition compares f64 values, since a condition from other
 * lanes costs several steps to bring over.
 *
 * <p>Inputs: the two bars; for each output the result, the source's own result and the estimate's
 * head, tail and radius. Outputs: the error, its part that counts against the budget, whether it
 * has no bound; for each output the roundings of the estimate's two ends; the normwise error if a
 * result is complex. The tally counts the lanes above a bar.
 */
final class ErrorKernel {
  private static final Expr ZERO = Expr.number(F64, 0);
  private static final Expr NONE = Expr.number(F64, -1);
  private static final Expr UP = Expr.number(F64, 1 + 0x1p-50);
  private static final Expr DOWN = Expr.number(F64, 1 - 0x1p-50);

  private static final long EXPONENT_FIELD = 0x7ffL << 52;

  /** Of one float output: a bound on its absolute error, and the inverse of its binade. */
  private record Gap(Expr size, Expr inverseBinade, Expr exists) {}

  private final Grader grader;
  private final List<Expr> inputs = new ArrayList<>();
  private final List<Expr> roundings = new ArrayList<>();
  private final List<Gap> gaps = new ArrayList<>();

  private Expr unbounded = Conditions.NEVER;
  private Expr excess = NONE;
  private Expr error = NONE;
  private Expr normwise = NONE;

  private ErrorKernel(Grader grader) {
    this.grader = grader;
  }

  static Kernel of(Grader grader) {
    return new ErrorKernel(grader).build();
  }

  private Kernel build() {
    Problem problem = grader.problem();
    Expr bar = Expr.uniform(F64);
    Expr budgetBar = Expr.uniform(F64);
    inputs.addAll(List.of(bar, budgetBar));
    for (int output = 0; output < problem.outputCount(); output++) {
      addOutput(problem.outputType(output), problem.parts().get(output));
    }
    List<Expr> outputs = new ArrayList<>(List.of(error, excess, unbounded));
    outputs.addAll(roundings);
    if (problem.hasComplexResult()) {
      outputs.add(normwise);
    }
    return Kernel.of(inputs, outputs, List.of(error.gt(bar).or(excess.gt(budgetBar))));
  }

  private Expr input(ScalarType type) {
    inputs.add(Expr.input(type));
    return inputs.get(inputs.size() - 1);
  }

  private void addOutput(ScalarType type, Part part) {
    Expr got = input(type);
    Expr own = input(type);
    Expr head = input(type.isFloat() ? F64 : type);
    Expr tail = input(F64);
    Expr radius = input(F64);
    unbounded = Conditions.or(unbounded, radius.isFinite().not());
    if (!type.isFloat()) {
      roundings.addAll(List.of(head, head));
      return;
    }
    Expr roundedOnly = radius.eq(ZERO.like(Estimator.ROUNDED_ONLY));
    Estimate exact =
        new Estimate(
            type, head, type == F64 ? tail : ZERO, select(roundedOnly, ZERO, radius), roundedOnly);
    Expr rounded = exact.roundedEnd(-1);
    roundings.addAll(List.of(rounded, exact.roundedEnd(1)));
    addError(exact, got.convert(F64), own.convert(F64), rounded.convert(F64));
    if (part == Part.IMAGINARY) {
      addNormwise(exact, gaps.get(gaps.size() - 2), gaps.get(gaps.size() - 1));
    }
  }

  private void addError(Estimate exact, Expr got, Expr own, Expr rounded) {
    Expr floor = ZERO.like(grader.budget().absFloor());
    Expr gap = exact.distance(got).fma(UP, exact.spread()).mul(UP);
    gap = grader.budget().absFloor() > 0 ? select(gap.le(floor), ZERO, gap) : gap;
    Expr inverseBinade = exact.inverseBinade();
    Expr hasError = got.isFinite().and(rounded.isFinite());
    gaps.add(new Gap(gap, inverseBinade, hasError));

    Expr ulps = exact.inUlps(gap, inverseBinade);
    ulps = select(got.eq(rounded), ulps.min(ZERO.like(WorstCases.NOTABLE)), ulps);
    unbounded = Conditions.or(unbounded, hasError.and(ulps.isNaN()));
    error = select(hasError.and(ulps.gt(error)), ulps, error);

    if (!grader.classifier().excusesOwnRun()) {
      excess = error;
      return;
    }
    if (grader.problem().severalOps()) {
      Expr ownGap = exact.distance(own).mul(DOWN).sub(exact.spread().mul(UP)).mul(DOWN);
      Expr ownCounts = own.isFinite().and(own.ne(rounded).or(sameBits(own, rounded)));
      ownCounts = grader.budget().absFloor() > 0 ? ownCounts.and(ownGap.gt(floor)) : ownCounts;
      // The second bound is tight on one side of the exact value, where many inputs tie.
      Expr beyond = gap.sub(ownGap).min(got.sub(own).abs()).mul(UP);
      Expr less = exact.inUlps(beyond, inverseBinade).max(ZERO);
      ulps = select(ownCounts.and(less.lt(ulps)), less, ulps);
    }
    ulps = select(sameBits(got, own), ZERO, ulps);
    excess = select(hasError.and(ulps.gt(excess)), ulps, excess);
  }

  private void addNormwise(Estimate exact, Gap real, Gap imaginary) {
    Expr inverse = imaginary.inverseBinade.min(real.inverseBinade);
    Expr a = exact.inUlps(real.size, inverse);
    Expr b = exact.inUlps(imaginary.size, inverse);
    Expr length = a.fma(a, b.mul(b)).sqrt().mul(UP);
    normwise = select(imaginary.exists.and(real.exists).and(length.gt(normwise)), length, normwise);
  }

  /** The largest power of two that a positive, normal f64 reaches. */
  static Expr binade(Expr size) {
    return size.asInteger().and(Expr.bits(ScalarType.I64, EXPONENT_FIELD)).bitcast(F64);
  }

  /** One end of a ball in f64, for a direction of -1 or 1. */
  static Expr end(Expr head, Expr radius, int direction) {
    Expr reach = head.abs().fma(ZERO.like(0x1p-51), radius.mul(UP));
    return select(radius.eq(ZERO), head, reach.fma(ZERO.like(direction), head));
  }

  private static Expr sameBits(Expr a, Expr b) {
    return a.asInteger().eq(b.asInteger());
  }

  /** An exact value within {@code radius} of {@code head + tail}; only f64 needs the tail. */
  private record Estimate(ScalarType type, Expr head, Expr tail, Expr radius, Expr roundedOnly) {
    /** The radius, or for a correct rounding a whole ulp, which a double can always hold. */
    Expr spread() {
      FloatFormat format = type.format();
      Expr ulp =
          head.abs()
              .fma(
                  ZERO.like(Math.scalb(1.0, -format.fractionBits())),
                  ZERO.like(format.minPositive()));
      return select(roundedOnly, ulp, radius);
    }

    Expr roundedEnd(int direction) {
      if (type == F64) {
        return new DoubleDouble(head, tail, radius).roundedEnd(direction);
      }
      return end(head, radius, direction).convert(type);
    }

    Expr distance(Expr result) {
      Expr difference = result.sub(head);
      return (type == F64 ? difference.sub(tail) : difference).abs();
    }

    /** 2 over the power of two that gives the smallest ulp which the value may have. */
    Expr inverseBinade() {
      Expr least = head.abs().mul(DOWN).sub(spread().mul(UP)).mul(DOWN);
      Expr binade = binade(least.max(ZERO.like(type.format().minNormal()))).asInteger();
      return binade.likeBits(EXPONENT_FIELD).sub(binade).bitcast(F64);
    }

    Expr inUlps(Expr gap, Expr inverseBinade) {
      return gap.mul(inverseBinade).mul(ZERO.like(Math.scalb(0.5, type.format().fractionBits())));
    }
  }
}
