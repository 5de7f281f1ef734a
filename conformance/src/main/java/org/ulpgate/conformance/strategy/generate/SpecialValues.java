package org.ulpgate.conformance.strategy.generate;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.LongStream;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;

/** The values of a type at which code tends to break, the most telling first. */
public final class SpecialValues {
  private SpecialValues() {}

  public static long[] of(ScalarType type) {
    LongStream values = type.isFloat() ? floats(type.format()) : integers(type.width());
    return values.map(bits -> bits & type.mask()).distinct().toArray();
  }

  private static LongStream floats(FloatFormat format) {
    double max = format.maxFinite();
    double normal = format.minNormal();
    double epsilon = Math.scalb(1.0, -format.fractionBits());
    double[] magnitudes = {
      0,
      1,
      Double.POSITIVE_INFINITY,
      Double.NaN,
      max,
      format.minPositive(),
      2,
      0.5,
      normal,
      Math.sqrt(max),
      Math.sqrt(normal),
      3,
      epsilon,
      Math.PI / 2,
      Math.PI,
      max / 2,
      StrictMath.log(max),
      StrictMath.log(max) + StrictMath.log(2),
      -StrictMath.log(normal),
      -StrictMath.log(format.minPositive()),
      2 * StrictMath.log(max),
      Math.sqrt(epsilon),
      1 / epsilon,
      0.5 / epsilon,
      2 / epsilon,
      Math.sqrt(format.minPositive()),
      Math.sqrt(max / 2),
      1.5,
      2.5,
      4,
      10,
      Math.sqrt(0.5),
      0x1p31,
      0x1p32,
      0x1p63,
      0x1p64
    };
    Set<Long> patterns = new LinkedHashSet<>();
    for (int step : new int[] {0, 1, -1}) {
      for (double magnitude : magnitudes) {
        long bits = format.encode(magnitude) + step;
        patterns.add(bits);
        patterns.add(bits ^ format.signMask());
      }
    }
    return patterns.stream().mapToLong(Long::longValue);
  }

  private static LongStream integers(int width) {
    long min = 1L << (width - 1);
    LongStream first =
        LongStream.of(0, 1, -1, min, min - 1, 2, -2, min + 1, 3, 7, width, width - 1);
    LongStream powers =
        LongStream.range(2, width).map(k -> 1L << k).flatMap(p -> LongStream.of(p, p - 1, -p));
    return LongStream.concat(first, powers);
  }
}
