package org.ulpgate.numerics.oracle;

import static org.ulpgate.numerics.oracle.Exponentials.exp;
import static org.ulpgate.numerics.oracle.Exponentials.log;

import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.precise.Tier;

/**
 * Arithmetic on values such as exp(1e30), which are beyond every exponent but know their logarithm.
 * It lets {@code log(1 + exp(x))} and {@code exp(x) / (1 + exp(x))} come back into range.
 */
final class Extremes {
  private Extremes() {}

  /** Whether an exponential of this is beyond the reach of a ball. */
  static boolean isOutOfReach(Real power) {
    return power.lowExponent() >= Integer.numberOfTrailingZeros(reach(power));
  }

  /**
   * From e^2048 on, no tier holds a sum with 1. So one tier goes by the logarithm from there, and
   * can tell {@code log(1 + exp(x)) - x} from zero.
   */
  private static int reach(Real power) {
    return power.tier == Tier.BITS_192 ? 1 << 11 : Ball.SATURATED;
  }

  /** The exponential of a finite power that is out of reach. */
  static Real exponential(Real power) {
    Real edge = power.like(1).scalb(power.signum() * reach(power));
    return power.signum() > 0
        ? Span.exponential(edge, power.like(Double.POSITIVE_INFINITY), power)
        : Span.exponential(power.like(0), edge, power);
  }

  private static boolean isExtreme(Real x) {
    return x instanceof Span span && span.logarithm != null;
  }

  /** Whether a value is extremely small. */
  static boolean isVanishing(Real x) {
    return isExtreme(x) && x.exponent() < -x.tier.bits();
  }

  /** An extreme value, give or take the last bit of its tier. */
  static Real nearly(Real x) {
    return exp(log(x.abs()).widen(-x.tier.bits())).negateIf(x.signum() < 0);
  }

  /** The sum, or null unless an extreme value leads it. */
  static @Nullable Real sum(Real a, Real b) {
    boolean firstLeads = isExtreme(a) && (a.exponent() > 0 || isExtreme(b));
    if (!firstLeads && !(isExtreme(b) && b.exponent() > 0)) {
      return null;
    }
    Real lead = firstLeads ? a : b;
    Real ratio = product(firstLeads ? b : a, lead, true);
    if (ratio == null) {
      return null;
    }
    Real factor = ratio.add(1);
    return factor.isZero() ? factor : product(lead, factor, false);
  }

  /** The product or quotient, or null unless one operand is extreme and both have a known sign. */
  static @Nullable Real product(Real a, Real b, boolean divide) {
    if (!(isExtreme(a) || isExtreme(b)) || a.signum() == 0 || b.signum() == 0) {
      return null;
    }
    Real size = exp(log(a.abs()).add(log(b.abs()).negateIf(divide)));
    return size.isUnknown() ? null : size.negateIf(a.signum() != b.signum());
  }
}
