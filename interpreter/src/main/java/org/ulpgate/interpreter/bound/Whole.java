package org.ulpgate.interpreter.bound;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.taylor.TaylorModel;

/**
 * An integer that never wraps, over a piece.
 *
 * @param model may be unknown
 * @param zeros the value is a multiple of {@code 2^zeros}
 */
record Whole(BigInteger low, BigInteger high, TaylorModel model, int zeros, @Nullable Cut jump) {
  private static final int ALL_ZEROS = 2 * Long.SIZE;

  static Whole of(BigInteger value) {
    int zeros = value.signum() == 0 ? ALL_ZEROS : value.getLowestSetBit();
    return new Whole(value, value, TaylorModel.of(value), zeros, null);
  }

  static Whole signed(Enclosed x) {
    BigInteger low = BigInteger.valueOf(x.range.low());
    return new Whole(low, BigInteger.valueOf(x.range.high()), x.model, x.quantum, x.jump);
  }

  boolean isConstant() {
    return low.equals(high);
  }

  Whole plus(Whole other) {
    TaylorModel sum = model.add(other.model);
    int common = Math.min(zeros, other.zeros);
    return new Whole(low.add(other.low), high.add(other.high), sum, common, jumpOr(other));
  }

  Whole minus(Whole other) {
    return plus(other.times(ONE.negate()));
  }

  Whole times(BigInteger factor) {
    return times(of(factor));
  }

  Whole times(Whole other) {
    List<BigInteger> corners =
        Stream.of(low, high)
            .flatMap(end -> Stream.of(end.multiply(other.low), end.multiply(other.high)))
            .sorted()
            .toList();
    TaylorModel product = model.multiply(other.model);
    return new Whole(corners.get(0), corners.get(3), product, zeros + other.zeros, jumpOr(other));
  }

  private @Nullable Cut jumpOr(Whole other) {
    return jump != null ? jump : other.jump;
  }

  /** The same value, which is known to lie from zero to below a modulus. */
  Whole below(BigInteger modulus) {
    return new Whole(low.max(ZERO), high.min(modulus.subtract(ONE)), model, zeros, jump);
  }

  static BigInteger floorDiv(BigInteger value, BigInteger divisor) {
    return value.subtract(value.mod(divisor)).divide(divisor);
  }
}
