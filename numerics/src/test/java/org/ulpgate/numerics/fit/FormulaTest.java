package org.ulpgate.numerics.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormulaTest {
  @ParameterizedTest
  @CsvSource({
    "1 - 2 - 3, -4",
    "1+2*3, 7",
    "8/4/2, 1",
    "-2^2, -4",
    "2^3^2, 512",
    "2^-1, 0.5",
    "(-2)^3, -8",
    "0x1.8p-2 + .5e1, 5.375",
    "'hypot( 3 , 4 )', 5",
    "sin(pi), 0",
    "pi/4, 0.7853981633974483"
  })
  void readsArithmeticAsItIsWritten(String text, double value) {
    assertThat(Formula.constant(text)).isEqualTo(value);
  }

  /** The values are mpmath's, at 200 digits. */
  @ParameterizedTest
  @CsvSource({
    "(asin(sqrt(x))/sqrt(x)-1)/x, 0x1p-50, 0.1666666666666667332800481441760943090893",
    "lgamma(x+2)/x, 0x1p-50, 0.4227843350984674258017480619338857850923",
    "digamma(x+1.461632144968362341262659542325721328468)/x, 0x1p-50,"
        + " 0.9676722454476207771747528186788390879809",
    "bessel_i1e(1/x)/sqrt(x), 0x1p-50, 0.3989422804014325450654745004935757445877"
  })
  void roundsCorrectlyDespiteCancellation(String text, double x, BigDecimal value) {
    assertThat(Formula.parse(text).at(x, Wide.VALUES).orElseThrow()).isEqualByComparingTo(value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"x/x", "1/x", "log(x-1)", "exp(1000+x)", "1/sin(pi+x)"})
  void hasNoValueWhereItIsUndefinedOrHuge(String text) {
    assertThat(Formula.parse(text).at(0, Wide.VALUES)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sin(x|column 6|expected ')'",
        "2x|column 2|expected one of",
        "1 + gamma(x)|column 5|unknown name gamma",
        "pow(x)|column 6|expected ','",
        "x*|column 3|expected a number"
      })
  void pointsAtAMistake(String text, String place, String problem) {
    assertThatThrownBy(() -> Formula.parse(text)).hasMessageContainingAll(place, problem);
  }

  @Test
  void refusesNestingPastItsLimit() {
    assertThat(Formula.constant("(".repeat(499) + "1" + ")".repeat(499))).isEqualTo(1);
    assertThatThrownBy(() -> Formula.parse("(".repeat(100_000))).hasMessageContaining("at most");
  }
}
