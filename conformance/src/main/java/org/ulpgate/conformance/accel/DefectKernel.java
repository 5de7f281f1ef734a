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
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Defect;

/**
 * Builds the half of the {@link Filter} that works on bit patterns: it holds results against their
 * correct roundings, counts the steps between them and marks what may be a defect.
 *
 * <p>Inputs: whether the error has no bound; for each output the result, the source's own result
 * and the roundings of the estimate's two ends; then the status. Outputs: state and steps. The
 * first tally counts the lanes that need a look of their own; each further one counts those with
 * one of the {@link #TALLIED} defects.
 */
final class DefectKernel {
  /** No defect; steps and error are valid. */
  static final int ORDINARY = 0;

  /** The correct roundings and the error are valid, but there may be a defect. */
  static final int UNUSUAL = 1;

  /** Nothing is valid. */
  static final int IN_DOUBT = 2;

  /** Defects that often fill whole regions. They have no error and fall in the last bin. */
  static final List<Defect> TALLIED = List.of(Defect.NAN, Defect.INFINITY);

  /** In steps: beyond the histogram's last edge. */
  private static final int FARTHEST = 1 << 22;

  private final Problem problem;
  private final Classifier classifier;
  private final List<Expr> inputs = new ArrayList<>();

  private Expr doubt = input(BOOL);
  private Expr unusual = Conditions.NEVER;
  private Expr wrongNaN = Conditions.NEVER;
  private Expr wrongInfinity = Conditions.NEVER;
  private Expr steps = Expr.bits(I32, 0);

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
    if (problem.hasStatus()) {
      doubt = doubt.or(input(I32).ne(Expr.bits(I32, 0)));
    }
    Expr state =
        select(
            doubt,
            steps.like(IN_DOUBT),
            select(unusual, steps.like(UNUSUAL), steps.like(ORDINARY)));
    Expr tallied = Conditions.or(wrongNaN, wrongInfinity);
    Expr counted = select(tallied, steps.like(FARTHEST), steps).to(Primitive.FROM_SIGNED, F32);
    return Kernel.of(
        inputs,
        List.of(state, counted),
        List.of(doubt.or(unusual.and(tallied.not())), wrongNaN, wrongInfinity));
  }

  private Expr input(ScalarType type) {
    inputs.add(Expr.input(type));
    return inputs.get(inputs.size() - 1);
  }

  private void addOutput(int output, ScalarType type) {
    Pattern got = new Pattern(input(type));
    Pattern own = new Pattern(input(type));
    Pattern rounded = new Pattern(input(type));
    doubt = doubt.or(rounded.same(new Pattern(input(type))).not());
    if (classifier.demandsEqualBits()) {
      unusual = Conditions.or(unusual, got.same(own).not());
    }
    Expr correct = got.same(rounded);
    if (!type.isFloat()) {
      unusual = Conditions.or(unusual, correct.not());
      return;
    }
    if (problem.hasComplexResult()) {
      // Annex G may call for an infinity where the textbook formula gives NaN.
      unusual = Conditions.or(unusual, rounded.isNaN());
    }
    Expr bothFinite = got.isFinite().and(rounded.isFinite());
    Expr apart = got.stepsTo(rounded);
    Expr inRange = got.isBetween(classifier.lowest(output), classifier.highest(output));
    // Two zeros of opposite signs are no steps apart.
    Expr nearMiss = Conditions.and(bothFinite, inRange).and(apart.gt(apart.like(0)));
    unusual = Conditions.or(unusual, correct.or(nearMiss).not());
    Expr counted = select(correct, steps.like(0), apart.resize(I32));
    steps = steps.isConstant() ? counted : steps.max(counted);
    if (problem.outputCount() == 1 && !classifier.usesOwnRun()) {
      wrongNaN = got.isNaN().xor(rounded.isNaN());
      wrongInfinity = bothFinite.or(wrongNaN).or(correct).not();
    }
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

    /** Between two finite floats, up to {@link #FARTHEST}. */
    Expr stepsTo(Pattern other) {
      Expr cap = bits().like(FARTHEST);
      Expr signs = bits().xor(other.bits()).and(cap.likeBits(format().signMask()));
      Expr throughZero = size().min(cap).add(other.size().min(cap));
      return select(signs.eq(cap.like(0)), size().sub(other.size()).abs(), throughZero).min(cap);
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
