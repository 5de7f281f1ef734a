package org.ulpgate.numerics.format;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;
import org.ulpgate.numerics.oracle.Row;

class FloatFormatTest {
  /** The limits in LLVM's APFloat and the OCP's microscaling specification. */
  @ParameterizedTest
  @CsvSource({
    "f4E2M1FN, 4, 6, 0x1p-1", "f6E2M3FN, 6, 7.5, 0x1p-3", "f6E3M2FN, 6, 28, 0x1p-4",
    "f8E3M4, 8, 15.5, 0x1p-6", "f8E4M3, 8, 240, 0x1p-9", "f8E4M3FN, 8, 448, 0x1p-9",
    "f8E4M3FNUZ, 8, 240, 0x1p-10", "f8E4M3B11FNUZ, 8, 30, 0x1p-13", "f8E5M2, 8, 57344, 0x1p-16",
    "f8E5M2FNUZ, 8, 57344, 0x1p-17", "f8E8M0FNU, 8, 0x1p127, 0x1p-127",
        "bf16, 16, 0x1.fep127, 0x1p-133",
    "f16, 16, 65504, 0x1p-24", "f32, 32, 0x1.fffffep127, 0x1p-149",
        "f64, 64, 0x1.fffffffffffffp1023, 0x1p-1074"
  })
  void hasItsPublishedLimits(String name, int width, double largest, double smallest) {
    FloatFormat format = FloatFormat.named(name).orElseThrow();
    assertThat(format.width()).isEqualTo(width);
    assertThat(format.maxFinite()).isEqualTo(largest);
    assertThat(format.minPositive()).isEqualTo(smallest);
  }

  @ParameterizedTest
  @EnumSource(
      mode = Mode.EXCLUDE,
      names = {"F32", "F64"})
  void everyPatternSurvivesDecodingAndOrdering(FloatFormat format) {
    for (long bits = 0; bits < 1L << format.width(); bits++) {
      assertThat(format.encode(format.decode(bits)))
          .isEqualTo(format.isNaN(bits) ? format.nanBits() : bits);
      assertThat(format.fromOrdinal(format.ordinal(bits))).isEqualTo(bits);
    }
  }

  @ParameterizedTest
  @EnumSource(
      mode = Mode.EXCLUDE,
      names = {"F32", "F64", "F8E8M0FNU"})
  void tiesGoToEvenUnlessAResidualBreaksThem(FloatFormat format) {
    for (long bits = 0; format.decode(bits) < format.maxFinite(); bits++) {
      double tie = (format.decode(bits) + format.decode(bits + 1)) / 2;
      long[] got = {format.encode(tie, -1e-300), format.encode(tie), format.encode(tie, 1e-300)};
      assertThat(got).isEqualTo(new long[] {bits, bits + bits % 2, bits + 1});
    }
  }

  @Test
  void overflowDependsOnWhatTheFormatHas() {
    assertThat(FloatFormat.F16.round(65520)).isEqualTo(Double.POSITIVE_INFINITY);
    assertThat(FloatFormat.F8E4M3FN.round(464)).isEqualTo(448);
    assertThat(FloatFormat.F8E4M3FN.round(465)).isNaN();
    assertThat(FloatFormat.F4E2M1FN.round(-100)).isEqualTo(-6);
  }

  @Test
  void roundsASumAsMpfrDoes() {
    assertThat(Row.read("rounding"))
        .filteredOn(row -> row.format() != FloatFormat.F64)
        .isNotEmpty()
        .allSatisfy(
            row -> {
              double[] args = row.args();
              long bits = row.format().encode(Math.scalb(args[0], (int) args[2]), args[1]);
              assertThat(bits).isEqualTo(row.format().encode(row.rounded()));
            });
  }
}
