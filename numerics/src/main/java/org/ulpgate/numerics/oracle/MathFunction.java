package org.ulpgate.numerics.oracle;

import java.util.Arrays;
import java.util.OptionalLong;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Tier;

/** A real-valued function that the oracle can enclose at any tier, and so round correctly. */
public interface MathFunction {
  String label();

  int arity();

  /** The exact value, as far as the arguments' tier can tell it. */
  Real apply(Real... args);

  /** The Taylor series of the function of these series; unknown where it has none. */
  Jet apply(Jet... args);

  /**
   * The correctly rounded bit pattern, from the cheapest tier that decides it.
   *
   * @throws ArithmeticException if no tier does
   */
  default long round(FloatFormat format, double... args) {

    Tier tier = format == FloatFormat.F64 ? Tier.DOUBLE_DOUBLE : Tier.DOUBLE;
    while (true) {
      OptionalLong bits = apply(Real.allOf(tier, args)).enclosure().round(format);
      if (bits.isPresent()) {
        return bits.getAsLong();
      }
      Tier[] tiers = Tier.values();
      if (tier.ordinal() == tiers.length - 1) {
        throw new ArithmeticException(
            "cannot round " + label() + " of " + Arrays.toString(args) + " to " + format);
      }
      tier = tiers[tier.ordinal() + 1];
    }
  }

  /** Which other results are right too; only the parts of complex functions have any. */
  default Latitude latitude(double... args) {
    return Latitude.NONE;
  }

  default Parity parity() {
    return Parity.NONE;
  }

  /**
   * Whether, with each argument kept within one sign, the function is monotone in each, so that its
   * values at the corners of a box bound it, and NaN at every corner means NaN throughout.
   */
  default boolean monotonePerSign() {
    return false;
  }

  /** The same, for arguments of up to some magnitude. */
  default boolean monotonePerSign(double reach) {
    return monotonePerSign();
  }

  /**
   * Up to this magnitude, the function of a normal or subnormal f32 or narrower float rounds to
   * that float.
   */
  default double identityReach() {
    return 0;
  }

  /** The lower end of the function's range, rounded to a format; -infinity if it has none. */
  default double lowest(FloatFormat format) {
    return Double.NEGATIVE_INFINITY;
  }

  /** The upper end of the function's range, rounded to a format; infinity if it has none. */
  default double highest(FloatFormat format) {
    return Double.POSITIVE_INFINITY;
  }
}
