package org.ulpgate.conformance.tool.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.result.Digits;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.WorstCase;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.measure.Resolution;
import org.ulpgate.numerics.oracle.MathFunction;

/**
 * Runs each reported input again on the plain evaluator and the precise oracle. It must bear the
 * evidence out.
 */
final class Replay {
  private final Grader grader;
  private final List<Slot> arguments;
  private final List<Slot> results;
  private final Trial.@Nullable Tensors tensors;

  Replay(Grader grader, List<Slot> arguments, List<Slot> results, Trial.@Nullable Tensors tensors) {
    this.grader = grader;
    this.arguments = arguments;
    this.results = results;
    this.tensors = tensors;
  }

  void giveWitnesses(Evidence evidence) {
    WorstCases worst = evidence.worstCases();
    ranked(worst.worst(), Grade::error, Grade::worstOutput, null);
    ranked(worst.overBudget(), Grade::excess, Grade::excessOutput, null);
    ranked(worst.excess(), Grade::excess, Grade::excessOutput, null);
    ranked(worst.normwise(), Grade::normwiseError, Grade::worstOutput, null);
    for (int region = 0; region < grader.regions().count() && tensors == null; region++) {
      if (worst.in(region).example() != null) {
        ranked(
            worst.in(region),
            Grade::error,
            Grade::worstOutput,
            grader.regions().describe(region, Slot.names(arguments)));
      }
    }
    Counts counts = evidence.counts();
    counted(counts.undecided(), grade -> !grade.isFinal(), null);
    counted(counts.orderBreaks(), grade -> true, null);
    counted(counts.symmetryBreaks(), grade -> true, null);
    for (Defect kind : Defect.values()) {
      for (boolean shared : new boolean[] {false, true}) {
        Predicate<Grade> hasIt =
            grade ->
                grade
                    .flaw()
                    .filter(flaw -> flaw.defect() == kind && flaw.shared() == shared)
                    .isPresent();
        for (Problem.Part part : Problem.Part.values()) {
          WorstCase cases = counts.of(kind, shared, part);
          // An expansion at infinity may tell a class that no tier of the oracle can.
          counted(
              cases,
              hasIt.or(grade -> !grade.isRounded()),
              kind == Defect.RANGE && cases.count() > 0 ? bounds() : null);
        }
      }
    }
  }

  private void ranked(
      WorstCase found,
      ToDoubleFunction<Grade> figure,
      ToIntFunction<Grade> output,
      @Nullable String label) {
    found.replay(
        worst ->
            of(
                worst.input(),
                grade -> Resolution.rank(figure.applyAsDouble(grade)) == worst.rank(),
                output),
        label);
  }

  void counted(WorstCase found, Predicate<Grade> expected, @Nullable String label) {
    found.replay(first -> of(first.input(), expected, Grade::flawedOutput), label);
  }

  private @Nullable String bounds() {
    MathFunction function = grader.problem().lastFunction(0).orElse(null);
    if (function == null || grader.problem().outputCount() > 1) {
      return null;
    }
    FloatFormat format = grader.problem().outputType(0).format();
    return DoubleStream.of(function.lowest(format), function.highest(format))
        .mapToObj(end -> Decimals.shortest(format, format.encode(end)))
        .collect(Collectors.joining(", ", "[", "]"));
  }

  /**
   * The input's witness.
   *
   * @param expected what the fast path claimed of it
   * @param output the one that the claim is about
   */
  private Witness of(long[] input, Predicate<Grade> expected, ToIntFunction<Grade> output) {
    Grade grade = grader.gradeClosely(input);
    if (!expected.test(grade)) {
      List<String> patterns = Arrays.stream(input).limit(16).mapToObj(Long::toHexString).toList();
      if (grader.problem().implementation().kernel().isEmpty()) {
        throw new UsageException(
            "the back end gave two different results at input 0x" + String.join(",0x", patterns));
      }
      throw new IllegalStateException(
          "the replay of input " + patterns + " contradicts the evidence");
    }
    List<ExactValue> exact = grade.exact();
    boolean rounded = !exact.isEmpty() && grade.isRounded();
    return new Witness(
        Slot.values(arguments, input),
        exact.isEmpty() ? List.of() : values(grade.got()),
        rounded
            ? values(exact.stream().mapToLong(value -> value.round().getAsLong()).toArray())
            : List.of(),
        grader.usesOwnRun() ? values(grade.own()) : List.of(),
        rounded ? decimals(exact) : List.of(),
        present(grade.error()),
        present(grade.normwiseError()),
        present(grade.ownError()),
        present(grade.excess()),
        Optional.ofNullable(tensors)
            .map(shapes -> shapes.place(output.applyAsInt(grade) / results.get(0).width())));
  }

  private List<Value> values(long[] outputs) {
    return Slot.values(results, outputs);
  }

  private static OptionalDouble present(double error) {
    return error < 0 ? OptionalDouble.empty() : OptionalDouble.of(error);
  }

  private List<String> decimals(List<ExactValue> exact) {
    List<String> texts = new ArrayList<>();
    int next = 0;
    for (Slot slot : results) {
      List<ExactValue> parts = exact.subList(next, next + slot.width());
      texts.add(
          slot.type().isFloat()
              ? Value.join(parts.stream().map(Digits::of).toList())
              : Slot.values(List.of(slot), new long[] {parts.get(0).round().getAsLong()})
                  .get(0)
                  .decimal());
      next += slot.width();
    }
    return texts;
  }
}
