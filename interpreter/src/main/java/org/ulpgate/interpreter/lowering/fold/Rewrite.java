package org.ulpgate.interpreter.lowering.fold;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.Kernel;

/**
 * What a rule makes of an op, whatever the values of the constants that it matched.
 *
 * @param matched those constants
 * @param computed the new constants
 * @param kernel from an element of each matched constant to whether the rule applies, and then to
 *     an element of each new one
 * @param ops the other new ops
 * @param result replaces the result of the original
 */
public record Rewrite(
    Op original,
    List<Value> matched,
    List<Value> computed,
    Kernel kernel,
    List<Op> ops,
    Value result) {

  /** Why the replacement cannot take the original's place in any program, if so. */
  public Optional<String> typeError() {
    for (Value constant : computed) {
      if (!((ShapedType) constant.type()).shape().isStatic()) {
        return Optional.of("builds a constant of " + constant.type() + ", which has no shape");
      }
    }
    Type due = original.resultType();
    return result.type().equals(due)
        ? Optional.empty()
        : Optional.of("gives " + result.type() + " where " + due + " is expected");
  }

  /** All the new ops, unless the rule does not apply to these values of the matched constants. */
  Optional<List<Op>> at(List<Tensor> constants) {
    Shape shape = Shape.SCALAR;
    for (Tensor constant : constants) {
      shape = constant.isSplat() ? shape : constant.shape();
    }
    List<Tensor> results = new ArrayList<>();
    for (Value constant : computed) {
      results.add(Tensor.allocate(((ShapedType) constant.type()).element(), shape));
    }
    long[] inputs = new long[constants.size()];
    for (int position = 0; position < shape.count(); position++) {
      for (int i = 0; i < inputs.length; i++) {
        inputs[i] = constants.get(i).bits(0, position);
      }
      long[] outputs = kernel.evaluate(inputs);
      if (outputs[0] == 0) {
        return Optional.empty();
      }
      for (int i = 0; i < results.size(); i++) {
        results.get(i).set(position, outputs, 1 + i);
      }
    }
    List<Op> all = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      all.add(Constants.defining(computed.get(i), results.get(i).compacted(), original.location()));
    }
    all.addAll(ops);
    return Optional.of(all);
  }
}
