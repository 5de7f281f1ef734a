package org.ulpgate.interpreter.exact;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.oracle.Real;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * A value of the exact reading: a bit pattern, a real number that may need rounding, or unknown.
 */
public final class ExactValue {
  private final ScalarType type;
  private final boolean hasBits;
  private final long bits;
  private final @Nullable Real real;
  private @Nullable Enclosure enclosure;

  private ExactValue(ScalarType type, boolean hasBits, long bits, @Nullable Real real) {
    this.type = type;
    this.hasBits = hasBits;
    this.bits = bits;
    this.real = real;
  }

  public static ExactValue of(ScalarType type, long bits) {
    return new ExactValue(type, true, bits, null);
  }

  static ExactValue of(ScalarType type, OptionalLong bits) {
    return new ExactValue(type, bits.isPresent(), bits.orElse(0), null);
  }

  static ExactValue of(ScalarType type, Real real) {
    return new ExactValue(type, false, 0, real);
  }

  static ExactValue unknown(ScalarType type) {
    return of(type, OptionalLong.empty());
  }

  public ScalarType type() {
    return type;
  }

  boolean hasBits() {
    return hasBits;
  }

  long bits() {
    return bits;
  }

  Real real(Tier tier) {
    return real != null
        ? real
        : hasBits ? Real.of(tier, type.format().decode(bits)) : Real.unknown(tier);
  }

  /** What is known of a float. */
  public Enclosure enclosure() {
    if (enclosure == null) {
      enclosure =
          real != null
              ? real.enclosure()
              : hasBits ? Enclosure.exactly(type.format().decode(bits)) : Enclosure.UNKNOWN;
    }
    return enclosure;
  }

  /** The correctly rounded bit pattern, if it is known. */
  public OptionalLong round() {
    if (hasBits) {
      return OptionalLong.of(bits);
    }
    return real == null ? OptionalLong.empty() : enclosure().round(type.format());
  }
}
