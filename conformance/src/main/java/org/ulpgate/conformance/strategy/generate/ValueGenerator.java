package org.ulpgate.conformance.strategy.generate;

import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Draws bit patterns of one type. Uniform bits would almost never give a number near 1, let alone
 * just under it, so the draw is a mix of kinds that between them reach every pattern.
 */
public final class ValueGenerator {
  private final ScalarType type;
  private final Range all;
  private final long[] specials;

  public ValueGenerator(ScalarType type) {
    this.type = type;
    this.all = Range.all(type);
    this.specials = SpecialValues.of(type);
  }

  public ScalarType type() {
    return type;
  }

  public long draw(Choices choices) {
    return type.isFloat() ? drawFloat(type.format(), choices) : drawInteger(choices);
  }

  /** One of the special values, the most telling first. */
  long special(int index) {
    return specials[index % specials.length];
  }

  /** A value of a size from -1, the least, through 0, about one, to 1, the greatest. */
  long ofSize(double size, boolean negative, Choices choices) {
    if (!type.isFloat()) {
      long top = 1L << (int) (Math.max(0, size) * Math.max(0, type.width() - 2));
      long magnitude = top | choices.upTo(top - 1);
      return (negative ? -magnitude : magnitude) & type.mask();
    }
    FloatFormat format = type.format();
    int exponent =
        (int) (size * (size < 0 ? 1 - format.minExponent() : Math.getExponent(format.maxFinite())));
    double magnitude =
        Math.abs(format.decode(sized(choices, exponent, exponent, format.fractionBits())));
    return format.encode(negative ? -magnitude : magnitude);
  }

  /** A value of no great or small size. */
  long drawModerate(Choices choices) {
    return type.isFloat()
        ? sized(choices, -3, 3, type.format().fractionBits())
        : choices.between(-8, 64) & type.mask();
  }

  private long drawFloat(FloatFormat format, Choices choices) {
    return switch (choices.below(12)) {
      case 0 -> format.encode(choices.between(-40, 40) / (double) (1 << choices.below(3)));
      case 1 -> specials[choices.below(specials.length)];
      case 2 -> sized(choices, -4, 10, choices.below(format.fractionBits() + 1));
      case 3, 4 -> sized(choices, -3, 3, format.fractionBits());
      case 5 -> sized(choices, -10, 10, format.fractionBits());
      case 6 ->
          sized(choices, -format.precision() - 8, format.precision() + 8, format.fractionBits());
      case 7 -> near(format.encode(choices.flip() ? -1 : 1), choices);
      case 8 -> near(format.encode(choices.between(-40, 40) / 2.0), choices);
      case 9 -> near(specials[choices.below(specials.length)], choices);
      default -> choices.upTo(type.mask());
    };
  }

  /** A number with an exponent in a range and so many bits after its point. */
  private long sized(Choices choices, int lowest, int highest, int bits) {
    int exponent = choices.between(lowest, highest);
    long significand = (1L << bits) | choices.upTo((1L << bits) - 1);
    double magnitude = Math.scalb((double) significand, exponent - bits);
    return type.format().encode(choices.flip() ? -magnitude : magnitude);
  }

  private long drawInteger(Choices choices) {
    long value =
        switch (choices.below(6)) {
          case 0 -> choices.between(-8, 64);
          case 1 -> specials[choices.below(specials.length)];
          case 2 -> choices.offset(type.width() - 1);
          case 3 -> choices.offset(type.width() - 1) << choices.below(type.width());
          case 4 -> specials[choices.below(specials.length)] + choices.offset(type.width() / 2);
          default -> choices.upTo(type.mask());
        };
    return value & type.mask();
  }

  /** A pattern some steps away, at any scale from one step to a few binades. */
  public long near(long bits, Choices choices) {
    int reach = type.isFloat() ? type.format().fractionBits() + 2 : type.width() - 1;
    return moved(bits, choices.offset(reach));
  }

  /** The pattern so many steps up the type's order, stopping at its ends. */
  public long moved(long bits, long steps) {
    long from = type.ordinal(bits);
    long to = from + steps;
    boolean wrapped = ((from ^ to) & (steps ^ to)) < 0;
    return wrapped || to < all.low() || to > all.high() ? bits : type.fromOrdinal(to);
  }

  /** A float of about the size of another, or of its inverse, or that completes it to length 1. */
  public long relatedTo(double other, Choices choices) {
    double value =
        switch (choices.below(4)) {
          case 0 -> other;
          case 1 ->
              other * type.format().decode(sized(choices, -2, 1, type.format().fractionBits()));
          case 2 -> 1 / other;
          default -> Math.sqrt(Math.abs((1 - other) * (1 + other)));
        };
    long bits = type.format().encode(choices.flip() ? -value : value);
    return choices.flip() ? near(bits, choices) : bits;
  }
}
