package org.ulpgate.interpreter.dialect;

import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;

/** The element types that an op takes. */
public enum Domain {
  ANY("any"),
  BITS("boolean or integer"),
  INTEGER("integer"),
  SIGNLESS("signless integer or index"),
  FIXED_WIDTH("signless integer"),
  FIXED_WIDTH_OR_FLOAT("signless integer or float"),
  NUMBER("integer, float or complex"),
  SIGNED_NUMBER("signed integer, float or complex"),
  FLOAT("float"),
  WIDE_FLOAT("f32 or f64"),
  FLOAT_OR_COMPLEX("float or complex"),
  COMPLEX("complex");

  private final String description;

  Domain(String description) {
    this.description = description;
  }

  public boolean contains(ElementType type) {
    return switch (this) {
      case ANY -> true;
      case BITS -> type.isBool() || type.isInteger();
      case INTEGER -> type.isInteger();
      case SIGNLESS -> FIXED_WIDTH.contains(type) || type.equals(ElementType.INDEX);
      case FIXED_WIDTH -> type.isBool() || type.kind() == ElementType.Kind.SIGNLESS;
      case FIXED_WIDTH_OR_FLOAT -> FIXED_WIDTH.contains(type) || type.isFloat();
      case NUMBER -> !type.isBool();
      case SIGNED_NUMBER -> !type.isUnsigned();
      case FLOAT -> type.isFloat();
      case WIDE_FLOAT -> type.isFloat() && type.width() >= Float.SIZE;
      case FLOAT_OR_COMPLEX -> type.isFloat() || type.isComplex();
      case COMPLEX -> type.isComplex();
    };
  }

  public void require(Op op, ElementType type) {
    op.require(contains(type), "takes ", description, " elements, not ", type);
  }

  @Override
  public String toString() {
    return description;
  }
}
