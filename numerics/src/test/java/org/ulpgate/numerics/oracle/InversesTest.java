package org.ulpgate.numerics.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.numerics.format.FloatFormat.F32;
import static org.ulpgate.numerics.format.FloatFormat.F64;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.numerics.precise.Tier;

class InversesTest {
  private static final double[] VALUES =
      DoubleStream.of(0, 0x1p-40, 0.3, 0.5, 1, 2, 7.25, 0x1p40, 1 / 0.0, Double.NaN)
          .flatMap(x -> DoubleStream.of(x, -x))
          .toArray();

  static Stream<MathFunction> undoers() {
    return Stream.concat(
            Stream.of(RealFunction.values()),
            Stream.of(ComplexFunction.values()).flatMap(f -> Stream.of(f.real(), f.imag())))
        .filter(function -> !Inverses.undoneBy(function).isEmpty());
  }

  private static Real[] inner(MathFunction outer, Real[] x) {
    return Inverses.undoneBy(outer).stream().map(part -> part.apply(x)).toArray(Real[]::new);
  }

  private static OptionalLong undone(MathFunction outer, double... input) {
    Real[] x = Real.allOf(Tier.DOUBLE_DOUBLE, input);
    return Inverses.apply(outer, inner(outer, x), x).enclosure().round(F32);
  }

  /** The composition knows no identity, and its functions are held to MPFR and MPC elsewhere. */
  @ParameterizedTest
  @MethodSource("undoers")
  void agreesWithTheCompositionWhereverThatIsKnown(MathFunction outer) {
    int compared = 0;
    for (double re : VALUES) {
      for (double im : outer.arity() == 2 ? VALUES : new double[1]) {
        double[] input = Arrays.copyOf(new double[] {re, im}, outer.arity());
        OptionalLong composed =
            outer.apply(inner(outer, Real.allOf(Tier.BITS_384, input))).enclosure().round(F32);
        OptionalLong undone = undone(outer, input);
        if (DoubleStream.of(input).noneMatch(Double::isNaN)) {
          assertThat(undone).as(Arrays.toString(input)).isPresent();
        }
        if (composed.isPresent()) {
          assertThat(undone).as(Arrays.toString(input)).isEqualTo(composed);
          compared++;
        }
      }
    }
    assertThat(compared).isGreaterThan(VALUES.length / 2);
  }

  @Test
  void aCutKeepsTheSideOfItsArgument() {
    for (double zero : List.of(0.0, -0.0)) {
      assertThat(undone(ComplexFunction.EXP.imag(), -2, zero)).hasValue(F32.encode(zero));
      assertThat(undone(ComplexFunction.EXP.real(), zero, 2)).hasValue(F32.encode(zero));
      assertThat(undone(ComplexFunction.SIN.imag(), 3, zero)).hasValue(F32.encode(zero));
    }
  }

  /** Here erf is within 2^-40 to 2^-1400000 of 1, which no double can tell. */
  @ParameterizedTest
  @ValueSource(doubles = {5.1, 6.5, 27.25, 300.1, -999.5})
  void erfInvUndoesErfFarInTheTailWithoutTheIdentity(double x) {
    Real back = RealFunction.ERF_INV.apply(RealFunction.ERF.apply(Real.of(Tier.BITS_384, x)));
    assertThat(back.enclosure().round(F64)).hasValue(F64.encode(x));
  }
}
