package org.ulpgate.interpreter.dialect.arith;

import java.util.Collections;
import java.util.List;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;

/** How the types of an op's operands and results relate, and so which its pretty form lists. */
public enum Form {
  /** {@code : t} for operands and result. */
  SAME,
  /** {@code %x to [%low, %high] : t}. */
  CLAMP,
  /** {@code : t} for the operands and two results. */
  TWO_RESULTS,
  /** {@code : t, i1} for the two results. */
  CARRY,
  /** {@code : t} for the operands; the result is of i1. */
  TEST,
  /** {@code : complex<t>} for the operand; the result is a t. */
  PART,
  /** {@code : complex<t>} for the result; the operands are of t. */
  WHOLE,
  /** {@code : t, n} for the operands; the result is a t. */
  POWER,
  /** {@code : t}, or {@code : condition, t} unless the condition is one i1. */
  SELECT,
  /** {@code : a, b to c} for the operands and the result. */
  CAST;

  private static final Type BOOL = ShapedType.scalar(ElementType.BOOL);

  /** Whether the operands' element types may differ, so that the recipe must vouch for them. */
  boolean mixesTypes() {
    return this == POWER || this == SELECT || this == CAST;
  }

  /** The types of an op from those that it lists; a cast's result is listed last. */
  Type.Signature signature(List<Type> listed, int operands) {
    Type first = listed.get(0);
    Type last = listed.get(listed.size() - 1);
    List<Type> inputs =
        switch (this) {
          case WHOLE -> Collections.nCopies(operands, part(first));
          case POWER -> listed;
          case SELECT -> List.of(listed.size() > 1 ? first : BOOL, last, last);
          case CAST -> listed.subList(0, listed.size() - 1);
          default -> Collections.nCopies(operands, first);
        };
    List<Type> results =
        switch (this) {
          case TWO_RESULTS -> List.of(first, first);
          case CARRY -> listed;
          case TEST -> List.of(truths(first));
          case PART -> List.of(part(first));
          case POWER -> List.of(first);
          default -> List.of(last);
        };
    return new Type.Signature(inputs, results);
  }

  /** The reverse of {@link #signature}, as text. */
  String print(Type.Signature type) {
    Type first = type.inputs().get(0);
    Type result = type.results().get(0);
    return switch (this) {
      case CARRY, WHOLE -> Type.join(type.results());
      case POWER -> Type.join(type.inputs());
      case SELECT -> (first.equals(BOOL) ? "" : first + ", ") + result;
      case CAST -> Type.join(type.inputs()) + " to " + result;
      default -> first.toString();
    };
  }

  private static Type truths(Type type) {
    if (type instanceof ShapedType shaped) {
      return shaped.with(ElementType.BOOL);
    }
    return type.toString().contains("<") ? Type.Opaque.UNKNOWN : BOOL;
  }

  private static Type part(Type type) {
    return type instanceof ShapedType shaped
        ? shaped.with(shaped.element().part())
        : Type.Opaque.UNKNOWN;
  }
}
