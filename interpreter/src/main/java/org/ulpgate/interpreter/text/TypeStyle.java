package org.ulpgate.interpreter.text;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Type;

/** The ways in which a pretty op states its types. Each also reads {@code (a, b) -> c}. */
public enum TypeStyle {
  /** {@code : (a, b) -> c}. */
  FUNCTIONAL,
  /** {@code : a} where all are the same. */
  SAME,
  /** {@code : condition, a}. */
  SELECT,
  /** {@code : a, b -> c}. */
  ARROW,
  /** {@code : a to b}. */
  CAST,
  /** {@code : result}. */
  RESULT,
  /** Read like RESULT, but printed in full, since the result need not tell the operands. */
  COMPLEX,
  /** {@code : a, b} for the operands of an op without results. */
  OPERANDS,
  /** {@code : a} for all operands of an op without results. */
  OPERAND,
  /** {@code : a, b} for the operands and for the results. */
  PAIRWISE,
  /** {@code : a, b} for the operands; the result is a witness. */
  WITNESS,
  /** Nothing: the result has the type of the attribute {@code value}. */
  VALUE;

  static TypeStyle named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  public void parse(OpReader reader) {
    Cursor in = reader.in();
    if (this == VALUE) {
      reader.results(List.of(reader.typeOfValue()));
      return;
    }
    if ((this == OPERANDS || this == PAIRWISE) && reader.operandCount() == 0) {
      return;
    }
    in.expect(":");
    if (in.peek() == '(') {
      reader.signature(reader.types().signature());
      return;
    }
    List<Type> listed = reader.types().types();
    Type last = listed.get(listed.size() - 1);
    if (in.accept("->") || in.accept("to")) {
      reader.signature(new Type.Signature(listed, reader.types().results()));
      return;
    }
    List<Type> repeated = Collections.nCopies(reader.operandCount(), last);
    switch (this) {
      case OPERANDS -> reader.signature(new Type.Signature(listed, List.of()));
      case OPERAND -> reader.signature(new Type.Signature(repeated, List.of()));
      case PAIRWISE -> reader.signature(new Type.Signature(listed, listed));
      case WITNESS -> reader.signature(new Type.Signature(listed, List.of(Type.Opaque.WITNESS)));
      case SELECT ->
          reader.signature(new Type.Signature(List.of(listed.get(0), last, last), List.of(last)));
      case RESULT, COMPLEX -> reader.results(List.of(last));
      default -> reader.signature(new Type.Signature(repeated, List.of(last)));
    }
  }

  /** Null if this style cannot state the types. */
  @Nullable String print(Type.Signature type) {
    List<Type> inputs = type.inputs();
    String listed = ": " + Type.join(inputs);
    String results = Type.join(type.results());
    return switch (this) {
      case FUNCTIONAL, COMPLEX -> ": " + type;
      case SAME -> allAre(inputs, type.results().get(0)) ? ": " + results : ": " + type;
      case SELECT ->
          allAre(inputs.subList(1, 3), type.results().get(0))
              ? ": " + inputs.get(0) + ", " + results
              : ": " + type;
      case ARROW -> listed + " -> " + results;
      case CAST -> listed + " to " + results;
      case RESULT -> ": " + results;
      case OPERANDS, WITNESS -> inputs.isEmpty() ? "" : listed;
      case OPERAND -> allAre(inputs, inputs.get(0)) ? ": " + inputs.get(0) : null;
      case PAIRWISE -> !inputs.isEmpty() && inputs.equals(type.results()) ? listed : null;
      case VALUE -> "";
    };
  }

  private static boolean allAre(List<Type> types, Type type) {
    return Collections.frequency(types, type) == types.size();
  }
}
