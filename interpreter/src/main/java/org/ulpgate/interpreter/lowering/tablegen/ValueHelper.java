package org.ulpgate.interpreter.lowering.tablegen;

import java.util.Optional;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.kernel.ScalarType;

/** What a result may apply besides ops. All but the first are C++ upstream. */
enum ValueHelper {
  REPLACE_WITH_VALUE(1),
  CONSTANT_LIKE(1),
  /** Converts an integer to twice its width. */
  UPCAST(1),
  TO_UNSIGNED(1),
  /** The width of the first argument's elements, as a constant like the second. */
  WIDTH_LIKE(2);

  final int arity;

  ValueHelper(int arity) {
    this.arity = arity;
  }

  static Optional<ValueHelper> of(Dag dag) {
    String name = Helpers.withoutDialect(dag.name());
    return Optional.ofNullable(
        switch (name) {
          case "replaceWithValue" -> REPLACE_WITH_VALUE;
          case "ConvertOpUpcast" -> UPCAST;
          case "ConvertToUnsigned" -> TO_UNSIGNED;
          case "GetShiftAmountConstant" -> WIDTH_LIKE;
          default -> name.startsWith("ConstantLike") && !name.endsWith("Op") ? CONSTANT_LIKE : null;
        });
  }

  /** The type that one of the two conversions gives. */
  ElementType converted(Dag dag, ElementType from) {
    if (!from.isInteger()) {
      throw dag.error(dag.name() + " takes integers, not " + from);
    }
    if (this == TO_UNSIGNED) {
      return new ElementType(ElementType.Kind.UNSIGNED, from.scalar());
    }
    if (2 * from.width() > Long.SIZE) {
      throw new UnsupportedException(
          dag.location(), "an integer twice as wide as " + from + " is not supported");
    }
    return new ElementType(from.kind(), ScalarType.integer(2 * from.width()));
  }
}
