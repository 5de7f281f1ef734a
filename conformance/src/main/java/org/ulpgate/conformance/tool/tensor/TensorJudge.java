package org.ulpgate.conformance.tool.tensor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.eval.Signatures;
import org.ulpgate.interpreter.eval.TensorReading;
import org.ulpgate.interpreter.eval.TensorReading.Envelopes;
import org.ulpgate.interpreter.exact.Envelope;
import org.ulpgate.interpreter.exact.EnvelopeKernel.Narrowing;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.PastLimitException;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.precise.Tier;

/** Grades each result of a pair at one input of given shapes. */
public final class TensorJudge {
  private static final List<Tier> TIERS =
      List.of(Tier.DOUBLE_DOUBLE, Tier.BITS_192, Tier.BITS_768, Tier.BITS_3072);

  /** Big numbers take some hundred times as long, so only a reading this cheap is done in them. */
  private static final long MAX_REFINED_WORK = 50_000;

  private static final int WORK_TO_GRADE = 3;

  /** The results of the two programs differ in shape. */
  public static final class OtherShapes extends RuntimeException {
    OtherShapes(String message) {
      super(message);
    }
  }

  /**
   * What one input has shown.
   *
   * @param results empty if the source has none there
   * @param work about 10 for a microsecond
   */
  record Graded(List<ResultScore> results, long work) {}

  final ModuleOp source;
  final ModuleOp lowered;
  final List<ShapedType> types = new ArrayList<>();
  final Budget budget;

  /** For arguments of static shapes, with tuples flattened. */
  public TensorJudge(ModuleOp source, ModuleOp lowered, List<Shape> shapes, Budget budget) {
    this.source = source;
    this.lowered = lowered;
    this.budget = budget;
    for (ShapedType type : Signatures.parameters(source.entry(), shapes.size())) {
      types.add(type.with(shapes.get(types.size())));
    }
  }

  List<Tensor> tensors(long[] input) {
    List<Tensor> tensors = new ArrayList<>();
    int start = 0;
    for (ShapedType type : types) {
      int end = start + SumInputs.length(type);
      tensors.add(Tensor.of(type.element(), type.shape(), Arrays.copyOfRange(input, start, end)));
      start = end;
    }
    return tensors;
  }

  /**
   * Grades an input.
   *
   * @param closely whether to raise the precision for the sake of the figures too
   * @throws BadInputException if the source refuses it
   */
  Graded grade(long sample, long[] input, boolean ordinary, boolean closely) {
    List<Tensor> arguments = tensors(input);
    TensorReading reading = read(arguments, TIERS.get(0));
    long work = reading.work() + input.length;
    if (reading.results().isEmpty()) {
      return new Graded(List.of(), work);
    }
    List<Envelopes> due = reading.results().get();
    Evaluator.Outcome run;
    try {
      run = Evaluator.run(lowered, lowered.entry(), arguments, lowered.limits());
    } catch (PastLimitException e) {
      throw new UnsupportedException(e);
    } catch (BadInputException e) {
      return new Graded(due.stream().map(result -> without(sample, result, due, e)).toList(), work);
    }
    List<Shape> shapes = run.results().stream().map(Tensor::shape).toList();
    List<Shape> dueShapes = due.stream().map(Envelopes::shape).toList();
    if (!shapes.equals(dueShapes)) {
      throw new OtherShapes(
          "the results have shapes " + Type.join(shapes) + ", not " + Type.join(dueShapes));
    }
    work += run.work() + WORK_TO_GRADE * shapes.stream().mapToLong(Shape::count).sum();
    List<ResultScore> scores = scores(sample, ordinary, due, run.results());
    for (Tier tier : TIERS.subList(1, reading.work() <= MAX_REFINED_WORK ? TIERS.size() : 1)) {
      if (scores.stream().anyMatch(score -> score.undecided != null || (closely && score.vague))) {
        scores =
            scores(sample, ordinary, read(arguments, tier).results().orElse(due), run.results());
      }
    }
    return new Graded(scores, work);
  }

  private TensorReading read(List<Tensor> arguments, Tier tier) {
    Narrowing narrowing = budget.excessPrecision() ? Narrowing.MAY_BE_SKIPPED : Narrowing.ROUNDS;
    TensorReading reading = TensorReading.of(source, arguments, tier, narrowing, null);
    if (!budget.equalBits() || reading.results().isEmpty()) {
      return reading;
    }
    try {
      Evaluator.Outcome own = Evaluator.run(source, source.entry(), arguments, source.limits());
      List<Envelopes> results = own.results().stream().map(Envelopes::of).toList();
      return new TensorReading(Optional.of(results), reading.work() + own.work());
    } catch (BadInputException poison) {
      return new TensorReading(Optional.empty(), reading.work());
    }
  }

  private List<ResultScore> scores(
      long sample, boolean ordinary, List<Envelopes> due, List<Tensor> got) {
    return IntStream.range(0, due.size())
        .mapToObj(i -> ResultScore.of(sample, ordinary, due.get(i), got.get(i), budget))
        .toList();
  }

  /** A run ends at poison anywhere in its results, which may be where the source has it too. */
  private static ResultScore without(
      long sample, Envelopes result, List<Envelopes> all, BadInputException cause) {
    boolean poison = String.valueOf(cause.getMessage()).contains(" gives poison");
    boolean shared =
        poison
            && all.stream()
                .flatMap(each -> Arrays.stream(each.parts()))
                .anyMatch(part -> part.standing() == Envelope.Standing.OPEN);
    return shared || result.parts().length == 0
        ? ResultScore.leftOut()
        : ResultScore.of(sample, result, poison ? Defect.POISON : Defect.UNDEFINED);
  }
}
