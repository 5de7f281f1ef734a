package org.ulpgate.numerics.precise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.numerics.format.FloatFormat.F32;
import static org.ulpgate.numerics.format.FloatFormat.F64;

import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Row;

class EnclosureTest {
  private static final long LARGE = 0x7fd0000000000000L;

  @Test
  void roundsAnExactValueAsMpfrDoes() {
    assertThat(Row.read("rounding"))
        .isNotEmpty()
        .allSatisfy(
            row -> {
              double[] args = row.args();
              Enclosure value = new Enclosure(args[0], args[1], args[1], (int) args[2]);
              assertThat(value.round(row.format())).hasValue(row.format().encode(row.rounded()));
            });
  }

  @Test
  void anOpenEndAtATieDecidesIt() {
    assertThat(new Enclosure(1, 0x1p-53, 0x1.1p-53, 0).round(F64)).hasValue(0x3ff0000000000001L);
    assertThat(new Enclosure(1 + 0x1p-24, 0, 1e-300, 0).round(F32)).hasValue(0x3f800001L);
    assertThat(new Enclosure(1, 0, 1e-300, -1075).round(F64)).hasValue(1);
    assertThat(new Enclosure(1, -1e-300, 0, -1075).round(F64)).hasValue(0);
    assertThat(new Enclosure(0, -1, 0, -5000).round(F32)).hasValue(0x80000000L);
  }

  @Test
  void aTieOrAZeroInsideLeavesItUndecided() {
    assertThat(new Enclosure(1, 0x1.fp-54, 0x1.1p-53, 0).round(F64)).isEmpty();
    assertThat(new Enclosure(1 + 0x1p-24, -1e-300, 1e-300, 0).round(F32)).isEmpty();
    assertThat(new Enclosure(0, -1, 1, -5000).round(F64)).isEmpty();
    assertThat(Enclosure.UNKNOWN.round(F32)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(FloatFormat.class)
  void endsThatOverflowOnBothSidesDecideNothing(FloatFormat format) {
    assertThat(new Enclosure(0, -1, 1, 2000).round(format)).isEmpty();
    assertThat(new Enclosure(1, -3, 1, 200).round(format)).isEmpty();
    assertThat(new Enclosure(2, -1, 1, 2000).round(format)).hasValue(format.encode(1 / 0.0));
    assertThat(new Enclosure(-2, -1, 1, 2000).round(format)).hasValue(format.encode(-1 / 0.0));
  }

  @Test
  void everyNegativeNumberIsNaNInAFormatWithoutASign() {
    FloatFormat scale = FloatFormat.F8E8M0FNU;
    assertThat(new Enclosure(-2, -1, 1, -5000).round(scale)).hasValue(0xff);
    assertThat(new Enclosure(0, -1, 0, 0).round(scale)).hasValue(0xff);
    assertThat(new Enclosure(0, -1, 1, -5000).round(scale)).isEmpty();
    assertThat(new Enclosure(0, 0, 1, -5000).round(scale)).hasValue(0);
  }

  @Property(seed = "1")
  void boundsAreTheDoublesAroundTheValue(
      @ForAll @LongRange(max = LARGE) long headBits,
      @ForAll @LongRange(max = LARGE) long tailBits,
      @ForAll @IntRange(min = -1200, max = 0) int scale) {
    double head = Double.longBitsToDouble(headBits);
    double tail = -Double.longBitsToDouble(tailBits);
    Enclosure value = new Enclosure(head, tail, tail, scale);
    BigDecimal exact =
        new BigDecimal(head).add(new BigDecimal(tail)).multiply(new BigDecimal("0.5").pow(-scale));
    assertThat(exact).isBetween(new BigDecimal(value.lower()), new BigDecimal(value.upper()));
    assertThat(value.upper()).isLessThanOrEqualTo(Math.nextUp(value.lower()));
  }
}
