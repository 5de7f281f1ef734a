package org.ulpgate.numerics.oracle;

import java.util.Random;
import org.apache.commons.math3.fraction.BigFraction;

/** Doubles that are likely to find faults. */
final class Samples {
  private static final double[] EDGES = {
    0,
    0.5,
    1,
    2,
    2.5,
    3,
    Double.MIN_VALUE,
    Double.MIN_NORMAL,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private Samples() {}

  static double any(Random random) {
    double size =
        switch (random.nextInt(5)) {
          case 0 -> EDGES[random.nextInt(EDGES.length)];
          case 1 -> Double.longBitsToDouble(random.nextLong());
          case 2 -> Math.scalb((double) random.nextInt(16), random.nextInt(-60, 60));
          case 3 -> Math.scalb(random.nextDouble(), random.nextInt(-30, 30));
          default -> random.nextDouble(8);
        };
    return random.nextBoolean() ? size : -size;
  }

  /** BigFraction's own constructor misreads subnormals. */
  static BigFraction exactly(double value) {
    int exponent = Math.getExponent(value) - 52;
    return new BigFraction((long) Math.scalb(value, -exponent))
        .multiply(BigFraction.TWO.pow(exponent));
  }
}
