package org.ulpgate.conformance.score;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.oracle.MathFunction;

/**
 * Two kernels to be compared, on the same inputs and with the same outputs.
 *
 * @param source gives the exact reading
 * @param sourceRun gives the source's own run
 * @param lowered gives the run that is judged, then optionally a {@link Status} code
 * @param parts what each output is of its result
 * @param severalOps whether the source's run has errors of its own, which a lowering may share
 */
public record Subject(
    Kernel source,
    Kernel sourceRun,
    Kernel lowered,
    List<Part> parts,
    boolean exactlySpecified,
    boolean severalOps) {

  /** An output's place in a result. A real part is followed by its imaginary part. */
  public enum Part {
    WHOLE,
    REAL,
    IMAGINARY
  }

  /** What can be said of an input before its results are looked at; the code is the ordinal. */
  public enum Status {
    DEFINED,
    LEFT_OUT,
    UNDEFINED,
    POISON;

    public Expr code() {
      return Expr.bits(ScalarType.I32, ordinal());
    }
  }

  public Subject {
    sourceRun = sourceRun.folded();
    lowered = lowered.folded();
  }

  /** The same pair with each input left out that does not meet a condition. */
  public Subject onlyWhere(Function<List<Expr>, Expr> condition) {
    List<Expr> inputs = lowered.freshInputs();
    List<Expr> outputs = lowered.inline(inputs);
    Expr status = hasStatus() ? outputs.get(outputCount()) : Status.DEFINED.code();
    status = Expr.select(condition.apply(inputs), status, Status.LEFT_OUT.code());
    Kernel restricted = withStatus(inputs, outputs.subList(0, outputCount()), status);
    return new Subject(source, sourceRun, restricted, parts, exactlySpecified, severalOps);
  }

  /** A lowered kernel with a status. Results without meaning are NaN, which all screens stop at. */
  public static Kernel withStatus(List<Expr> inputs, List<Expr> results, Expr status) {
    List<Expr> outputs = new ArrayList<>();
    for (Expr result : results) {
      outputs.add(Expr.select(status.eq(Status.DEFINED.code()), result, result.like(Double.NaN)));
    }
    outputs.add(status);
    return Kernel.of(inputs, outputs);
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
