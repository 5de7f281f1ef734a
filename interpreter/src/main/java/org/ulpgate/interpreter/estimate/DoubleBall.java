package org.ulpgate.interpreter.estimate;

import static org.ulpgate.interpreter.estimate.DoubleDouble.UNBOUNDED;
import static org.ulpgate.interpreter.estimate.DoubleDouble.ZERO;
import static org.ulpgate.interpreter.estimate.DoubleDouble.number;
import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.List;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Numeric;

/**
 * DoubleBall arithmetic in f64 as kernel expressions. Each operation works out what its rounding
 * lost, so that an exact result keeps radius 0. So does a NaN or an infinity that is certain.
 *
 * @param value with radius {@link DoubleDouble#ZERO} itself it keeps its own type; else it is an
 *     f64
 */
record DoubleBall(Expr value, Expr radius) implements Numeric<DoubleBall> {
  /** Covers 256 roundings, where computing a radius takes under ten. */
  static final Expr INFLATE = number(1 + 0x1p-45);

  /** Covers underflow. Products of this are lost in turn, so each step adds it anew. */
  static final Expr TINY = number(0x1p-900);

  static DoubleBall exact(Expr value) {
    return new DoubleBall(value, ZERO);
  }

  boolean isExact() {
    return radius == ZERO;
  }

  @Override
  public DoubleBall like(double constant) {
    return exact(number(constant));
  }

  @Override
  public Expr midpoint() {
    return value.convert(F64);
  }

  /** One end, moved outward by four times what its own rounding may take back. */
  Expr end(int direction) {
    if (isExact()) {
      return midpoint();
    }
    Expr reach = midpoint().abs().fma(number(0x1p-51), radius.mul(INFLATE));
    return select(radius.eq(ZERO), midpoint(), reach.fma(number(direction), midpoint()));
  }

  @Override
  public DoubleBall neg() {
    return new DoubleBall(midpoint().neg(), radius);
  }

  @Override
  public DoubleBall abs() {
    return new DoubleBall(midpoint().abs(), radius);
  }

  @Override
  public DoubleBall add(DoubleBall b) {
    Expr sum = midpoint().add(b.midpoint());
    Expr lost = DoubleDouble.lost(midpoint(), b.midpoint(), sum);
    return finish(sum, lost.abs().add(radius).add(b.radius), List.of(this, b), false);
  }

  @Override
  public DoubleBall mul(DoubleBall b) {
    Expr product = midpoint().mul(b.midpoint());
    Expr lost = midpoint().fma(b.midpoint(), product.neg()).abs();
    Expr spread = midpoint().abs().fma(b.radius, radius.mul(b.midpoint().abs().add(b.radius)));
    return finish(
        product, lost.add(spread).add(underflow(product, this, b)), List.of(this, b), false);
  }

  @Override
  public DoubleBall div(DoubleBall b) {
    Expr quotient = midpoint().div(b.midpoint());
    Expr remainder = quotient.neg().fma(b.midpoint(), midpoint()).abs();
    Expr numerator = quotient.abs().fma(b.radius, remainder.add(radius));
    Expr least = b.midpoint().abs().sub(b.radius);
    Expr error =
        numerator
            .add(underflow(midpoint(), this, this))
            .div(least)
            .add(underflow(quotient, this, this));
    return finish(quotient, select(least.gt(ZERO), error, UNBOUNDED), List.of(this, b), false);
  }

  /** {@link #TINY} where a result or its radius may have underflowed, and else 0. */
  private static Expr underflow(Expr result, DoubleBall a, DoubleBall b) {
    Expr hasZero = isZeroBeside(a, b).or(isZeroBeside(b, a));
    Expr safe = result.abs().gt(TINY).and(a.radius.add(b.radius).eq(ZERO));
    return select(hasZero.or(safe), ZERO, TINY);
  }

  /** The other factor decides the sign of the zero, so its own sign must be known. */
  private static Expr isZeroBeside(DoubleBall zero, DoubleBall other) {
    Expr isZero = isSure(zero, zero.midpoint().eq(ZERO));
    return other.isExact() || other.equals(zero)
        ? isZero
        : isZero.and(other.radius.lt(other.midpoint().abs()));
  }

  private static Expr isSure(DoubleBall a, Expr condition) {
    return a.isExact() ? condition : condition.and(a.radius.eq(ZERO));
  }

  @Override
  public DoubleBall sqrt() {
    Expr root = midpoint().sqrt();
    Expr remainder = root.neg().fma(root, midpoint()).abs().add(underflow(midpoint(), this, this));
    Expr error = select(isSure(this, root.eq(ZERO)), ZERO, remainder.add(radius).div(root));
    DoubleBall ball =
        finish(root, select(end(-1).ge(ZERO), error, UNBOUNDED), List.of(this), false);
    return new DoubleBall(root, select(end(1).lt(ZERO), ZERO, ball.radius));
  }

  /** Gives a NaN or an infinity radius 0 where it is certain, and no bound where it is not. */
  static DoubleBall finish(
      Expr value, Expr radius, List<DoubleBall> operands, boolean mayOverflow) {
    Expr allExact = Expr.bool(true);
    Expr special = value.isNaN();
    for (DoubleBall operand : operands) {
      allExact = isSure(operand, allExact);
      special = special.or(operand.midpoint().isInfinite());
    }
    Expr certain = mayOverflow ? allExact : allExact.and(special);
    for (DoubleBall operand : operands.size() > 1 ? operands : List.<DoubleBall>of()) {
      certain = certain.or(isSure(operand, operand.midpoint().isNaN()).and(value.isNaN()));
    }
    return new DoubleBall(
        value, select(value.isFinite(), radius.mul(INFLATE), select(certain, ZERO, UNBOUNDED)));
  }
}
