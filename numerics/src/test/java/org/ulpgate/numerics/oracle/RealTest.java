package org.ulpgate.numerics.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.numerics.format.FloatFormat.F32;
import static org.ulpgate.numerics.format.FloatFormat.F64;
import static org.ulpgate.numerics.oracle.RealFunction.ERF;
import static org.ulpgate.numerics.oracle.RealFunction.ERFC;
import static org.ulpgate.numerics.oracle.RealFunction.EXP;
import static org.ulpgate.numerics.oracle.RealFunction.LOG;
import static org.ulpgate.numerics.oracle.RealFunction.LOG1P;
import static org.ulpgate.numerics.oracle.RealFunction.SIN;
import static org.ulpgate.numerics.oracle.RealFunction.TANH;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

class RealTest {
  private record Operation(String name, BinaryOperator<Real> exact, DoubleBinaryOperator ieee) {}

  private static final List<Operation> OPERATIONS =
      List.of(
          new Operation("add", Real::add, (a, b) -> a + b),
          new Operation("subtract", Real::subtract, (a, b) -> a - b),
          new Operation("multiply", Real::multiply, (a, b) -> a * b),
          new Operation("divide", Real::divide, (a, b) -> a / b),
          new Operation("remainder", Real::remainder, (a, b) -> a % b),
          new Operation("min", Real::min, Math::min),
          new Operation("max", Real::max, Math::max),
          new Operation("fma", (a, b) -> a.multiply(b).add(a), (a, b) -> Math.fma(a, b, a)),
          new Operation("sqrt", (a, b) -> a.sqrt(), (a, b) -> Math.sqrt(a)),
          new Operation("abs", (a, b) -> a.abs(), (a, b) -> Math.abs(a)),
          new Operation("floor", (a, b) -> a.floor(), (a, b) -> Math.floor(a)),
          new Operation("ceil", (a, b) -> a.ceil(), (a, b) -> Math.ceil(a)),
          new Operation("roundEven", (a, b) -> a.roundEven(), (a, b) -> Math.rint(a)),
          new Operation(
              "truncate", (a, b) -> a.truncate(), (a, b) -> a < 0 ? Math.ceil(a) : Math.floor(a)),
          new Operation("less", truth(Real::lessThan), (a, b) -> a < b ? 1 : 0),
          new Operation("lessOrEqual", truth(Real::lessOrEqual), (a, b) -> a <= b ? 1 : 0),
          new Operation("equal", truth(Real::equalTo), (a, b) -> a == b ? 1 : 0));

  private static BinaryOperator<Real> truth(BiFunction<Real, Real, Optional<Boolean>> comparison) {
    return (a, b) -> a.like(comparison.apply(a, b).orElseThrow() ? 1 : 0);
  }

  @Property(seed = "1", tries = 3000)
  void oneOperationRoundsAsTheHardwareDoes(@ForAll Random random) {
    double a = Samples.any(random);
    double b = Samples.any(random);
    for (Operation operation : OPERATIONS) {
      long expected = F64.encode(operation.ieee.applyAsDouble(a, b));
      for (Tier tier : List.of(Tier.DOUBLE, Tier.DOUBLE_DOUBLE, Tier.BITS_192, Tier.BITS_3072)) {
        Enclosure value = operation.exact.apply(Real.of(tier, a), Real.of(tier, b)).enclosure();
        // The top tier must decide; the others may decline.
        long got = value.round(F64).orElse(tier == Tier.BITS_3072 ? ~expected : expected);
        assertThat(got).as("%s(%s, %s) at %s", operation.name, a, b, tier).isEqualTo(expected);
      }
    }
  }

  private record Tracked(Real value, BigFraction exact) {}

  @Property(seed = "2", tries = 3000)
  void aChainOfOperationsHoldsTheRationalResult(@ForAll Random random) {
    Tier tier = Tier.values()[random.nextInt(3)];
    Tracked[] pool = new Tracked[8];
    for (int i = 0; i < pool.length; i++) {
      pool[i] =
          i < 3
              ? leaf(tier, random)
              : combine(pool[random.nextInt(i)], pool[random.nextInt(i)], random);
      Enclosure value = pool[i].value.enclosure();
      if (!value.isUnknown()) {
        BigFraction tail =
            pool[i]
                .exact
                .divide(BigFraction.TWO.pow(Math.max(value.scale(), -50_000)))
                .subtract(new BigFraction(value.head()));
        int side = value.isExact() ? 0 : 1;
        assertThat(compare(tail, value.below())).as("%s", value).isEqualTo(side);
        assertThat(compare(tail, value.above())).as("%s", value).isEqualTo(-side);
      }
    }
  }

  private static int compare(BigFraction value, double bound) {
    return Double.isInfinite(bound)
        ? (int) -Math.signum(bound)
        : value.subtract(Samples.exactly(bound)).getNumerator().signum();
  }

  private static Tracked leaf(Tier tier, Random random) {
    double x =
        Math.scalb(
            random.nextBoolean() ? random.nextGaussian() : 1 + random.nextInt(4),
            random.nextInt(3) * random.nextInt(-200, 200));
    double other = x * (1 + Math.scalb(random.nextGaussian(), -random.nextInt(30)));
    Real block = Real.between(tier, Math.min(x, other), Math.max(x, other));
    return new Tracked(random.nextInt(4) == 0 ? block : Real.of(tier, x), new BigFraction(x));
  }

  private static Tracked combine(Tracked a, Tracked b, Random random) {
    return switch (random.nextInt(b.exact.getNumerator().signum() == 0 ? 5 : 6)) {
      case 0 -> new Tracked(a.value.add(b.value), a.exact.add(b.exact));
      case 1 -> new Tracked(a.value.subtract(b.value), a.exact.subtract(b.exact));
      case 2 -> new Tracked(a.value.multiply(b.value), a.exact.multiply(b.exact));
      case 3 -> new Tracked(a.value.square().sqrt(), a.exact.abs());
      case 4 ->
          new Tracked(a.value.max(b.value), a.exact.compareTo(b.exact) > 0 ? a.exact : b.exact);
      default -> new Tracked(a.value.divide(b.value), a.exact.divide(b.exact));
    };
  }

  @Test
  void longsAndHalvesAreExact() {
    Real largest = Real.of(Tier.DOUBLE, Long.MAX_VALUE);
    assertThat(largest.subtract(Real.of(Tier.DOUBLE, 0x1p63)).enclosure())
        .isEqualTo(Enclosure.exactly(-1));
    assertThat(Real.of(Tier.DOUBLE, -2.5).roundAway().enclosure().round(F64))
        .hasValue(F64.encode(-3));
    assertThat(Real.of(Tier.DOUBLE, -Math.nextDown(0.5)).roundAway().enclosure().round(F64))
        .hasValue(F64.encode(-0.0));
  }

  @ParameterizedTest
  @EnumSource(names = {"DOUBLE", "DOUBLE_DOUBLE", "BITS_192"})
  void saturatedValuesKeepTheirSide(Tier tier) {
    Real huge = Real.of(tier, 1e30);
    for (Real value :
        List.of(
            ERF.apply(Real.of(tier, 100.0)),
            ERF.apply(Real.between(tier, 64, 128)),
            TANH.apply(huge))) {
      Enclosure known = value.enclosure();
      assertThat(known.head()).isEqualTo(1);
      assertThat(known.below()).isBetween(-1e-300, -Double.MIN_VALUE);
      assertThat(known.above()).isZero();
    }
    assertThat(EXP.apply(huge.negate()).enclosure().round(F64)).hasValue(0);
    assertThat(ERFC.apply(huge).enclosure().round(F64)).hasValue(0);
    assertThat(EXP.apply(huge).isFinite()).isTrue();
    assertThat(EXP.apply(Real.between(tier, 1e3, 1e7)).enclosure().round(F64))
        .hasValue(F64.encode(Double.POSITIVE_INFINITY));
    assertThat(SIN.apply(Real.of(tier, 1e-300)).lessThan(Real.of(tier, 1e-300))).contains(true);
  }

  @ParameterizedTest
  @EnumSource(names = {"DOUBLE", "DOUBLE_DOUBLE", "BITS_192"})
  void compositionsComeBackFromBeyondEveryRange(Tier tier) {
    for (double size : new double[] {1e3, 3e7, 1e10, 1e300}) {
      Real x = Real.of(tier, size);
      Real gelu = x.multiply(-0.5).multiply(ERF.apply(x.negate().divide(x.like(2).sqrt())).add(1));
      assertThat(gelu.enclosure().round(F64)).hasValue(F64.encode(-0.0));
      Real growth = EXP.apply(x);
      assertThat(LOG.apply(growth.add(1)).enclosure().round(F64)).hasValue(F64.encode(size));
      assertThat(LOG1P.apply(growth).enclosure().round(F64)).hasValue(F64.encode(size));
      assertThat(growth.divide(growth.add(1)).enclosure().round(F32)).hasValue(F32.encode(1));
    }
  }

  @Test
  void aBlockIsNaNOnlyWhereAllOfItIs() {
    assertThat(RealFunction.ASIN.apply(Real.between(Tier.DOUBLE, 2, 4)).isNaN()).isTrue();
    assertThat(RealFunction.ASIN.apply(Real.between(Tier.DOUBLE, 1, 4)).isUnknown()).isTrue();
    assertThat(RealFunction.ASIN.apply(Real.between(Tier.DOUBLE, -2, 2)).isUnknown()).isTrue();
    assertThat(LOG.apply(Real.between(Tier.DOUBLE, -1, -0.0)).isUnknown()).isTrue();
  }
}
