package org.ulpgate.interpreter.ir;

import java.util.List;
import java.util.StringJoiner;

/** The type of a value. Each prints as MLIR spells it. */
public sealed interface Type permits ShapedType, Type.Tuple, Type.Signature, Type.Opaque {
  /** Whether a value at run time could have both types. */
  default boolean isCompatibleWith(Type other) {
    return equals(other);
  }

  /** Whether ulpgate can hold values of this type. */
  default boolean isSupported() {
    return true;
  }

  static boolean areCompatible(List<? extends Type> these, List<? extends Type> those) {
    boolean compatible = these.size() == those.size();
    for (int i = 0; compatible && i < these.size(); i++) {
      compatible = these.get(i).isCompatibleWith(those.get(i));
    }
    return compatible;
  }

  /** Anything printable, with commas between. */
  static String join(List<?> items) {
    StringJoiner text = new StringJoiner(", ");
    for (Object item : items) {
      text.add(item.toString());
    }
    return text.toString();
  }

  /** A fixed sequence of values. */
  record Tuple(List<Type> members) implements Type {
    @Override
    public boolean isCompatibleWith(Type other) {
      return other instanceof Tuple that && areCompatible(members, that.members);
    }

    @Override
    public boolean isSupported() {
      return members.stream().allMatch(Type::isSupported);
    }

    @Override
    public String toString() {
      return "tuple<" + join(members) + ">";
    }
  }

  /** The type of a function or an op. */
  record Signature(List<Type> inputs, List<Type> results) implements Type {
    @Override
    public boolean isSupported() {
      return false;
    }

    @Override
    public String toString() {
      boolean bare = results.size() == 1 && !(results.get(0) instanceof Signature);
      return "(" + join(inputs) + ") -> " + (bare ? join(results) : "(" + join(results) + ")");
    }
  }

  /** Any other type, kept as text. */
  record Opaque(String text) implements Type {
    /** The type of a result of an op whose syntax is unknown, while no use has told it. */
    public static final Type UNKNOWN = new Opaque("!ulpgate.unknown");

    public static final Type WITNESS = new Opaque("!shape.witness");
    public static final Type SHAPE = new Opaque("!shape.shape");

    /** A token only orders effects, so it runs as a tuple of nothing. */
    public static final Type TOKEN = new Opaque("!stablehlo.token");

    @Override
    public boolean isSupported() {
      return equals(WITNESS) || equals(SHAPE) || equals(TOKEN);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
