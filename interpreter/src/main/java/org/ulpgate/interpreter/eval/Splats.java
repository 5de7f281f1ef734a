package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.ulpgate.interpreter.dialect.Conditions;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;

/** Applies elementwise ops to splats at once, with one kernel for each op. */
final class Splats {
  private record Compiled(Kernel kernel, Kernel hazards, List<Element> results) {}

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
      Expr hazard = Conditions.NEVER;
      for (Element result : results) {
        hazard = Conditions.or(hazard, Conditions.or(result.poison(), result.undefined()));
      }
      List<Expr> parts = Element.flatten(inputs);
      code =
          new Compiled(
              Kernel.of(parts, Element.flatten(results)),
              Kernel.of(parts, List.of(hazard)),
              results);
      compiled.put(op, code);
    }
    long[] bits = bits(operands);
    if (code.hazards.evaluate(bits)[0] != 0) {
      return List.of();
    }
    long[] outputs = code.kernel.evaluate(bits);
    List<Tensor> results = new ArrayList<>();
    int next = 0;
    for (Element result : code.results) {
      Tensor scalar = Tensor.allocate(result.type(), Shape.SCALAR);
      next = scalar.set(0, outputs, next);
      results.add(scalar.reshaped(shape));
    }
    return results;
  }

  /** The parts of the first elements of some tensors, in turn. */
  static long[] bits(List<Tensor> tensors) {
    long[] bits = new long[2 * tensors.size()];
    int count = 0;
    for (Tensor tensor : tensors) {
      count = tensor.get(0, bits, count);
    }
    return Arrays.copyOf(bits, count);
  }
}
