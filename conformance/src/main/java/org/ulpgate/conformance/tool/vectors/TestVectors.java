package org.ulpgate.conformance.tool.vectors;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.spec.AnnexG;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Refinement;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.search.SearchPlan;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.ScalarType;

/** Inputs of one op, each with its correctly rounded results. */
public final class TestVectors {
  /**
   * One input.
   *
   * @param unique whether no spec allows another result, and a run of the op gives this one
   */
  private record Row(List<Long> input, List<Long> answer, boolean unique) {}

  private final ScalarFunction op;
  private final List<Row> rows;

  private TestVectors(ScalarFunction op, List<Row> rows) {
    this.op = op;
    this.rows = rows;
  }

  /**
   * Finds at most {@code count} inputs, leaving out those where the op is not defined.
   *
   * @param module of one op
   * @param samples the size of the search for inputs that are hard to round
   */
  public static TestVectors of(
      ModuleOp module, int count, long seed, OptionalLong samples, Effort effort) {
    ScalarFunction op = Refinement.elementwise(module);
    Grader grader = new Grader(Refinement.of(op, op), Budget.DEFAULT);
    SearchPlan plan =
        new SearchPlan(
            seed, samples.orElse(SearchPlan.of(grader.problem(), seed, false).samples()));
    List<Row> rows = new ArrayList<>();
    for (long[] input : new HardInputs(grader, plan, count).find(effort)) {
      answer(grader, input).ifPresent(answer -> rows.add(row(grader, input, answer)));
    }
    return new TestVectors(op, rows);
  }

  /** Empty where the op is not defined, or no tier of the oracle can round its value. */
  private static Optional<long[]> answer(Grader grader, long[] input) {
    Grade grade = grader.grade(input);
    return grade.exact().isEmpty() || !grade.isRounded()
        ? Optional.empty()
        : Optional.of(
            plainNaNs(
                grader, grade.exact().stream().mapToLong(v -> v.round().getAsLong()).toArray()));
  }

  private static long[] plainNaNs(Grader grader, long[] results) {
    for (int i = 0; i < results.length; i++) {
      ScalarType type = grader.problem().outputType(i);
      results[i] = type.isNaN(results[i]) ? type.format().encode(Double.NaN) : results[i];
    }
    return results;
  }

  private static Row row(Grader grader, long[] input, long[] answer) {
    long[] run = plainNaNs(grader, grader.problem().sourceRun().evaluate(input));
    return new Row(
        LongStream.of(input).boxed().toList(),
        LongStream.of(answer).boxed().toList(),
        Arrays.equals(run, answer) && !AnnexG.isOpenAt(grader.problem(), input));
  }

  /** Those that can be held to their answers by comparison alone. */
  public TestVectors withOneAnswer() {
    return new TestVectors(op, rows.stream().filter(Row::unique).toList());
  }

  public int count() {
    return rows.size();
  }

  /** One list for each operand. */
  public List<Tensor> inputs() {
    return tensors(op.arguments(), Row::input);
  }

  /** One list for each result. */
  public List<Tensor> answers() {
    return tensors(op.results(), Row::answer);
  }

  private List<Tensor> tensors(List<ElementType> types, Function<Row, List<Long>> bits) {
    List<Tensor> tensors =
        types.stream().map(type -> Tensor.allocate(type, Shape.of(count()))).toList();
    for (int position = 0; position < count(); position++) {
      long[] parts = bits.apply(rows.get(position)).stream().mapToLong(Long::longValue).toArray();
      int next = 0;
      for (Tensor tensor : tensors) {
        next = tensor.set(position, parts, next);
      }
    }
    return tensors;
  }
}
