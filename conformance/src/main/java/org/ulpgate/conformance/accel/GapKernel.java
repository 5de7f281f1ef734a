package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Classifier;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.interpreter.estimate.BlockReading;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Directed;

/**
 * Builds the {@link QuickScorer}'s loop for f32 results that may be far from the exact value, or be
 * excused by the source's own run. It works in f32 lanes, where an error is a gap in {@link
 * #UNIT}s.
 */
final class GapKernel {
  /** In ulps. So large, the inverse of every unit is an f32. */
  static final double UNIT = 0x1p24;

  /** In ulps: the most that a target may be off, beyond its radius. */
  private static final double LOOSEST_BOUND = 0.25;

  /** Covers three roundings in f32. */
  private static final double SLACK = 0x1p-22;

  /** Floats so few steps apart have an exact difference, which leaves room for a line's grain. */
  private static final int NEAR = (int) (UNIT * BlockReading.FINEST_GRAIN / 4);

  /**
   * An exact value.
   *
   * @param nearest its correct rounding, if that is sure
   * @param offset how many units it lies above that, give or take the radius
   * @param perUnit 1 over the least unit that it may have
   */
  record Target(Expr nearest, Expr offset, Expr radius, Expr perUnit, Expr isSure) {
    static final Expr NO_RADIUS = Expr.number(F32, 0);

    /**
     * From f64 values: one near the exact value, and two that round as the ends of its range do.
     */
    static Target of(Expr head, Expr low, Expr high, @Nullable Expr radius) {
      Expr nearest = low.convert(F32);
      Expr least = low.abs().min(high.abs()).max(head.like(Float.MIN_NORMAL));
      Expr perUnit = ErrorKernel.inverseBinade(least).mul(head.like(0.25));
      return new Target(
          nearest,
          head.sub(nearest.convert(F64)).mul(perUnit).convert(F32),
          radius == null ? NO_RADIUS : radius.mul(perUnit).convert(F32),
          perUnit.convert(F32),
          nearest.asInteger().eq(high.convert(F32).asInteger()));
    }

    private Expr gapTo(Expr result) {
      return result.sub(nearest).fma(perUnit, offset.neg()).abs();
    }
  }

  private final Classifier classifier;
  private final double absFloor;
  private final boolean severalOps;
  private final Expr errorBar = Expr.uniform(F32);
  private final Expr errorBarIfCorrect = Expr.uniform(F32);
  private final Expr excessBar = Expr.uniform(F32);
  private final Expr differenceBar = Expr.uniform(F32);
  private final Expr got = Expr.input(F32);
  private final Expr own = Expr.input(F32);
  private final List<Column> bars = Stream.generate(() -> new Column(F32, 1)).limit(4).toList();

  GapKernel(Grader grader) {
    this.classifier = grader.classifier();
    this.severalOps = grader.problem().severalOps();
    this.absFloor = grader.budget().absFloor();
  }

  /** The inputs that follow those of the target. */
  List<Expr> inputs() {
    return List.of(errorBar, errorBarIfCorrect, excessBar, differenceBar, got, own);
  }

  /** Matches {@link #inputs}. */
  List<Column> columns(Column results, Column ownResults) {
    return Stream.concat(bars.stream(), Stream.of(results, ownResults)).toList();
  }

  /** From the correct rounding. Opposite signs come out as very many. */
  Expr steps(Target exact) {
    return stepsBetween(got, exact.nearest);
  }

  /**
   * Whether a lane has no defect but a mismatch, and errors under the bars. A NaN or an infinity is
   * over them.
   */
  Expr isPlain(Target exact) {
    Expr isNormal = exact.nearest.abs().ge(got.like(Float.MIN_NORMAL));
    Expr isCorrect = steps(exact).eq(got.like(0));
    Expr gap = exact.gapTo(got).mul(roundingOf(got, exact.nearest));
    gap = exact.radius.equals(Target.NO_RADIUS) ? gap : gap.add(exact.radius);
    Expr isUnder = gap.le(select(isCorrect, errorBarIfCorrect, errorBar));
    Expr isOwn = stepsBetween(got, own).eq(got.like(0));
    if (classifier.excusesOwnRun()) {
      isUnder =
          isUnder.and(isOwn.or(severalOps ? isExcused(exact, gap, isCorrect) : gap.le(excessBar)));
    }
    if (absFloor > 0) {
      Expr isNone = gap.add(got.like(LOOSEST_BOUND / UNIT)).lt(floorOf(exact, -1));
      isUnder = isUnder.or(isNone.and(differenceBar.ge(got.like(0))));
    }
    Expr hasOneSign = steps(exact).abs().lt(got.like(Math.scalb(1.0, 23)));
    Expr isPlain = isUnder.and(exact.isSure).and(isNormal.or(hasOneSign));
    if (Double.isFinite(classifier.lowest(0))) {
      isPlain = isPlain.and(got.ge(got.like(classifier.lowest(0))));
    }
    if (Double.isFinite(classifier.highest(0))) {
      isPlain = isPlain.and(got.le(got.like(classifier.highest(0))));
    }
    return classifier.demandsEqualBits() ? isPlain.and(isOwn.or(isMismatch())) : isPlain;
  }

  /** For a finite result: whether equal bits are demanded, and it is another number than is due. */
  Expr isMismatch() {
    return classifier.demandsEqualBits() ? own.isFinite().and(got.ne(own)) : Conditions.NEVER;
  }

  /** Whether the error is not far beyond the source's own, which a wrong zero does not have. */
  private Expr isExcused(Target exact, Expr gap, Expr isCorrect) {
    Expr zero = got.like(0);
    Expr ownGap = exact.gapTo(own).fma(got.like(1 - SLACK), exact.radius.neg());
    Expr counts = ownGap.isFinite().and(exact.nearest.abs().gt(zero));
    counts =
        absFloor > 0
            ? counts.and(ownGap.sub(got.like(LOOSEST_BOUND / UNIT)).gt(floorOf(exact, 1)))
            : counts;
    Expr excess = gap.fma(got.like(1 + SLACK), select(counts, ownGap.neg(), zero));
    // This bound is tight on one side of the exact value, where many inputs tie.
    Expr difference = got.sub(own).abs().mul(exact.perUnit).mul(roundingOf(got, own));
    return excess.le(excessBar).or(counts.and(isCorrect.or(difference.le(differenceBar))));
  }

  private Expr floorOf(Target exact, int side) {
    float floor = (float) (absFloor * (1 + side * 4 * SLACK));
    return exact.perUnit.mul(got.like(side > 0 ? Math.nextUp(floor) : Math.nextDown(floor)));
  }

  private static Expr stepsBetween(Expr a, Expr b) {
    return a.asInteger().sub(b.asInteger()).to(Primitive.FROM_SIGNED, F32);
  }

  /** A factor that makes up for the rounding of a difference. */
  private static Expr roundingOf(Expr a, Expr b) {
    return select(stepsBetween(a, b).abs().lt(a.like(NEAR)), a.like(1), a.like(1 + 2 * SLACK));
  }

  /**
   * Sets the bars.
   *
   * @param bound in ulps, up to {@link #LOOSEST_BOUND}: how far the exact value may be outside the
   *     target's radius
   * @param isExact whether the gap of a result that is near has no rounding error
   */
  void setBars(double ofError, double ofExcess, double bound, boolean isExact) {
    // Under a negative bar, even no error at all is a worst case.
    double error =
        classifier.excusesOwnRun() && ofExcess >= 0 ? ofError : Math.min(ofError, ofExcess);
    double lowered = Directed.addDown(error, -bound) * (isExact ? 1 : 1 - SLACK);
    set(0, lowered);
    set(1, error >= WorstCases.NOTABLE ? UNIT : lowered);
    set(2, (ofExcess - 2 * bound) * (1 - SLACK));
    // A difference may underflow.
    set(3, error >= 0 && ofExcess > 0x1p-60 ? ofExcess : -1);
  }

  private void set(int bar, double ulps) {
    float rounded = (float) (ulps / UNIT);
    bars.get(bar)
        .set(
            0,
            FloatFormat.F32.encode(
                rounded * UNIT > ulps || Float.isInfinite(rounded)
                    ? Math.nextDown(rounded)
                    : rounded));
  }
}
