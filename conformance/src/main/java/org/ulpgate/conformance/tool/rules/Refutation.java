package org.ulpgate.conformance.tool.rules;

import java.util.List;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.interpreter.kernel.ScalarType;

/**
 * An input on which a rule changes a program's meaning, replayed on the plain evaluator.
 *
 * @param input a value for each variable and constant of the pattern, in order
 * @param count how many such inputs were seen for these types and these poison operands
 */
public record Refutation(List<Outcome> input, Outcome before, Outcome after, long count) {

  /** A value, or the lack of one. */
  public record Outcome(Value value, boolean poison, boolean undefined) {
    static Outcome of(ScalarType type, long bits, boolean poison, boolean undefined) {
      return new Outcome(new Value(type, false, List.of(bits)), poison, undefined);
    }

    String decimal() {
      return spelled(value.decimal());
    }

    String hex() {
      return spelled(value.hex().get(0));
    }

    private String spelled(String number) {
      return undefined ? "undefined" : poison ? "poison" : number;
    }
  }

  /** The kind of defect, as in the result of a check. */
  String kind() {
    return after.undefined ? "undefined" : after.poison ? "poison" : "mismatch";
  }
}
