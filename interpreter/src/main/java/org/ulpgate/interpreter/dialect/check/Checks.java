package org.ulpgate.interpreter.dialect.check;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.stablehlo.StableHlo;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;

/** The table of checks. A custom call has looser defaults than the op of its name. */
public final class Checks {
  private static final String TOLERANCE = "[? , tolerance = tolerance:f64 ?] attr-dict";

  public static final List<OpDefinition> OPS =
      List.of(
          op("check.expect_eq", "%* attr-dict :operand", op -> new Expectation.Equal()),
          op("check.expect_eq_const", "% , value:any attr-dict", op -> new Expectation.Equal()),
          op("check.expect_almost_eq", "%* " + TOLERANCE + " :operand", Checks::near),
          op("check.expect_almost_eq_const", "% , value:any " + TOLERANCE, Checks::near),
          op(
              "check.expect_close",
              "%* [? , max_ulp_difference = max_ulp_difference:ui64 ?]"
                  + " [? , min_ulp_difference = min_ulp_difference:ui64 ?] attr-dict :operands",
              op -> new Expectation.Close(steps(op, "min", 0), steps(op, "max", 1))),
          op("@check.expect_eq", "", op -> new Expectation.Equal()),
          op("@check.expect_almost_eq", "", op -> new Expectation.Near(1e-3)),
          op("@check.expect_close", "", op -> new Expectation.Close(0, 3)),
          answering(op("@check.eq", "", op -> new Expectation.Near(1e-4))));

  /** Reads what an op asks from its attributes, and refuses malformed ones. */
  private interface Asked {
    Expectation of(Op op);
  }

  private Checks() {}

  /** The name of the check that an op makes, be it supported or not. */
  public static Optional<String> nameOf(Op op) {
    String name = op.has(StableHlo.CALL_TARGET) ? op.text(StableHlo.CALL_TARGET) : op.name();
    return Optional.of(name).filter(text -> text.startsWith("check."));
  }

  /** A check that may also have a result: whether it held. */
  private static OpDefinition answering(OpDefinition check) {
    return OpDefinition.of(
        check.name(),
        check.syntax(),
        typing -> {
          check.rule().infer(typing);
          return typing.declaredResults().isEmpty() ? List.of() : List.of(truth(true).type());
        },
        check.meaning());
  }

  private static Tensor truth(boolean value) {
    return Tensor.scalar(ElementType.BOOL, value ? 1 : 0);
  }

  private static Expectation near(Op op) {
    return new Expectation.Near(op.has("tolerance") ? op.real("tolerance") : 1e-4);
  }

  private static long steps(Op op, String end, long otherwise) {
    String name = end + "_ulp_difference";
    if (!op.has(name)) {
      return otherwise;
    }
    op.integer(name);
    return op.tensor(name).bits(0, 0);
  }

  private static OpDefinition op(String name, String format, Asked expectation) {
    boolean constant = name.endsWith("_const");
    return OpDefinition.of(
        name,
        format,
        typing -> {
          typing.requireOperands(constant ? 1 : 2);
          Type expected = constant ? typing.op().tensor("value").type() : typing.tensor(1);
          typing.requireCompatible("is given", List.of(typing.tensor(0)), List.of(expected));
          expectation.of(typing.op());
          return List.of();
        },
        execution -> {
          Op op = execution.op();
          Tensor expected = constant ? op.tensor("value") : execution.tensor(1);
          Optional<String> failure = failure(expectation.of(op), execution.tensor(0), expected);
          execution.check(
              failure.map(problem -> op.location() + ": " + name.replace("@", "") + problem));
          return op.results().isEmpty() ? List.of() : List.of(truth(failure.isEmpty()));
        });
  }

  private static Optional<String> failure(Expectation expectation, Tensor got, Tensor expected) {
    int first = -1;
    int failures = 0;
    int repeats = got.isSplat() && expected.isSplat() ? Math.max(1, got.count()) : 1;
    for (int i = got.count() / repeats - 1; i >= 0; i--) {
      if (!expectation.holds(got, expected, i)) {
        first = i;
        failures += repeats;
      }
    }
    if (failures == 0) {
      return Optional.empty();
    }
    return Optional.of(
        String.format(
            Locale.ROOT,
            " failed at index %s: got %s, expected %s, distance %s (wanted %s); %d of %d elements fail",
            Arrays.toString(got.shape().coordinates(first)),
            Literals.element(got, first),
            Literals.element(expected, first),
            Long.toUnsignedString(Expectation.distance(got, expected, first)),
            expectation.wanted(),
            failures,
            got.count()));
  }
}
