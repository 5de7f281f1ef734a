package org.ulpgate.conformance.score;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;
import static org.ulpgate.interpreter.kernel.ScalarType.I64;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.score.Subject.Part;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Twofold;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Defect;

/**
 * Builds the kernel that screens a tile against estimates of the exact values. It decides nothing:
 * it bounds each lane's error and marks every lane that may need a closer look.
 *
 * <p>Inputs: the two bars; for each output the result, the source's own result and the estimate's
 * head, tail and radius; then the status. Outputs: state, steps, error, whether it may be over
 * budget and normwise error; then each output's correct rounding. The first tally counts the lanes
 * that need a look of their own; each further one counts those with one of the {@link #TALLIED}
 * defects.
 */
final class ScoringKernel {
  /** No defect; steps and error are valid. */
  static final int ORDINARY = 0;

  /** The correct roundings and the error are valid, but there may be a defect. */
  static final int UNUSUAL = 1;

  /** Nothing is valid. */
  static final int IN_DOUBT = 2;

  /** Defects that often fill whole regions. They have no error and fall in the last bin. */
  static final List<Defect> TALLIED = List.of(Defect.NAN, Defect.INFINITY);

  private static final Expr ZERO = Expr.number(F64, 0);
  private static final Expr NONE = Expr.number(F64, -1);
  private static final Expr UP = Expr.number(F64, 1 + 0x1p-50);
  private static final Expr DOWN = Expr.number(F64, 1 - 0x1p-50);

  /** In steps: beyond the histogram's last edge. */
  private static final int FARTHEST = 1 << 22;

  private static final long EXPONENT_FIELD = 0x7ffL << 52;

  private final Judge judge;
  private final Classifier classifier;
  private final List<Expr> inputs = new ArrayList<>();
  private final List<Expr> roundings = new ArrayList<>();
  private Expr doubt = Expr.bool(false);
  private Expr unusual = Expr.bool(false);
  private Expr wrongNaN = Expr.bool(false);
  private Expr wrongInfinity = Expr.bool(false);
  private Expr mayBeOver = Expr.bool(false);
  private Expr steps = Expr.bits(I32, 0);
  private Expr error = NONE;
  private Expr normwise = NONE;

  /** Of the last float output: a bound on its absolute error, and the inverse of its ulp. */
  private Expr gap = ZERO;

  private Expr inverseBinade = ZERO;
  private Expr hasError = Expr.bool(false);

  private ScoringKernel(Judge judge) {
    this.judge = judge;
    this.classifier = judge.classifier();
  }

  static Kernel of(Judge judge) {
    return new ScoringKernel(judge).build();
  }

  private Kernel build() {
    Subject subject = judge.subject();
    Expr bar = Expr.uniform(F64);
    Expr budgetBar = Expr.uniform(F64);
    inputs.addAll(List.of(bar, budgetBar));
    for (int output = 0; output < subject.outputCount(); output++) {
      addOutput(output, subject.outputType(output));
    }
    if (subject.hasStatus()) {
      doubt = doubt.or(input(I32).ne(Expr.bits(I32, 0)));
    }
    Expr state =
        select(
            doubt,
            steps.like(IN_DOUBT),
            select(unusual, steps.like(UNUSUAL), steps.like(ORDINARY)));
    Expr tallied = wrongNaN.or(wrongInfinity);
    steps = select(tallied, steps.like(FARTHEST), steps);
    Expr notable =
        doubt
            .or(unusual.and(tallied.not()))
            .or(error.gt(bar))
            .or(mayBeOver.and(error.gt(budgetBar)));
    List<Expr> outputs =
        new ArrayList<>(
            List.of(state, steps.to(Primitive.FROM_SIGNED, F32), error, mayBeOver, normwise));
    outputs.addAll(roundings);
    return Kernel.of(inputs, outputs, List.of(notable, wrongNaN, wrongInfinity));
  }

  private Expr input(ScalarType type) {
    inputs.add(Expr.input(type));
    return inputs.get(inputs.size() - 1);
  }

  private void addOutput(int output, ScalarType type) {
    Expr got = input(type);
    Expr own = input(type);
    Expr head = input(type.isFloat() ? F64 : type);
    Expr tail = input(F64);
    Expr radius = input(F64);
    doubt = doubt.or(radius.isFinite().not());
    if (classifier.demandsEqualBits()) {
      unusual = unusual.or(same(got, own).not());
    }
    if (!type.isFloat()) {
      roundings.add(head);
      unusual = unusual.or(got.ne(head));
      return;
    }
    Expr roundedOnly = radius.eq(ZERO.like(Estimator.ROUNDED_ONLY));
    Estimate exact =
        new Estimate(
            type, head, type == F64 ? tail : ZERO, select(roundedOnly, ZERO, radius), roundedOnly);
    Expr rounded = exact.roundedEnd(-1);
    roundings.add(rounded);
    doubt = doubt.or(same(rounded, exact.roundedEnd(1)).not());
    if (judge.subject().hasComplexResult()) {
      // Annex G may call for an infinity where the textbook formula gives NaN.
      unusual = unusual.or(rounded.isNaN());
    }
    Expr correct = same(got, rounded);
    unusual = unusual.or(correct.or(isNearMiss(output, got, rounded)).not());
    steps = steps.max(select(correct, steps.like(0), stepsBetween(got, rounded)));
    addError(output, exact, got, own, rounded);
    if (judge.subject().outputCount() == 1 && !classifier.usesOwnRun()) {
      wrongNaN = got.isNaN().xor(rounded.isNaN());
      wrongInfinity = got.isInfinite().or(rounded.isInfinite()).and(wrongNaN.or(correct).not());
    }
  }

  private Expr isNearMiss(int output, Expr got, Expr rounded) {
    FloatFormat format = got.type().format();
    Expr lowest =
        got.like(Math.max(classifier.lowest(output), format.isSigned() ? -format.maxFinite() : 0));
    Expr highest = got.like(Math.min(classifier.highest(output), format.maxFinite()));

    return got.ge(lowest).and(got.le(highest)).and(rounded.isFinite()).and(got.ne(rounded));
  }

  /** Between two finite floats, up to {@link #FARTHEST}. */
  private static Expr stepsBetween(Expr a, Expr b) {
    ScalarType lanes = a.type().isWide() ? I64 : I32;
    Expr cap = Expr.bits(lanes, FARTHEST);
    Expr sizeOfA = a.abs().asInteger().resize(lanes);
    Expr sizeOfB = b.abs().asInteger().resize(lanes);
    Expr signs =
        a.asInteger()
            .xor(b.asInteger())
            .resize(lanes)
            .and(cap.likeBits(a.type().format().signMask()));
    Expr apart =
        select(
            signs.eq(cap.like(0)),
            sizeOfA.sub(sizeOfB).abs(),
            sizeOfA.min(cap).add(sizeOfB.min(cap)));
    return apart.min(cap).resize(I32);
  }

  private void addError(int output, Estimate exact, Expr got, Expr own, Expr rounded) {
    Expr realGap = gap;
    Expr realInverse = inverseBinade;
    Expr realHasError = hasError;
    Expr floor = ZERO.like(judge.budget().absFloor());
    gap = exact.distance(got).fma(UP, exact.spread()).mul(UP);
    gap = judge.budget().absFloor() > 0 ? select(gap.le(floor), ZERO, gap) : gap;
    inverseBinade = exact.inverseBinade();
    hasError = got.isFinite().and(rounded.isFinite());
    Expr ulps = exact.inUlps(gap, inverseBinade);
    ulps = select(same(got, rounded), ulps.min(ZERO.like(Leaders.NOTABLE)), ulps);
    doubt = doubt.or(hasError.and(ulps.isNaN()));
    error = select(hasError.and(ulps.gt(error)), ulps, error);

    Expr excused = Expr.bool(false);
    if (judge.subject().severalOps() && classifier.usesOwnRun()) {
      Expr ownGap = exact.distance(own).mul(DOWN).sub(exact.spread().mul(UP)).mul(DOWN);
      Expr limit = ZERO.like(judge.budget().limit(judge.subject()));
      Expr ownCounts =
          own.isFinite().and(ownGap.gt(floor)).and(own.ne(rounded).or(same(own, rounded)));
      Expr excess = exact.inUlps(gap.sub(select(ownCounts, ownGap, ZERO)), inverseBinade);
      excused = same(got, own).or(excess.mul(UP).le(limit));
    }
    mayBeOver = mayBeOver.or(hasError.and(excused.not()));

    if (judge.subject().parts().get(output) == Part.IMAGINARY) {
      Expr inverse = inverseBinade.min(realInverse);
      Expr real = exact.inUlps(realGap, inverse);
      Expr imaginary = exact.inUlps(gap, inverse);
      Expr length = real.fma(real, imaginary.mul(imaginary)).sqrt().mul(UP);
      normwise = select(hasError.and(realHasError).and(length.gt(normwise)), length, normwise);
    }
  }

  /** The same bits, or both NaN. */
  private static Expr same(Expr a, Expr b) {
    Expr sameBits = a.asInteger().eq(b.asInteger());
    return a.type().isFloat() ? sameBits.or(a.isNaN().and(b.isNaN())) : sameBits;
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
        return new Twofold(head, tail, radius).roundedEnd(direction);
      }
      Expr reach = head.abs().fma(ZERO.like(0x1p-51), radius.mul(UP));
      return select(radius.eq(ZERO), head, reach.fma(ZERO.like(direction), head)).convert(type);
    }

    Expr distance(Expr result) {
      Expr difference = result.convert(F64).sub(head);
      return (type == F64 ? difference.sub(tail) : difference).abs();
    }

    /** 2 over the power of two that gives the smallest ulp which the value may have. */
    Expr inverseBinade() {
      Expr least = head.abs().mul(DOWN).sub(spread().mul(UP)).mul(DOWN);
      Expr binade = least.max(ZERO.like(type.format().minNormal())).asInteger();
      Expr field = binade.likeBits(EXPONENT_FIELD);
      return field.sub(binade.and(field)).bitcast(F64);
    }

    Expr inUlps(Expr gap, Expr inverseBinade) {
      return gap.mul(inverseBinade).mul(ZERO.like(Math.scalb(0.5, type.format().fractionBits())));
    }
  }
}
