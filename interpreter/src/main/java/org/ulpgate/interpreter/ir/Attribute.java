package org.ulpgate.interpreter.ir;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** A constant attached to an op. Each prints as MLIR spells it. */
public sealed interface Attribute {
  static Attribute integer(long value) {
    return new Scalar(Tensor.scalar(ElementType.I64, value));
  }

  static Attribute integers(long... values) {
    return new Array(Tensor.of(ElementType.I64, Shape.of(values.length), values));
  }

  /** A case of a dialect's enum, such as {@code #stablehlo<comparison_direction LT>}. */
  static Attribute enumCase(String dialect, String enumeration, String keyword) {
    return new Opaque("#" + dialect + "<" + enumeration + " " + keyword + ">");
  }

  /** A boolean, integer, float or complex number. */
  record Scalar(Tensor value) implements Attribute {
    @Override
    public String toString() {
      ElementType type = value.element();
      String text = Literals.element(value, 0);
      if (type.isComplex()) {
        String parts = text.substring(1, text.length() - 1);
        return "#complex.number<:" + type.part() + " " + parts + "> : " + type;
      }
      return type.isBool() ? text : text + " : " + type;
    }
  }

  /** The elements of a tensor or vector. */
  record Dense(ShapedType type, Tensor value) implements Attribute {
    private static final int MAX_LISTED = 100;

    @Override
    public String toString() {
      // Versions of MLIR disagree on how a blob packs booleans.
      boolean listed = value.isSplat() || value.count() <= MAX_LISTED || type.element().isBool();
      String elements = listed ? Literals.elements(value) : Literals.blob(value);
      // Unlike concatenation, a join copies a large blob only once.
      return String.join("", "dense<", elements, "> : " + type);
    }
  }

  /** {@code array<i64: 1, 2>} and the like. */
  record Array(Tensor value) implements Attribute {
    @Override
    public String toString() {
      StringBuilder text = new StringBuilder("array<" + value.element());
      for (int i = 0; i < value.count(); i++) {
        text.append(i == 0 ? ": " : ", ").append(Literals.element(value, i));
      }
      return text.append('>').toString();
    }
  }

  /** A string. */
  record Text(String value) implements Attribute {
    @Override
    public String toString() {
      return Literals.quoted(value);
    }
  }

  /** A reference to a function. */
  record Symbol(String name) implements Attribute {
    @Override
    public String toString() {
      return "@" + Literals.name(name);
    }
  }

  /** A list of any attributes. */
  record Sequence(List<Attribute> items) implements Attribute {
    @Override
    public String toString() {
      return "[" + Type.join(items) + "]";
    }
  }

  /** Attributes by name, in sorted order. */
  record Dictionary(Map<String, Attribute> entries) implements Attribute {
    public Dictionary {
      entries = Collections.unmodifiableMap(new TreeMap<>(entries));
    }

    @Override
    public String toString() {
      StringJoiner text = new StringJoiner(", ", "{", "}");
      for (Map.Entry<String, Attribute> entry : entries.entrySet()) {
        text.add(Literals.name(entry.getKey()) + " = " + entry.getValue());
      }
      return text.toString();
    }
  }

  /** A type used as an attribute. */
  record OfType(Type type) implements Attribute {
    @Override
    public String toString() {
      return type.toString();
    }
  }

  /** Any other attribute, kept as text. */
  record Opaque(String text) implements Attribute {
    @Override
    public String toString() {
      return text;
    }
  }
}
