package org.ulpgate.interpreter.lowering.fold;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;

/** Reads and builds {@code arith.constant}. */
public final class Constants {
  private static final String NAME = "arith.constant";
  private static final String VALUE = "value";

  private Constants() {}

  /** The elements that an op gives, if it is a constant that spells them out. */
  public static @Nullable Tensor of(@Nullable Op op) {
    Attribute value = op != null && op.name().equals(NAME) ? op.attributes().get(VALUE) : null;
    if (value instanceof Attribute.Dense dense) {
      return dense.value();
    }
    return value instanceof Attribute.Scalar scalar ? scalar.value() : null;
  }

  /** The op that gives a value its elements; a single one stands for all. */
  public static Op defining(Value value, Tensor elements, Location location) {
    ShapedType type = (ShapedType) value.type();
    Tensor shaped = elements.reshaped(type.shape());
    Attribute attribute =
        type.container() == ShapedType.Container.NONE
            ? new Attribute.Scalar(shaped)
            : new Attribute.Dense(type, shaped);
    return new Op(NAME, List.of(), List.of(value), Map.of(VALUE, attribute), List.of(), location);
  }
}
