package org.ulpgate.numerics.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/** Every function against the values of MPFR, MPC and mpmath. */
class TableTest {
  private static final Map<String, List<Row>> ROWS =
      Stream.of("real", "complex")
          .flatMap(table -> Row.read(table).stream())
          .collect(Collectors.groupingBy(Row::name, TreeMap::new, Collectors.toList()));

  static Stream<String> labels() {
    return Stream.concat(
        Arrays.stream(RealFunction.values()).map(RealFunction::label),
        Arrays.stream(ComplexFunction.values()).map(ComplexFunction::label));
  }

  @ParameterizedTest
  @MethodSource("labels")
  void roundsCorrectly(String label) {
    assertThat(ROWS.get(label))
        .isNotEmpty()
        .allMatch(row -> row.accepts(row.function().round(row.format(), row.args())));
  }

  @ParameterizedTest
  @MethodSource("labels")
  void everyTierHoldsTheTrueValue(String label) {
    List<Row> rows = ROWS.get(label);
    for (Tier tier : Tier.values()) {
      // The slow tiers share their code with the first big one, so a few rows do for them.
      int count = tier.bits() <= 192 ? rows.size() : tier.bits() <= 768 ? 8 : 1;
      for (Row row : rows.subList(rows.size() - count, rows.size())) {
        Enclosure value = row.function().apply(Real.allOf(tier, row.args())).enclosure();
        assertThat(row.isWithin(value)).as("%s at %s in %s", row, tier, value).isTrue();
        assertThat(value.round(row.format()).stream())
            .as("%s at %s", row, tier)
            .allMatch(row::accepts);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("labels")
  void theDoubleDoubleTierDecidesMostRows(String label) {
    List<Row> rows = ROWS.get(label);
    assertThat(rows)
        .filteredOn(
            row ->
                row.function()
                    .apply(Real.allOf(Tier.DOUBLE_DOUBLE, row.args()))
                    .enclosure()
                    .round(row.format())
                    .isEmpty())
        .hasSizeLessThan(rows.size() / 4);
  }

  @Test
  void aValueThatADoubleWouldRoundWronglyIsRight() {
    double x = FloatFormat.F32.decode(0x3d8d6b23);
    assertThat(RealFunction.ATAN.round(FloatFormat.F32, x)).isEqualTo(0x3d8d31c3);
  }

  @Test
  void theContainmentCheckCanFail() {
    Row third =
        new Row(
            "exp", 0, FloatFormat.F32, List.of(), 0, "15555555555555555555555555555555555p-138");
    assertThat(third.isWithin(new Enclosure(1 / 3.0, 1.85e-17, 1.86e-17, 0))).isTrue();
    assertThat(third.isWithin(new Enclosure(1 / 3.0, 1.86e-17, 1.87e-17, 0))).isFalse();
    assertThat(third.isWithin(new Enclosure(1 / 3.0, 0, 1.85e-17, 0))).isFalse();
  }
}
