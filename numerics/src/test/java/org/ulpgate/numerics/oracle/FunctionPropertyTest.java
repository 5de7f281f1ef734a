package org.ulpgate.numerics.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.numerics.format.FloatFormat.F32;
import static org.ulpgate.numerics.format.FloatFormat.F64;

import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/** What a function claims of itself, held against its point values, which the tables check. */
class FunctionPropertyTest {
  private static double value(MathFunction function, double... args) {
    return F64.decode(function.round(F64, args));
  }

  private static double[] draw(MathFunction function, Random random) {
    return DoubleStream.generate(() -> Samples.any(random)).limit(function.arity()).toArray();
  }

  @Property(seed = "1", tries = 6000)
  void parityAndRangeHold(@ForAll RealFunction function, @ForAll Random random) {
    double[] args = draw(function, random);
    double value = value(function, args);
    assertThat(value < function.lowest(F64) || value > function.highest(F64)).isFalse();
    args[0] = -args[0];
    if (function.parity() != Parity.NONE) {
      assertThat(function.round(F64, args))
          .isEqualTo(F64.encode(function.parity() == Parity.ODD ? -value : value));
    }
  }

  @Property(seed = "2", tries = 6000)
  void aMonotoneFunctionLiesBetweenItsEnds(@ForAll RealFunction function, @ForAll Random random) {
    double[] args = draw(function, random);
    int moved = random.nextInt(args.length);
    double sign = random.nextBoolean() ? 1 : -1;
    double[] sizes =
        DoubleStream.generate(() -> Math.abs(Samples.any(random)))
            .filter(x -> !Double.isNaN(x))
            .limit(3)
            .sorted()
            .toArray();
    if (function.monotonePerSign()) {
      double[] values = new double[3];
      for (int i = 0; i < 3; i++) {
        args[moved] = sign * sizes[i];
        values[i] = value(function, args);
      }
      if (Double.isNaN(values[0]) && Double.isNaN(values[2])) {
        assertThat(values[1]).isNaN();
      } else if (!Double.isNaN(values[0]) && !Double.isNaN(values[2])) {
        assertThat(values[1])
            .isBetween(Math.min(values[0], values[2]), Math.max(values[0], values[2]));
      }
    }
  }

  @Property(seed = "3", tries = 10_000)
  void aRealFunctionOfBlocksHoldsEachPoint(@ForAll RealFunction function, @ForAll Random random) {
    assertHoldsAPoint(function, random);
  }

  @Property(seed = "4", tries = 3000)
  void aComplexFunctionOfBlocksHoldsEachPoint(
      @ForAll ComplexFunction function, @ForAll Random random) {
    assertHoldsAPoint(random.nextBoolean() ? function.real() : function.imag(), random);
  }

  /** Widens some arguments into spans or balls, which may reach across zero. */
  private static void assertHoldsAPoint(MathFunction function, Random random) {
    double[] args = draw(function, random);
    Tier tier = Tier.values()[random.nextInt(3)];
    Real[] blocks = Real.allOf(tier, args);
    for (int i = 0; i < args.length; i++) {
      double reach =
          Math.scalb(random.nextGaussian(), 1 - random.nextInt(random.nextBoolean() ? 6 : 50));
      double other = args[i] + reach * (args[i] == 0 ? 1 : args[i]);
      if (Double.isFinite(other) && (args.length == 1 || random.nextBoolean())) {
        Real span = Real.between(tier, Math.min(args[i], other), Math.max(args[i], other));
        blocks[i] = random.nextBoolean() ? span : span.ball();
      }
    }
    Enclosure block = function.apply(blocks).enclosure();
    if (!block.isUnknown()) {
      double value = value(function, args);
      String call =
          function.label()
              + Arrays.toString(args)
              + " of "
              + Arrays.toString(blocks)
              + " in "
              + block;
      boolean within =
          Double.isNaN(value)
              ? Double.isNaN(block.head())
              : block.lower() <= value && value <= block.upper();
      assertThat(within).as(call).isTrue();
      if (function.latitude(args) == Latitude.NONE) {
        assertThat(block.round(F32).stream())
            .as(call)
            .allMatch(bits -> bits == function.round(F32, args));
      }
    }
  }

  @Property(seed = "5", tries = 6000)
  void aLocalPolynomialKeepsItsBound(@ForAll RealFunction function, @ForAll Random random) {
    int start = Float.floatToIntBits((float) Samples.any(random)) & ~0x3fff;
    int count = 1 << random.nextInt(10, 17);
    double first = Float.intBitsToFloat(start);
    double last = Float.intBitsToFloat(start + count - 1);
    double order = 2 + random.nextInt(3);
    boolean fixedFirst = random.nextBoolean();
    UnaryOperator<Jet> series =
        x ->
            function.arity() == 1
                ? function.apply(x)
                : fixedFirst
                    ? function.apply(Jet.constant(order), x)
                    : function.apply(x, Jet.constant(order));
    Optional<LocalPolynomial> fit =
        LocalPolynomial.fit(series, Math.min(first, last), Math.max(first, last));
    for (int offset :
        fit.isPresent() ? new int[] {0, count - 1, random.nextInt(count)} : new int[0]) {
      Real x = Real.of(Tier.BITS_192, (double) Float.intBitsToFloat(start + offset));
      Real exact =
          function.arity() == 1
              ? function.apply(x)
              : fixedFirst ? function.apply(x.like(order), x) : function.apply(x, x.like(order));
      LocalPolynomial polynomial = fit.orElseThrow();
      double error = exact.add(-horner(polynomial, x.estimate())).abs().enclosure().upper();
      assertThat(error).as("%s at %s", function, x).isLessThanOrEqualTo(polynomial.bound());
      assertThat(
              F64.decode(exact.enclosure().round(F64).orElse(F64.encode(exact.estimate()))) + 0.0)
          .isBetween(polynomial.lowest() + 0.0, polynomial.highest() + 0.0);
    }
  }

  private static double horner(LocalPolynomial polynomial, double x) {
    double sum = 0;
    for (int k = LocalPolynomial.DEGREE; k >= 0; k--) {
      sum = Math.fma(sum, x - polynomial.center(), polynomial.coefficient(k));
    }
    return sum;
  }

  @ParameterizedTest
  @EnumSource(names = {"ERF", "ASINH", "ATAN", "TANH", "LOG1P", "BESSEL_I1E"})
  void aSmoothFunctionHasATightPolynomialInEveryBlock(RealFunction function) {
    for (int start = 1 << 23; start < 0x7f800000; start += 1 << 20) {
      double lo = Float.intBitsToFloat(start);
      LocalPolynomial fit =
          LocalPolynomial.fit(function::apply, lo, Float.intBitsToFloat(start + (1 << 14) - 1))
              .orElseThrow();
      assertThat(fit.bound()).as("at %s", lo).isLessThan(0x1p-47 * fit.coefficient(0));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LOG", "RSQRT", "CBRT", "LGAMMA", "DIGAMMA", "ACOSH"})
  void thereIsNoPolynomialAcrossASingularity(RealFunction function) {
    assertThat(LocalPolynomial.fit(x -> function.apply(x.add(-1)), 0.999, 1.001)).isEmpty();
  }
}
