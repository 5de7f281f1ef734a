package org.ulpgate.conformance.tool.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Digits;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.interpreter.exact.ExactValue;

/** Runs a reported input again on the plain evaluator and the precise oracle. */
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

  /**
   * The input's witness.
   *
   * @param expected what the fast path claimed of it
   * @param output the one that the claim is about
   */
  Witness of(long[] input, Predicate<Grade> expected, ToIntFunction<Grade> output) {
    Grade grade = grader.gradeClosely(input);
    if (!expected.test(grade)) {
      List<String> patterns = Arrays.stream(input).limit(16).mapToObj(Long::toHexString).toList();
      throw new IllegalStateException("the replay of input " + patterns + " contradicts the score");
    }
    List<ExactValue> exact = grade.exact();
    boolean rounded =
        !exact.isEmpty() && exact.stream().allMatch(value -> value.round().isPresent());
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
