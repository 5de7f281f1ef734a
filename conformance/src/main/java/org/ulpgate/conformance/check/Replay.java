package org.ulpgate.conformance.check;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.score.Grade;
import org.ulpgate.conformance.score.Judge;
import org.ulpgate.conformance.score.Subject;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.precise.Enclosure;

/** Runs a reported input again on the plain evaluator and the precise oracle. */
final class Replay {
  /** Beyond this power of two, digits tell a reader nothing. */
  private static final int MAX_SHOWN_EXPONENT = 4000;

  private final Judge judge;
  private final List<Slot> arguments;
  private final List<Slot> results;

  Replay(Judge judge, List<Slot> arguments, List<Slot> results) {
    this.judge = judge;
    this.arguments = arguments;
    this.results = results;
  }

  /** The input's witness; {@code expected} says what the fast path claimed of it. */
  Witness of(long[] input, Predicate<Grade> expected) {
    Subject subject = judge.subject();
    Grade grade = judge.gradeClosely(input);
    if (!expected.test(grade)) {
      List<String> patterns = Arrays.stream(input).mapToObj(Long::toHexString).toList();
      throw new IllegalStateException("the replay of input " + patterns + " contradicts the score");
    }
    long[] got = subject.lowered().evaluate(input);
    List<ExactValue> exact = grade.exact();
    boolean rounded =
        !exact.isEmpty() && exact.stream().allMatch(value -> value.round().isPresent());
    return new Witness(
        Slot.values(arguments, input),
        judge.status(got) == Subject.Status.DEFINED ? values(got) : List.of(),
        rounded
            ? values(exact.stream().mapToLong(value -> value.round().getAsLong()).toArray())
            : List.of(),
        judge.usesOwnRun() ? values(subject.sourceRun().evaluate(input)) : List.of(),
        rounded ? decimals(exact) : List.of(),
        present(grade.error()),
        present(grade.normwiseError()),
        present(grade.ownError()));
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
              ? Value.join(parts.stream().map(Replay::decimal).toList())
              : Slot.values(List.of(slot), new long[] {parts.get(0).round().getAsLong()})
                  .get(0)
                  .decimal());
      next += slot.width();
    }
    return texts;
  }

  private static String decimal(ExactValue value) {
    Enclosure known = value.enclosure();
    if (known.isExact()
        && (known.head() == 0 || !Double.isFinite(known.head()))
        && known.below() == 0) {
      return Decimals.shortest(known.head());
    }
    double middle = known.below() / 2 + known.above() / 2;
    double rough = known.head() + middle;
    boolean vague = !(known.above() - known.below() < Math.abs(rough) * 0x1p-20);
    if (vague || Math.abs(known.scale()) > MAX_SHOWN_EXPONENT) {
      double rounded = value.type().format().decode(value.round().getAsLong());
      return (rough < 0 ? "-" : "") + (rounded == 0 ? "tiny" : "huge");
    }
    MathContext digits = new MathContext(value.type().format().precision() * 3 / 10 + 3);
    BigDecimal scale = BigDecimal.valueOf(2).pow(known.scale(), MathContext.DECIMAL128);
    return Decimals.text(
        new BigDecimal(known.head()).add(new BigDecimal(middle)).multiply(scale, digits));
  }
}
