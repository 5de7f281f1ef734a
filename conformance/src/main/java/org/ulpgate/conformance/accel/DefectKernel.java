package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.BOOL;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;
import static org.ulpgate.interpreter.kernel.ScalarType.I64;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.spec.Classifier;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Problem.Status;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Histogram;

/**
 * Builds the half of the {@link Filter} that works on bit patterns. It gives each lane a key, such
 * that lanes with one key have one bin and one flaw. A key below {@link Histogram#BINS} is that
 * bin, with no flaw; what any other means is left to the {@link Classifier}.
 *
 * <p>Inputs: whether the error has no bound; for each output the result, the source's own result
 * and the roundings of the estimate's two ends; then the status. The tally counts the lanes with a
 * negative key, which are like no other.
 */
final class DefectKernel {
  /** The estimate does not tell the bin and the flaw. */
  static final int IN_DOUBT = -1;

  /** Among several outputs, whose roundings are known, there may be a defect. */
  static final int UNUSUAL = -2;

  /** From here on, a key stands for a status that leaves no results. */
  static final int FIRST_STATUS = 1 << 20;

  /** In steps: beyond the histogram's last edge. */
  private static final int FARTHEST = 1 << 21;

  private static final Expr ZERO = Expr.bits(I32, 0);

  private final Problem problem;
  private final Classifier classifier;
  private final List<Expr> inputs = new ArrayList<>();
  private Expr doubt = input(BOOL);
  private Expr unusual = Conditions.NEVER;
  private Expr bin = ZERO;

  /** Of the only output, all else that its flaw depends on. */
  private Expr traits = ZERO;

  private DefectKernel(Grader grader) {
    this.problem = grader.problem();
    this.classifier = grader.classifier();
  }

  static Kernel of(Grader grader) {
    return new DefectKernel(grader).build();
  }

  private Kernel build() {
    for (int output = 0; output < problem.outputCount(); output++) {
      addOutput(output, problem.outputType(output));
    }
    Expr special =
        problem.outputCount() == 1
            ? traits.shiftLeft(6).or(ZERO.like(1 << 5)).or(bin)
            : ZERO.like(UNUSUAL);
    Expr key = select(doubt, ZERO.like(IN_DOUBT), select(unusual, special, bin));
    if (problem.hasStatus()) {
      Expr status = input(I32);
      Expr ifAny = status.add(ZERO.like(FIRST_STATUS));
      for (Status each : Status.values()) {
        if (each != Status.DEFINED && problem.hasResults(each)) {
          ifAny = select(status.eq(each.code()), ZERO.like(IN_DOUBT), ifAny);
        }
      }
      key = select(status.eq(Status.DEFINED.code()), key, ifAny);
    }
    return Kernel.of(inputs, List.of(key), List.of(key.lt(ZERO)));
  }

  private Expr input(ScalarType type) {
    inputs.add(Expr.input(type));
    return inputs.get(inputs.size() - 1);
  }

  private void addOutput(int output, ScalarType type) {
    Pattern got = new Pattern(input(type));
    Pattern given = new Pattern(input(type));
    Pattern own = classifier.usesOwnRun() ? given : got;
    Pattern rounded = new Pattern(input(type));
    Pattern otherEnd = new Pattern(input(type));
    Expr isKnown = rounded.same(otherEnd);
    if (classifier.demandsEqualBits()) {
      unusual = Conditions.or(unusual, got.same(own).not());
    }
    Expr correct = got.same(rounded);
    bin = bin == ZERO ? got.binBy(rounded) : bin.max(got.binBy(rounded));
    traits = flag(got.same(own), 1);
    if (!type.isFloat()) {
      doubt = doubt.or(isKnown.not());
      unusual = Conditions.or(unusual, correct.not());
      traits = traits.or(flag(own.same(rounded), 2));
      return;
    }
    if (problem.hasComplexResult()) {
      // Annex G may call for an infinity where the textbook formula gives NaN.
      unusual = Conditions.or(unusual, rounded.isNaN());
    }
    Expr inRange = got.isBetween(classifier.lowest(output), classifier.highest(output));
    Expr apart = got.stepsTo(rounded);
    // Two zeros of opposite signs are no steps apart.
    Expr nearMiss =
        Conditions.and(got.isFinite().and(rounded.isFinite()), inRange)
            .and(apart.gt(apart.like(0)));
    unusual = Conditions.or(unusual, correct.or(nearMiss).not());
    if (problem.outputCount() > 1) {
      doubt = doubt.or(isKnown.not());
      return;
    }
    doubt = doubt.or(isKnown.or(got.isAlikeTo(rounded, otherEnd)).not());
    traits =
        traits.or(flag(inRange, 2)).or(got.kind().shiftLeft(2)).or(rounded.kind().shiftLeft(5));
    if (classifier.usesOwnRun()) {
      traits = traits.or(own.kind().shiftLeft(8));
      // Where two numbers have one defect, it matters how far apart they are.
      Expr ownInRange = own.isBetween(classifier.lowest(output), classifier.highest(output));
      Expr bothWrong = Conditions.or(inRange, ownInRange).and(rounded.isFinite()).not();
      doubt = doubt.or(bothWrong.and(got.isFinite()).and(own.isFinite()).and(got.same(own).not()));
    }
  }

  private static Expr flag(Expr condition, int value) {
    return select(condition, ZERO.like(value), ZERO);
  }

  /** A value, tested as an integer where it can be, which spares a narrow float its decoding. */
  private record Pattern(Expr value) {
    /** The same bits, or both NaN. */
    Expr same(Pattern other) {
      Expr sameBits = bits().eq(other.bits());
      return value.type().isFloat() ? sameBits.or(isNaN().and(other.isNaN())) : sameBits;
    }

    Expr isNaN() {
      return format().isIeee() ? size().gt(infinity()) : value.isNaN();
    }

    Expr isFinite() {
      return format().isIeee() ? size().lt(infinity()) : value.isFinite();
    }

    /** In three bits: NaN, either infinity, either zero, or any other number. */
    Expr kind() {
      Expr sign = flag(bits().eq(size()), 1);
      Expr ifFinite = select(size().eq(size().like(0)), sign.or(ZERO.like(2)), ZERO);
      return select(isFinite(), ifFinite, select(isNaN(), ZERO.like(1), sign.or(ZERO.like(4))));
    }

    /** For a finite value, and ends that are values of its format or infinite. */
    Expr isBetween(double lowest, double highest) {
      Expr ordinal = select(bits().eq(size()), size(), size().neg());
      Expr inside = Expr.bool(true);
      if (Double.isFinite(lowest) && (format().isSigned() || lowest > 0)) {
        inside = ordinal.ge(ordinalOf(lowest));
      }
      return Double.isFinite(highest)
          ? Conditions.and(inside, ordinal.le(ordinalOf(highest)))
          : inside;
    }

    /** Whether every rounding between two ends gives this result one bin and one flaw. */
    Expr isAlikeTo(Pattern one, Pattern other) {
      Expr zero = size().like(0);
      Expr ofOneSign = one.hasSignOf(other).and(one.size().gt(zero)).and(other.size().gt(zero));
      Expr sides = size().sub(one.size()).xor(size().sub(other.size()));
      Expr isOutside = sides.ge(zero).or(hasSignOf(one).not());
      Expr isFar = ofOneSign.and(isOutside).and(binBy(one).eq(binBy(other)));
      return one.isFinite().and(other.isFinite()).and(isFar.or(isFinite().not()));
    }

    private Expr hasSignOf(Pattern other) {
      return bits().xor(other.bits()).and(bits().likeBits(format().signMask())).eq(bits().like(0));
    }

    /** As {@link Histogram#bin}. For s steps that is 1 more than the exponent of 2s - 1. */
    Expr binBy(Pattern rounded) {
      Expr last = ZERO.like(Histogram.BINS - 1);
      if (!value.type().isFloat()) {
        return select(same(rounded), ZERO, last);
      }
      Expr steps = stepsTo(rounded).resize(I32);
      Expr odd = steps.add(steps).sub(ZERO.like(1)).to(Primitive.FROM_SIGNED, F32).abs();
      Expr near = odd.asInteger().shiftRightUnsigned(23).sub(ZERO.like(126));
      return select(same(rounded), ZERO, select(isFinite().and(rounded.isFinite()), near, last));
    }

    /** Between two finite floats, up to {@link #FARTHEST}. */
    Expr stepsTo(Pattern other) {
      Expr cap = bits().like(FARTHEST);
      Expr throughZero = size().min(cap).add(other.size().min(cap));
      return select(hasSignOf(other), size().sub(other.size()).abs(), throughZero).min(cap);
    }

    private Expr ordinalOf(double number) {
      long size = format().encode(Math.abs(number));
      return bits().likeBits(number < 0 ? -size : size);
    }

    private Expr infinity() {
      return ordinalOf(Double.POSITIVE_INFINITY);
    }

    private Expr size() {
      return bits().and(bits().likeBits(~format().signMask()));
    }

    private Expr bits() {
      return value.asInteger().resize(value.type().isWide() ? I64 : I32);
    }

    private FloatFormat format() {
      return value.type().format();
    }
  }
}
