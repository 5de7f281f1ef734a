package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;

/** Applies elementwise ops to splats and small tensors at once, with one kernel for each op. */
final class Splats {
  private record Compiled(Kernel kernel, @Nullable Kernel hazards, List<ElementType> results) {}

  private final IdentityHashMap<Op, Compiled> compiled = new IdentityHashMap<>();

  /** The results, or none if one of them is poison or undefined. */
  List<Tensor> map(Op op, Elementwise formula, List<Tensor> operands, Shape shape) {
    Compiled code = compiled.get(op);
    if (code == null) {
      List<Element> inputs = new ArrayList<>();
      for (Tensor operand : operands) {
        inputs.add(Element.input(operand.element()));
      }
      List<Element> results = formula.apply(op, inputs);
      List<ElementType> types = new ArrayList<>(results.size());
      Expr hazard = Conditions.NEVER;
      for (Element result : results) {
        types.add(result.type());
        hazard = Conditions.or(hazard, Conditions.or(result.poison(), result.undefined()));
      }
      List<Expr> parts = Element.flatten(inputs);
      code =
          new Compiled(
              Kernel.of(parts, Element.flatten(results)),
              Conditions.isNever(hazard) ? null : Kernel.of(parts, List.of(hazard)),
              types);
      compiled.put(op, code);
    }
    Shape stored = Shape.SCALAR;
    for (Tensor operand : operands) {
      stored = operand.isSplat() ? stored : shape;
    }
    List<Tensor> results = new ArrayList<>(code.results.size());
    for (ElementType type : code.results) {
      results.add(Tensor.allocate(type, stored).reshaped(shape));
    }
    long[] bits = new long[code.kernel.inputCount()];
    for (int position = 0; position < stored.count(); position++) {
      Tensor.gather(operands, position, bits, 0);
      if (code.hazards != null && code.hazards.evaluate(bits)[0] != 0) {
        return List.of();
      }
      Tensor.scatter(code.kernel.evaluate(bits), results, position);
    }
    return results;
  }
}
