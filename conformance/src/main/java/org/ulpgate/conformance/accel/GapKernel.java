package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.List;
import java.util.stream.Stream;
import org.ulpgate.conformance.spec.Classifier;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;

/**
 * Builds the {@link QuickScorer}'s loop for f32 results that may be far from the exact value, or be
 * excused by the source's own run. It is the {@link Filter} for lanes that are finite and sure.
 */
final class GapKernel {
  private static final Expr ZERO = Expr.number(F64, 0);

  /** Covers the roundings in a gap and in a bar. */
  private static final double SLACK = 0x1p-50;

  /**
   * An exact value within a radius of a head. Its correct rounding lies between those of two ends.
   */
  record Target(Expr head, Expr radius, Expr low, Expr high) {
    private Expr nearest() {
      return low.convert(F32);
    }

    private Expr distance(Expr result) {
      return result.convert(F64).sub(head).abs();
    }
  }

  private final Classifier classifier;
  private final boolean severalOps;
  private final double absFloor;

  // In ulps, times the share of its binade that an ulp is.
  private final Expr errorBar = Expr.uniform(F64);
  private final Expr errorBarIfCorrect = Expr.uniform(F64);
  private final Expr excessBar = Expr.uniform(F64);
  private final List<Column> bars = Stream.generate(() -> new Column(F64, 1)).limit(3).toList();

  private final Expr got = Expr.input(F32);
  private final Expr own = Expr.input(F32);

  GapKernel(Grader grader) {
    this.classifier = grader.classifier();
    this.severalOps = grader.problem().severalOps();
    this.absFloor = grader.budget().absFloor();
  }

  /** The inputs that follow those of the target. */
  List<Expr> inputs() {
    return List.of(errorBar, errorBarIfCorrect, excessBar, got, own);
  }

  /** Matches {@link #inputs}. */
  List<Column> columns(Column results, Column ownResults) {
    return Stream.concat(bars.stream(), Stream.of(results, ownResults)).toList();
  }

  void setBars(double ofError, double ofExcess) {
    double error = classifier.excusesOwnRun() ? ofError : Math.min(ofError, ofExcess);
    double scale = Math.ulp(1f) * (1 - SLACK);
    bars.get(0).setDouble(0, Math.min(error * scale, 0x1p500));
    bars.get(1).setDouble(0, error >= WorstCases.NOTABLE ? 1 : error * scale);
    bars.get(2).setDouble(0, ofExcess * scale);
  }

  /** From the correct rounding. Opposite signs come out as very many. */
  Expr steps(Target exact) {
    return stepsBetween(got.asInteger(), exact.nearest().asInteger());
  }

  /** Of two patterns, as an f32. */
  static Expr stepsBetween(Expr a, Expr b) {
    return a.sub(b).to(Primitive.FROM_SIGNED, F32);
  }

  /**
   * Whether a lane has no defect but a mismatch, and errors under the bars. A NaN or an infinity is
   * over them.
   */
  Expr isPlain(Target exact) {
    Expr result = got.convert(F64);
    Expr nearest = exact.nearest().convert(F64);
    Expr least = select(exact.low.gt(ZERO), exact.low, exact.high.neg());
    Expr binade = ErrorKernel.binade(least.max(ZERO.like(Float.MIN_NORMAL)));
    Expr gap = floored(exact.distance(got).add(exact.radius));
    Expr isPlain = gap.le(binade.mul(select(result.eq(nearest), errorBarIfCorrect, errorBar)));
    if (classifier.excusesOwnRun()) {
      isPlain = isPlain.and(excess(exact, gap, nearest).le(binade.mul(excessBar)));
    }
    // Steps through zero are counted right only where they are very many.
    Expr hasOneSign = result.asInteger().xor(nearest.asInteger()).ge(ZERO.asInteger());
    Expr isAligned = least.ge(ZERO.like(Float.MIN_NORMAL)).or(hasOneSign);
    Expr isSure = exact.high.convert(F32).convert(F64).asInteger().eq(nearest.asInteger());
    isPlain = isPlain.and(nearest.isFinite()).and(isAligned).and(isSure);
    if (Double.isFinite(classifier.lowest(0))) {
      isPlain = isPlain.and(result.ge(ZERO.like(classifier.lowest(0))));
    }
    if (Double.isFinite(classifier.highest(0))) {
      isPlain = isPlain.and(result.le(ZERO.like(classifier.highest(0))));
    }
    return classifier.demandsEqualBits()
        ? isPlain.and(result.asInteger().eq(own.convert(F64).asInteger()).or(isMismatch()))
        : isPlain;
  }

  /** For a finite result: whether the source's own is another number. */
  Expr isMismatch() {
    return own.convert(F64).isFinite().and(got.convert(F64).ne(own.convert(F64)));
  }

  private Expr floored(Expr gap) {
    return absFloor > 0 ? select(gap.le(ZERO.like(absFloor * (1 - SLACK))), ZERO, gap) : gap;
  }

  /** The source's own run excuses nothing if it is not finite, or may be the wrong zero. */
  private Expr excess(Target exact, Expr gap, Expr nearest) {
    Expr difference = got.convert(F64).sub(own.convert(F64)).abs();
    Expr isOwn = difference.eq(ZERO);
    if (!severalOps) {
      return select(isOwn.and(nearest.ne(ZERO)), ZERO, gap);
    }
    Expr ownGap = exact.distance(own).sub(exact.radius);
    Expr counts = ownGap.isFinite().and(nearest.ne(ZERO));
    counts =
        absFloor > 0 ? counts.and(ownGap.gt(ZERO.like(absFloor * (1 + SLACK))).or(isOwn)) : counts;
    Expr beyond = gap.fma(ZERO.like(1 + SLACK), ownGap.neg());
    // The difference is the tighter bound on one side of the exact value, where many inputs tie.
    Expr less = select(difference.lt(beyond), difference, select(beyond.gt(ZERO), beyond, ZERO));
    return select(counts, less, gap);
  }
}
