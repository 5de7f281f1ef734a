package org.ulpgate.conformance.tool.run;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Refinement;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;

/**
 * An elementwise source for results that a machine gives. Each of those is one more input, which
 * the source ignores and the lowered program returns. So they are graded just as a lowering is.
 *
 * @param isFormula whether only its exact reading has a meaning
 */
public record Reference(String name, ModuleOp module, boolean isFormula) {
  /** What it does to one element; a {@link UsageException} if it is not elementwise. */
  public ScalarFunction function() {
    ScalarFunction function = elementwise(module);
    if (function.arguments().isEmpty() || function.results().isEmpty()) {
      throw new UsageException(name + " must have an argument and a result");
    }
    return function;
  }

  private ScalarFunction elementwise(ModuleOp program) {
    try {
      return ScalarFunction.of(program, program.entry());
    } catch (ScalarFunction.NotElementwiseException e) {
      throw new UsageException(
          "a back end's source must be elementwise, and " + name + " is not: " + e.getMessage());
    }
  }

  CheckOptions options(CheckOptions given) {
    return isFormula ? given.with(given.budget().withoutExcuse()) : given;
  }

  /** Before there are figures. The label stands where the name of a lowering would. */
  Result result(String label) {
    String type = function().arguments().get(0).shortName();
    return new Result(name, type, label, Verdict.UNDECIDED, null, null);
  }

  Trial trial(int output, Problem problem, CheckOptions options) {
    return new Trial(function().only(output, output + 1), problem, options, null, List.of());
  }

  /** For one result. Its inputs are the arguments, and then all the results that were given. */
  Problem problem(int output, CheckOptions options) {
    FuncOp entry = module.entry();
    Location at = entry.location();
    List<Value> given =
        function().results().stream().map(type -> new Value("", ShapedType.scalar(type))).toList();
    List<Value> arguments =
        Stream.concat(entry.body().arguments().stream(), given.stream()).toList();
    Map<String, FuncOp> functions = new LinkedHashMap<>(module.functions());
    functions.put(
        entry.name(), function(entry.name(), new Region(arguments, entry.body().ops()), at));
    List<Value> scalars =
        Stream.concat(
                function().arguments().stream().map(type -> new Value("", ShapedType.scalar(type))),
                given.stream())
            .toList();
    Op end = new Op("func.return", given, List.of(), Map.of(), List.of(), at);
    ModuleOp echo = ModuleOp.of(function("main", new Region(scalars, List.of(end)), at));
    return Refinement.of(
        elementwise(module.with(functions).enteredAt(entry)).only(output, output + 1),
        elementwise(echo).only(output, output + 1),
        options,
        function().kernel().inputCount());
  }

  private static FuncOp function(String name, Region body, Location at) {
    Type.Signature type =
        new Type.Signature(Value.types(body.arguments()), Value.types(body.results()));
    return new FuncOp(name, type, Map.of(), body, at);
  }
}
