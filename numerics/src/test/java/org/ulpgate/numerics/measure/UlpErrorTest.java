package org.ulpgate.numerics.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.numerics.format.FloatFormat.F16;
import static org.ulpgate.numerics.format.FloatFormat.F32;
import static org.ulpgate.numerics.format.FloatFormat.F64;

import java.math.BigDecimal;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Enclosure;

class UlpErrorTest {
  private static BigDecimal twoTo(int exponent) {
    return exponent >= 0
        ? BigDecimal.valueOf(2).pow(exponent)
        : new BigDecimal("0.5").pow(-exponent);
  }

  @Property(seed = "1", tries = 2000, shrinking = ShrinkingMode.OFF)
  void boundsTheDefinitionTightly(@ForAll long seed, @ForAll FloatFormat format) {
    Random random = new Random(seed);
    double head =
        (random.nextBoolean() ? 1 : 1 + random.nextDouble()) * (random.nextBoolean() ? 1 : -1);
    double tail = Math.scalb(random.nextGaussian(), -54 - random.nextInt(40));
    int scale =
        format.minExponent()
            - 30
            + random.nextInt(28 + Math.getExponent(format.maxFinite()) - format.minExponent());
    double got =
        format.round(
            Math.scalb(
                head * (1 + Math.scalb(random.nextGaussian(), -random.nextInt(60)) / 8), scale));
    if (!Double.isFinite(got)) {
      return;
    }
    BigDecimal exact = new BigDecimal(head).add(new BigDecimal(tail)).multiply(twoTo(scale));
    int exponent = exact.abs().compareTo(twoTo(scale)) < 0 ? scale - 1 : scale;
    BigDecimal perUlp = twoTo(format.fractionBits() - Math.max(exponent, format.minExponent()));
    BigDecimal due = new BigDecimal(got).subtract(exact).abs().multiply(perUlp);

    UlpError error = UlpError.of(format, got, new Enclosure(head, tail, tail, scale));
    assertThat(due).isBetween(new BigDecimal(error.low()), new BigDecimal(error.high()));
    assertThat(error.high() - error.low()).isLessThanOrEqualTo(4 * Math.ulp(error.high()));
  }

  @Example
  void aValueJustUnderOneHasTheSmallerUlp() {
    Enclosure justUnderOne = new Enclosure(1, -Double.MIN_VALUE, 0, 0);
    UlpError above = UlpError.of(F32, Math.nextUp(1f), justUnderOne);
    assertThat(above.exceeds(2)).isTrue();
    assertThat(above.high()).isLessThan(2.000001);
    UlpError below = UlpError.of(F32, Math.nextDown(1f), justUnderOne);
    assertThat(below.high()).isEqualTo(1);
    assertThat(below.exceeds(1)).isFalse();
  }

  @Example
  void anErrorBeyondDoublesExceedsEveryBudget() {
    assertThat(UlpError.of(F64, 1e300, Enclosure.exactly(0)).exceeds(Double.MAX_VALUE)).isTrue();
  }

  @Example
  void aFloorForgivesOnlyWhatIsWithinIt() {
    UlpError error = UlpError.of(F16, 0.25, Enclosure.exactly(0.125));
    assertThat(error.flooredAt(0.125).high()).isZero();
    assertThat(error.flooredAt(0.124).low()).isEqualTo(1024);
  }

  @Property(seed = "2", tries = 5000, shrinking = ShrinkingMode.OFF)
  void barsAroundARankHoldWhatTheySay(@ForAll long seed) {
    Random random = new Random(seed);
    double center = random.nextBoolean() ? 0.5 : Math.scalb(1.0, random.nextInt(80) - 30);
    double error = center * (1 + Math.scalb(random.nextDouble() - 0.5, -random.nextInt(50)));
    double rank = Resolution.rank(error);
    assertThat(Resolution.rank(Math.nextUp(error))).isGreaterThanOrEqualTo(rank);
    assertThat(Resolution.rank(Resolution.below(rank))).isLessThan(rank);
    assertThat(Resolution.rank(Resolution.within(rank))).isEqualTo(rank);
  }

  @Example
  void defectsAndStepsFollowTheClasses() {
    assertThat(Defect.ofClass(F32, 0xffc00001L, 0x7fc00000L)).isNull();
    assertThat(Defect.ofClass(F32, 0x7f800000L, 0x7fc00000L)).isEqualTo(Defect.NAN);
    assertThat(Defect.ofClass(F32, 0x7f7fffffL, 0x7f800000L)).isEqualTo(Defect.INFINITY);
    assertThat(Defect.ofClass(F32, 0x80000000L, 0)).isEqualTo(Defect.ZERO_SIGN);
    assertThat(Defect.ofClass(F32, 0x80000000L, 1)).isNull();
    assertThat(Histogram.limit(Histogram.bin(F32, 0x80000002L, 1))).isEqualTo(4);
  }
}
