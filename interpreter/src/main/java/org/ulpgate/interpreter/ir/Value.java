package org.ulpgate.interpreter.ir;

import java.util.ArrayList;
import java.util.List;

/** An SSA value, equal only to itself. */
public final class Value {
  private final String name;
  private Type type;
  private String hint = "";

  /** A value named as in its source without the percent sign, or with an empty name. */
  public Value(String name, Type type) {
    this.name = name;
    this.type = type;
  }

  public String name() {
    return name;
  }

  /** What a printer should call a value without a name, if anything but a number. */
  public String hint() {
    return hint;
  }

  public void suggest(String word) {
    hint = word;
  }

  public Type type() {
    return type;
  }

  /** For the parser: a result of an op whose syntax is unknown gets its type from its first use. */
  public void settle(Type used) {
    if (type instanceof Type.Opaque && type.equals(Type.Opaque.UNKNOWN)) {
      type = used;
    }
  }

  public static List<Type> types(List<Value> values) {
    List<Type> types = new ArrayList<>(values.size());
    for (Value value : values) {
      types.add(value.type);
    }
    return types;
  }

  @Override
  public String toString() {
    return "%" + name;
  }
}
