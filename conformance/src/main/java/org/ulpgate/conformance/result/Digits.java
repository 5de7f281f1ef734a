package org.ulpgate.conformance.result;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.OptionalLong;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.precise.Enclosure;

/** Spells a value of the exact reading, to a few more digits than its type holds. */
public final class Digits {
  /** Beyond this power of two, digits tell a reader nothing. */
  private static final int MAX_SHOWN_EXPONENT = 4000;

  private Digits() {}

  /** An integer counts as signed, and what the oracle cannot tell is a question mark. */
  public static String of(ExactValue value) {
    OptionalLong bits = value.round();
    if (!value.type().isFloat()) {
      return bits.isEmpty()
          ? "?"
          : new Value(value.type(), false, List.of(bits.getAsLong())).decimal();
    }
    Enclosure known = value.enclosure();
    if (known.isExact()
        && (known.head() == 0 || !Double.isFinite(known.head()))
        && known.below() == 0) {
      return Decimals.shortest(known.head());
    }
    double middle = known.below() / 2 + known.above() / 2;
    double rough = known.head() + middle;
    boolean vague = !(known.above() - known.below() < Math.abs(rough) * 0x1p-20);
    if (vague || Math.abs(known.scale()) > MAX_SHOWN_EXPONENT) {
      if (bits.isEmpty()) {
        return Math.max(-known.lower(), known.upper()) < 0x1p-150 ? "~0" : "?";
      }
      double rounded = value.type().format().decode(bits.getAsLong());
      return (rough < 0 ? "-" : "") + (rounded == 0 ? "tiny" : "huge");
    }
    MathContext digits = new MathContext(value.type().format().precision() * 3 / 10 + 3);
    BigDecimal scale = BigDecimal.valueOf(2).pow(known.scale(), MathContext.DECIMAL128);
    return Decimals.text(
        new BigDecimal(known.head()).add(new BigDecimal(middle)).multiply(scale, digits));
  }
}
