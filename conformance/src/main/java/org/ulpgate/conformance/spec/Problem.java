package org.ulpgate.conformance.spec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.oracle.MathFunction;

/**
 * Two kernels to be compared, on the same inputs and with the same outputs.
 *
 * @param source gives the exact reading
 * @param sourceRun gives the source's own run
 * @param lowered gives the run that is judged, then optionally a {@link Status} code
 * @param parts what each output is of its result
 * @param severalOps whether the source's run has errors of its own, which a lowering may share
 * @param open what else the two programs may give
 * @param code compiled code that stands in for a lowering, if any. Its results then follow the
 *     inputs of every kernel that gives a run, and nothing else is known of it.
 */
public record Problem(
    Kernel source,
    Kernel sourceRun,
    Kernel lowered,
    List<Part> parts,
    boolean exactlySpecified,
    boolean severalOps,
    Open open,
    @Nullable CompiledCode code) {
  /**
   * The runs among which an input of status {@link Status#OPEN} has a choice. Only the source has a
   * say in which of its own it takes.
   *
   * @param sources the exact reading of each of the source's runs
   * @param anyInfinity for each output, where one infinite part is enough; null if that is nowhere
   */
  public record Open(
      List<Kernel> sources,
      List<Kernel> sourceRuns,
      List<Kernel> lowereds,
      @Nullable Kernel anyInfinity) {
    public static final Open NOTHING = new Open(List.of(), List.of(), List.of(), null);
  }

  /** An output's place in a result. A real part is followed by its imaginary part. */
  public enum Part {
    WHOLE,
    REAL,
    IMAGINARY
  }

  /** What can be said of an input before its results are looked at; the code is the ordinal. */
  public enum Status {
    DEFINED(null),
    LEFT_OUT(null),
    UNDEFINED(Defect.UNDEFINED),
    POISON(Defect.POISON),
    FAST_MATH(Defect.FAST_MATH),
    UNSPECIFIED(Defect.UNSPECIFIED),
    /** No one result stands for all that the programs may give. */
    OPEN(null);

    private final @Nullable Defect defect;

    Status(@Nullable Defect defect) {
      this.defect = defect;
    }

    public Optional<Defect> defect() {
      return Optional.ofNullable(defect);
    }

    public Expr code() {
      return Expr.bits(ScalarType.I32, ordinal());
    }
  }

  public Problem {
    sourceRun = sourceRun.folded();
    lowered = lowered.folded();
  }

  public Problem(
      Kernel source,
      Kernel sourceRun,
      Kernel lowered,
      List<Part> parts,
      boolean exactlySpecified,
      boolean severalOps) {
    this(source, sourceRun, lowered, parts, exactlySpecified, severalOps, Open.NOTHING, null);
  }

  /** This problem with its last inputs, which the source ignores, given by compiled code. */
  public Problem withResultsFrom(CompiledCode compiled, int arguments) {
    Kernel anyInfinity = open.anyInfinity();
    Open choices =
        new Open(
            open.sources().stream().map(reading -> ofFirst(arguments, reading)).toList(),
            open.sourceRuns(),
            open.lowereds(),
            anyInfinity == null ? null : ofFirst(arguments, anyInfinity));
    return new Problem(
        ofFirst(arguments, source),
        sourceRun,
        lowered,
        parts,
        exactlySpecified,
        severalOps,
        choices,
        compiled);
  }

  /** For a kernel that does not depend on its other inputs. */
  private static Kernel ofFirst(int count, Kernel kernel) {
    List<Expr> inputs = new ArrayList<>(kernel.freshInputs());
    for (int i = count; i < inputs.size(); i++) {
      inputs.set(i, Expr.bits(inputs.get(i).type(), 0));
    }
    return Kernel.of(inputs.subList(0, count), kernel.inline(inputs));
  }

  /** An input as the runs take it: followed by what the compiled code gives, if there is any. */
  public long[] withResults(long[] input) {
    if (code == null) {
      return input;
    }
    long[] all = Arrays.copyOf(input, lowered.inputCount());
    if (!hasStatus() || lowered.evaluate(all)[outputCount()] != Status.LEFT_OUT.ordinal()) {
      System.arraycopy(code.run(input), 0, all, input.length, all.length - input.length);
    }
    return all;
  }

  /** True of the inputs that are left out, which no result has a say in; null if none can be. */
  public @Nullable Kernel isLeftOut() {
    if (!hasStatus()) {
      return null;
    }
    List<Expr> inputs = lowered.freshInputs();
    Expr holds = lowered.inline(inputs).get(outputCount()).eq(Status.LEFT_OUT.code());
    return ofFirst(source.inputCount(), Kernel.of(inputs, List.of(holds))).folded();
  }

  /** The same pair with each input left out that does not meet a condition. */
  public Problem onlyWhere(Function<List<Expr>, Expr> condition) {
    List<Expr> inputs = lowered.freshInputs();
    List<Expr> outputs = lowered.inline(inputs);
    Expr status = hasStatus() ? outputs.get(outputCount()) : Status.DEFINED.code();
    status = Expr.select(condition.apply(inputs), status, Status.LEFT_OUT.code());
    Kernel restricted = withStatus(inputs, outputs.subList(0, outputCount()), status);
    return new Problem(
        source, sourceRun, restricted, parts, exactlySpecified, severalOps, open, code);
  }

  /**
   * A lowered kernel with a status. A lone float without meaning is NaN, which all filters stop at.
   */
  public static Kernel withStatus(List<Expr> inputs, List<Expr> results, Expr status) {
    List<Expr> outputs = new ArrayList<>(results);
    Expr first = results.get(0);
    if (results.size() == 1 && first.type().isFloat()) {
      outputs.set(0, Expr.select(status.eq(Status.DEFINED.code()), first, first.like(Double.NaN)));
    } else {
      // Constant results let a sweep pass over a whole block that is left out.
      Expr isLeftOut = status.eq(Status.LEFT_OUT.code());
      outputs.replaceAll(result -> Expr.select(isLeftOut, result.likeBits(0), result));
    }
    outputs.add(status);
    return Kernel.of(inputs, outputs);
  }

  public Implementation implementation() {
    return code == null ? new Implementation.Lowered(lowered) : new Called(this, code);
  }

  /** Where equal bits are demanded: true for the inputs that have a defect other than these. */
  public Kernel violation(Set<Defect> allowed) {
    List<Expr> inputs = lowered.freshInputs();
    List<Expr> due = sourceRun.inline(inputs);
    List<Expr> got = lowered.inline(inputs);
    Expr code = hasStatus() ? got.get(outputCount()) : Status.DEFINED.code();
    Expr differs = Conditions.NEVER;
    for (int i = 0; i < outputCount() && !allowed.contains(Defect.MISMATCH); i++) {
      differs = Conditions.or(differs, got.get(i).isSame(due.get(i)).not());
    }
    Expr wrong = Conditions.NEVER;
    for (Status status : Status.values()) {
      boolean fails = status.defect().filter(defect -> !allowed.contains(defect)).isPresent();
      Expr ifSo = fails ? Expr.bool(true) : hasResults(status) ? differs : Conditions.NEVER;
      wrong = Conditions.or(wrong, Conditions.and(code.eq(status.code()), ifSo));
    }
    return Kernel.of(inputs, List.of(wrong));
  }

  /** The lowered kernel without its other runs, which seldom differ. */
  public Kernel usualRun() {
    return open.lowereds().size() <= 1 ? lowered : open.lowereds().get(0);
  }

  public List<ScalarType> inputTypes() {
    return source.inputTypes();
  }

  public int outputCount() {
    return parts.size();
  }

  public ScalarType outputType(int output) {
    return source.step(source.outputs().get(output)).type();
  }

  public boolean hasStatus() {
    return lowered.outputs().size() > outputCount();
  }

  /** Whether a status leaves results to be graded, as poison in one element of a tensor does. */
  public boolean hasResults(Status status) {
    return switch (status) {
      case DEFINED, OPEN -> true;
      case LEFT_OUT, UNDEFINED -> false;
      case POISON, FAST_MATH, UNSPECIFIED -> outputCount() > (hasComplexResult() ? 2 : 1);
    };
  }

  /** Whether the source's run is its exact reading, correctly rounded. */
  public boolean roundsOnce() {
    return source.steps().stream()
        .flatMap(
            step -> IntStream.range(0, step.arity()).mapToObj(k -> source.step(step.operand(k))))
        .noneMatch(operand -> operand.primitive().rounds());
  }

  public boolean hasComplexResult() {
    return parts.contains(Part.REAL);
  }

  /** Whether it maps one float to one float. */
  public boolean isRealFunctionOfOne() {
    return source.inputCount() == 1
        && source.step(0).type().isFloat()
        && outputCount() == 1
        && outputType(0).isFloat();
  }

  /** The function that an output comes straight from, if any. */
  public Optional<MathFunction> lastFunction(int output) {
    Step step = source.step(source.outputs().get(output));
    return step.primitive() == Primitive.CALL
        ? Optional.of(step.operation().function())
        : Optional.empty();
  }
}
