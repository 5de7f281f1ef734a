package org.ulpgate.interpreter.ir;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * The type of one element.
 *
 * @param scalar the type of the value, or of each part of a complex one
 */
public record ElementType(Kind kind, ScalarType scalar) {
  public static final ElementType BOOL = integer(1);
  public static final ElementType I32 = integer(32);
  public static final ElementType I64 = integer(64);
  public static final ElementType INDEX = new ElementType(Kind.INDEX, ScalarType.I64);
  public static final ElementType F32 = of(FloatFormat.F32);
  public static final ElementType F64 = of(FloatFormat.F64);

  /** The families of element types. StableHLO reads a signless integer as signed. */
  public enum Kind {
    BOOL,
    SIGNLESS,
    SIGNED,
    UNSIGNED,
    INDEX,
    FLOAT,
    COMPLEX
  }

  public static ElementType of(FloatFormat format) {
    return new ElementType(Kind.FLOAT, ScalarType.of(format));
  }

  public static ElementType integer(int width) {
    return new ElementType(width == 1 ? Kind.BOOL : Kind.SIGNLESS, ScalarType.integer(width));
  }

  /** The type that MLIR spells this way; also {@code c64} and {@code c128}. */
  public static Optional<ElementType> named(String name) {
    return switch (name) {
      case "index" -> Optional.of(INDEX);
      case "c64", "complex<f32>" -> Optional.of(F32.complex());
      case "c128", "complex<f64>" -> Optional.of(F64.complex());
      case "complex<f16>" -> Optional.of(of(FloatFormat.F16).complex());
      case "complex<bf16>" -> Optional.of(of(FloatFormat.BF16).complex());
      default -> {
        Optional<FloatFormat> format = FloatFormat.named(name);
        yield format.isPresent() ? Optional.of(of(format.get())) : integerNamed(name);
      }
    };
  }

  private static Optional<ElementType> integerNamed(String name) {
    int width = 0;
    for (int i = name.indexOf('i') + 1; i < name.length() && width <= Long.SIZE; i++) {
      width = 10 * width + name.charAt(i) - '0';
    }
    if (width < 1 || width > Long.SIZE) {
      return Optional.empty();
    }
    ElementType type =
        switch (name.charAt(0)) {
          case 'u' -> new ElementType(Kind.UNSIGNED, ScalarType.integer(width));
          case 's' -> new ElementType(Kind.SIGNED, ScalarType.integer(width));
          default -> integer(width);
        };
    return type.toString().equals(name) ? Optional.of(type) : Optional.empty();
  }

  public boolean isBool() {
    return kind == Kind.BOOL;
  }

  public boolean isFloat() {
    return kind == Kind.FLOAT;
  }

  public boolean isComplex() {
    return kind == Kind.COMPLEX;
  }

  /** Whether it is an integer type other than i1. */
  public boolean isInteger() {
    return !scalar.isFloat() && !isBool();
  }

  /** Whether it is i1 or an unsigned integer type. */
  public boolean isUnsigned() {
    return kind == Kind.UNSIGNED || isBool();
  }

  public FloatFormat format() {
    return scalar.format();
  }

  /** The number of scalars in an element: two if it is complex. */
  public int partCount() {
    return isComplex() ? 2 : 1;
  }

  /** The type of a complex type's parts; any other type is its own. */
  public ElementType part() {
    return isComplex() ? new ElementType(Kind.FLOAT, scalar) : this;
  }

  public ElementType complex() {
    return new ElementType(Kind.COMPLEX, scalar);
  }

  public int width() {
    return partCount() * scalar.width();
  }

  /** The whole bytes that one part takes in a file. */
  public int partBytes() {
    return (scalar.width() + 7) / 8;
  }

  /** The spelling on the command line, where complex types are {@code c64} and {@code c128}. */
  public String shortName() {
    return isComplex() && scalar.width() >= 32 ? "c" + width() : toString();
  }

  // A record's own equals and hashCode are linked at run time, which slows every start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ElementType that && kind == that.kind && scalar == that.scalar;
  }

  @Override
  public int hashCode() {
    return 31 * kind.ordinal() + scalar.width();
  }

  @Override
  public String toString() {
    return switch (kind) {
      case BOOL, SIGNLESS, FLOAT -> scalar.toString();
      case SIGNED -> "s" + scalar;
      case UNSIGNED -> "u" + scalar;
      case INDEX -> "index";
      case COMPLEX -> "complex<" + scalar + ">";
    };
  }
}
