package org.ulpgate.numerics.fit;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.ulpgate.numerics.oracle.Real;
import org.ulpgate.numerics.oracle.RealFunction;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * An expression in x over the oracle's functions. Its values are correctly rounded, so they depend
 * on neither cancellation within it nor the way the oracle finds them.
 */
public final class Formula {
  /** Smaller values count as zero, since their lower digits are out of a double's reach. */
  private static final double NEGLIGIBLE = 1e-250;

  private static final Tier LAST_TIER = Tier.BITS_3072;

  private final String text;
  private final UnaryOperator<Real> body;

  private Formula(String text, boolean mayVary) {
    this.text = text.strip().replaceAll("\\s+", " ");
    this.body = meaning(FormulaParser.parse(this.text, mayVary));
  }

  public static Formula parse(String text) {
    return new Formula(text, true);
  }

  /** The double nearest to an expression that has no x. */
  public static double constant(String text) {
    return new Formula(text, false)
        .at(0)
        .orElseThrow(() -> new FitException(text + " is not a finite number"))
        .doubleValue();
  }

  /** The value to 40 digits, if it has one that a double can hold. */
  public Optional<BigDecimal> at(double x) {
    return at(x, Wide.VALUES);
  }

  /** Empty where the value is undefined, or too large for a double. */
  Optional<BigDecimal> at(double x, MathContext digits) {
    for (Tier tier : Tier.values()) {
      if (tier.bits() < 4 * digits.getPrecision()) {
        continue;
      }
      Real value = body.apply(Real.of(tier, x));
      Enclosure known = value.enclosure();
      if (!Double.isFinite(known.head())) {
        break;
      }
      double size = Math.max(-known.lower(), known.upper());
      if (size < NEGLIGIBLE) {
        return Optional.of(BigDecimal.ZERO);
      }
      Optional<BigDecimal> rounded =
          Double.isFinite(size) ? round(value, digits) : Optional.empty();
      if (rounded.isPresent() || tier == LAST_TIER) {
        return rounded;
      }
    }
    return Optional.empty();
  }

  /** Takes off one double at a time, and then bounds what is left. */
  private static Optional<BigDecimal> round(Real value, MathContext digits) {
    BigDecimal sum = BigDecimal.ZERO;
    Real rest = value;
    for (int taken = 0; taken < digits.getPrecision(); taken += 15) {
      double head = rest.enclosure().lower();
      sum = sum.add(new BigDecimal(head));
      rest = rest.subtract(Real.of(value.tier(), head));
    }
    BigDecimal low = sum.add(new BigDecimal(rest.enclosure().lower())).round(digits);
    BigDecimal high = sum.add(new BigDecimal(rest.enclosure().upper())).round(digits);
    // Ends that are still neighbours at the last tier lie on either side of a tie.
    boolean tie = value.tier() == LAST_TIER && high.subtract(low).compareTo(high.ulp()) <= 0;
    return tie || low.compareTo(high) == 0 ? Optional.of(low) : Optional.empty();
  }

  private static UnaryOperator<Real> meaning(Expression expression) {
    if (expression instanceof Expression.Rational number) {
      return number.denominator().equals(BigInteger.ONE)
          ? once(tier -> Real.of(tier, number.numerator()))
          : once(
              tier ->
                  Real.of(tier, number.numerator()).divide(Real.of(tier, number.denominator())));
    }
    Expression.Call call = (Expression.Call) expression;
    if (call.operands().isEmpty()) {
      return call.name().equals("x")
          ? x -> x
          : once(tier -> RealFunction.ACOS.apply(Real.of(tier, -1)));
    }
    Function<Real[], Real> function = function(call.name());
    List<UnaryOperator<Real>> operands = call.operands().stream().map(Formula::meaning).toList();
    return x -> {
      Real[] values = new Real[operands.size()];
      Arrays.setAll(values, i -> operands.get(i).apply(x));
      return function.apply(values);
    };
  }

  private static Function<Real[], Real> function(String name) {
    return switch (name) {
      case "+" -> x -> x[0].add(x[1]);
      case "-" -> x -> x[0].subtract(x[1]);
      case "*" -> x -> x[0].multiply(x[1]);
      case "/" -> x -> x[0].divide(x[1]);
      case "neg" -> x -> x[0].negate();
      case "sqrt" -> x -> x[0].sqrt();
      case "abs" -> x -> x[0].abs();
      default -> RealFunction.valueOf(name.toUpperCase(Locale.ROOT))::apply;
    };
  }

  private static UnaryOperator<Real> once(Function<Tier, Real> constant) {
    Map<Tier, Real> known = new ConcurrentHashMap<>();
    return x -> known.computeIfAbsent(x.tier(), constant);
  }

  @Override
  public String toString() {
    return text;
  }
}
