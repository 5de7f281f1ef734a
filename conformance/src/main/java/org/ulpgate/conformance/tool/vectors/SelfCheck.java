package org.ulpgate.conformance.tool.vectors;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;

/** Writes vectors as a program that checks itself, in the form of StableHLO's own test data. */
public final class SelfCheck {
  private SelfCheck() {}

  /** For an op of StableHLO, MHLO or CHLO. */
  public static String of(String op, TestVectors vectors) {
    List<String> operands = new ArrayList<>();
    List<Type> types = new ArrayList<>();
    StringBuilder calls = new StringBuilder();
    StringBuilder data = new StringBuilder();
    for (Tensor input : vectors.inputs()) {
      String name = "input" + operands.size();
      operands.add("%" + name);
      types.add(input.type());
      calls.append(call(name, input));
      data.append(function(name, input));
    }
    Tensor answers = vectors.answers().get(0);
    return """
        // %1$s of %2$s hard inputs, against the correctly rounded results.
        module {
          func.func public @main() -> %3$s {
        %4$s    %%result = "%1$s"(%5$s) : (%6$s) -> %3$s
            stablehlo.custom_call @check.%7$s(%%result, %%expected) {has_side_effect = true} : (%3$s, %3$s) -> ()
            return %%result : %3$s
          }
        %8$s}
        """
        .formatted(
            op,
            vectors.count(),
            answers.type(),
            calls + call("expected", answers),
            String.join(", ", operands),
            Type.join(types),
            // To expect_eq, NaN differs from itself.
            answers.element().scalar().isFloat() ? "expect_close" : "expect_eq",
            data + function("expected", answers));
  }

  private static String call(String name, Tensor value) {
    return "    %" + name + " = call @" + name + "() : () -> " + value.type() + "\n";
  }

  private static String function(String name, Tensor value) {
    return """
          func.func private @%1$s() -> %2$s {
            %%0 = stablehlo.constant %3$s
            return %%0 : %2$s
          }
        """
        .formatted(name, value.type(), new Attribute.Dense(value.type(), value));
  }
}
