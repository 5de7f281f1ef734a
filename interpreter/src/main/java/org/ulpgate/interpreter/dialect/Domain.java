package org.ulpgate.interpreter.dialect;

import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;

/** The element types that an op takes. */
public enum Domain {
  ANY("any"),
  BITS("boolean or integer"),
  INTEGER("integer"),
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
}
