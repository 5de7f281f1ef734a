package org.ulpgate.interpreter.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.interpreter.exact.ExactReading;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.RandomKernels;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.oracle.ComplexFunction;
import org.ulpgate.numerics.oracle.LocalPolynomial;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.RealFunction;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/** Every quick estimate must hold the precise oracle's value, which is itself held to MPFR. */
class EstimatesTest {
  static Stream<MathFunction> functionsWithDoubleDoubleEstimates() {
    return Stream.<MathFunction>concat(
            Stream.of(RealFunction.values()),
            Stream.of(ComplexFunction.DIVIDE.real(), ComplexFunction.DIVIDE.imag()))
        .filter(function -> DoubleDoubleKernel.of(call(function)).isPresent());
  }

  private static Kernel call(MathFunction function) {
    List<Expr> inputs = Stream.generate(() -> Expr.input(F64)).limit(function.arity()).toList();
    return Kernel.of(inputs, List.of(Expr.call(function, inputs.toArray(new Expr[0]))));
  }

  @ParameterizedTest
  @MethodSource("functionsWithDoubleDoubleEstimates")
  void aDoubleDoubleFunctionHoldsTheValueAndIsMostlyTight(MathFunction function) {
    Kernel source = call(function);
    Kernel estimate = DoubleDoubleKernel.of(source).orElseThrow();
    RandomKernels awkward = new RandomKernels(1);
    Random random = new Random(2);
    int tight = 0;
    for (int sample = 0; sample < 3000; sample++) {
      boolean moderate = sample % 2 == 0;
      long[] input = new long[function.arity()];
      for (int i = 0; i < input.length; i++) {
        input[i] =
            moderate
                ? F64.format().encode(Math.scalb(random.nextGaussian(), random.nextInt(8) - 5))
                : awkward.value(F64);
      }
      long[] ball = estimate.evaluate(input);
      assertHolds(source, input, value(ball[0]), value(ball[1]), value(ball[2]));
      tight +=
          moderate && (value(ball[2]) == 0 || value(ball[2]) < Math.abs(value(ball[0])) * 0x1p-60)
              ? 1
              : 0;
    }
    assertThat(tight).isGreaterThan(function == RealFunction.POW ? 600 : 1400);
  }

  @Test
  void thePowerEstimateRoundsAsTheOracleDoesAtEachPairOfLandmarks() {
    List<Expr> inputs = List.of(Expr.input(F64), Expr.input(F64));
    Kernel estimate =
        Kernel.of(
            inputs, List.of(Estimates.of(RealFunction.POW, inputs).orElseThrow().convert(F32)));
    double[] values =
        DoubleStream.of(
                0,
                0x1p-149,
                0.5,
                1,
                1.5,
                2,
                3,
                1001,
                0x1p24,
                0x1p127,
                Double.POSITIVE_INFINITY,
                Double.NaN)
            .flatMap(size -> DoubleStream.of(size, -size))
            .toArray();
    for (double x : values) {
      for (double y : values) {
        assertThat(estimate.evaluate(F64.format().encode(x), F64.format().encode(y)))
            .as("%s ^ %s", x, y)
            .containsExactly(RealFunction.POW.round(F32.format(), x, y));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SIN", "COS", "TAN"})
  void aNarrowAngleIsReducedAtEverySize(RealFunction function) {
    Expr x = Expr.input(F32);
    Kernel source = Kernel.of(List.of(x), List.of(Expr.call(function, x)));
    Kernel estimate =
        Kernel.of(
            List.of(x), List.of(Estimates.of(function, List.of(x.convert(F64))).orElseThrow()));
    Random random = new Random(1);
    // These three lie very close to multiples of a right angle.
    LongStream hard = LongStream.of(0x6f79be45, 0x50a3e87f, 0x437ce5f1);
    LongStream binades =
        LongStream.range(0, 512)
            .map(field -> field << 23)
            .flatMap(
                start -> LongStream.of(start, start + 0x7fffff, start + random.nextInt(1 << 23)));
    for (long bits : LongStream.concat(hard, binades).toArray()) {
      double value = value(estimate.evaluate(bits)[0]);
      double radius = Double.isNaN(value) || value == 0 ? 0 : 8 * Math.ulp(value);
      assertHolds(source, new long[] {bits}, value, 0, radius);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LGAMMA", "DIGAMMA"})
  void aGammaEstimateHoldsTheValue(RealFunction function) {
    Expr x = Expr.input(F32);
    Kernel source = Kernel.of(List.of(x), List.of(Expr.call(function, x)));
    Kernel estimate = BallKernel.of(source).orElseThrow();
    RandomKernels random = new RandomKernels(1);
    for (int sample = 0; sample < 1500; sample++) {
      long[] input = {random.value(F32)};
      long[] ball = estimate.evaluate(input);
      assertHolds(source, input, value(ball[0]), 0, value(ball[1]));
    }
  }

  @Property(seed = "1", tries = 1500, shrinking = ShrinkingMode.OFF)
  void aDoubleDoubleKernelHoldsTheExactReading(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 8) int size) {
    RandomKernels random = new RandomKernels(seed);
    Kernel source = random.formula(F64, size);
    for (Kernel estimate : DoubleDoubleKernel.of(source).stream().toList()) {
      for (int sample = 0; sample < 20; sample++) {
        long[] input = {random.value(F64)};
        long[] ball = estimate.evaluate(input);
        assertHolds(source, input, value(ball[0]), value(ball[1]), value(ball[2]));
      }
    }
  }

  @Property(seed = "2", tries = 3000, shrinking = ShrinkingMode.OFF)
  void aBallKernelHoldsTheExactReading(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 10) int size) {
    RandomKernels random = new RandomKernels(seed);
    Kernel source = random.formula(F32, size);
    for (Kernel estimate : BallKernel.of(source).stream().toList()) {
      for (int sample = 0; sample < 20; sample++) {
        long[] input = {random.value(F32)};
        long[] ball = estimate.evaluate(input);
        assertHolds(source, input, value(ball[0]), 0, value(ball[1]));
      }
    }
  }

  @Property(seed = "4", tries = 6000, shrinking = ShrinkingMode.OFF)
  void aBallKernelRoundsAsTheExactReadingDoesInEveryType(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 8) int size) {
    RandomKernels random = new RandomKernels(seed);
    List<ScalarType> types = List.of(random.anyFloat(), random.anyFloat());
    Kernel source = random.mixed(types, size);
    for (Kernel estimate : BallKernel.of(source).stream().toList()) {
      for (int sample = 0; sample < 10; sample++) {
        long[] input = types.stream().mapToLong(random::value).toArray();
        long[] balls = estimate.evaluate(input);
        List<ExactValue> exact = new ExactReading(source).at(Tier.BITS_384, input);
        for (int i = 0; i < exact.size(); i++) {
          ScalarType type = exact.get(i).type();
          double middle = value(balls[2 * i]);
          double radius = value(balls[2 * i + 1]);
          long low =
              type.isFloat()
                  ? type.format().encode(radius == 0 ? middle : middle - radius)
                  : balls[2 * i];
          if (Double.isFinite(radius)
              && (radius == 0 || low == type.format().encode(middle + radius))) {
            assertRoundsTo(exact.get(i), low, source, input);
          }
        }
      }
    }
  }

  @Property(seed = "5", tries = 6000, shrinking = ShrinkingMode.OFF)
  void whatIsSaidOfABoxHoldsInEveryType(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int size) {
    RandomKernels random = new RandomKernels(seed);
    List<ScalarType> types = List.of(random.anyFloat(), random.anyFloat());
    Kernel source = random.mixed(types, size);
    ExactReading exact = new ExactReading(source);
    List<Range> box = types.stream().map(random::range).toList();
    List<ExactValue> whole = exact.over(box);
    for (int sample = 0; sample < 6; sample++) {
      long[] input = box.stream().mapToLong(random::valueIn).toArray();
      List<ExactValue> point = exact.at(Tier.BITS_384, input);
      for (int i = 0; i < whole.size(); i++) {
        for (long bits : whole.get(i).round().stream().toArray()) {
          assertRoundsTo(point.get(i), bits, source, input);
        }
      }
    }
  }

  private static void assertRoundsTo(ExactValue exact, long bits, Kernel source, long[] input) {
    long due = exact.round().orElse(bits);
    if (due != bits && !(exact.type().isNaN(due) && exact.type().isNaN(bits))) {
      fail(
          "%x, not %x, at %s of%n%s",
          bits, due, Arrays.stream(input).mapToObj(Long::toHexString).toList(), source);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0x1p60, 1.5, 64, 1152921504606846977",
    "-0x1p60, -1.5, 64, -1152921504606846977",
    "0x1p63, -1.5, 64, 9223372036854775806",
    "0x1p63, 1.5, 64, 9223372036854775807",
    "0x1p60, 1.5, 32, 2147483647",
    "3, -0x1p-100, 32, 2",
    "NaN, 1, 32, 0"
  })
  void anExactSumConvertsToAnIntegerOfAnySize(double a, double b, int width, long due) {
    Expr sum = Expr.number(F32, a).add(Expr.number(F32, b));
    Kernel source =
        Kernel.of(List.of(), List.of(sum.to(Primitive.TO_SIGNED, ScalarType.integer(width))));
    assertThat(new ExactReading(source).at(Tier.BITS_192, new long[0]).get(0).round())
        .hasValue(due);
  }

  @Property(seed = "3", tries = 3000, shrinking = ShrinkingMode.OFF)
  void whatIsSaidOfABlockHoldsForItsInputs(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 8) int size) {
    RandomKernels random = new RandomKernels(seed);
    Kernel source = random.formula(F32, size);
    ExactReading exact = new ExactReading(source);
    long start = random.value(F32) & ~0xffffL;
    Range block = Range.between(F32, start, start + 0xffff);
    ExactValue whole = new BlockReading(source).over(List.of(block)).get(0);
    Optional<LocalPolynomial> fit =
        block.isFiniteOfOneSign() ? new BlockReading(source).polynomial(block) : Optional.empty();
    for (int sample = 0; sample < 8; sample++) {
      long[] input = {random.valueIn(block)};
      ExactValue point = exact.at(Tier.BITS_384, input).get(0);
      if (whole.round().isPresent()
          && point.round().isPresent()
          && !F32.isNaN(point.round().getAsLong())) {
        assertThat(whole.round()).as("%s at %x", source, input[0]).isEqualTo(point.round());
      }
      fit.ifPresent(polynomial -> assertStepsHold(source, polynomial, block, input));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {3, 500, 1e5, 1e30})
  void aLogarithmOfExponentialsHasAPolynomialPastTheirOverflow(double at) {
    Expr x = Expr.input(F32);
    Expr power = Expr.call(RealFunction.EXP, x);
    long start = F32.format().encode(at) & ~0xfffL;
    Range block = Range.between(F32, start, start + 0xfff);
    for (Expr y :
        List.of(
            Expr.call(RealFunction.LOG1P, power),
            Expr.call(RealFunction.LOG, x.like(3).add(power)),
            Expr.call(RealFunction.LOG, power.add(Expr.call(RealFunction.EXP, x.add(x)))))) {
      Kernel source = Kernel.of(List.of(x), List.of(y));
      LocalPolynomial fit = new BlockReading(source).polynomial(block).orElseThrow();
      assertThat(fit.bound()).isLessThan(at * 0x1p-40);
      assertStepsHold(source, fit, block, new long[] {start + 77});
    }
  }

  @Test
  void aBlockOfWholeFloatsIsKnownToHoldOnlyPoles() {
    Expr x = Expr.input(F32);
    Expr y = Expr.call(RealFunction.LGAMMA, x.neg()).add(x.like(1));
    ExactReading exact = new ExactReading(Kernel.of(List.of(x), List.of(y)));
    assertThat(exact.over(List.of(Range.between(F32, 0x4b000000, 0x4b00ffff))).get(0).round())
        .hasValue(0x7f800000);
    assertThat(exact.over(List.of(Range.between(F32, 0x4affffff, 0x4b00ffff))).get(0).round())
        .isEmpty();
  }

  private static void assertStepsHold(
      Kernel source, LocalPolynomial polynomial, Range block, long[] input) {
    StepPolynomial columns = new StepPolynomial();
    if (!columns.load(polynomial, block)) {
      return;
    }
    Expr x = Expr.input(F32);
    StepPolynomial.Steps steps = columns.at(x);
    List<Column> bound = new ArrayList<>(columns.columnsWith(new Column(F32, 1)));
    bound.get(bound.size() - 1).set(0, input[0]);
    long[] arguments = new long[bound.size()];
    Column.gather(bound, 0, arguments);
    long[] result =
        Kernel.of(columns.inputsWith(x), List.of(steps.nearest(), steps.fraction()))
            .evaluate(arguments);
    double nearest = F32.format().decode(result[0]);
    double fraction = Math.signum(nearest) * F32.format().decode(result[1]);
    assertHolds(
        source, input, nearest, fraction * columns.step(), columns.bound() * columns.step());
  }

  private static double value(long bits) {
    return Double.longBitsToDouble(bits);
  }

  static void assertHolds(Kernel source, long[] input, double high, double low, double radius) {
    ExactValue exact = new ExactReading(source).at(Tier.BITS_384, input).get(0);
    if (!Double.isFinite(radius) || exact.round().isEmpty()) {
      return;
    }
    String where = source + " at " + Arrays.stream(input).mapToObj(Long::toHexString).toList();
    if (!Double.isFinite(high)
        || radius == DoubleDoubleKernel.ROUNDED_ONLY
        || (radius == 0 && Math.abs(high) < 0x1p-900)) {
      assertThat(exact.type().format().round(high))
          .as(where)
          .isEqualByComparingTo(exact.type().format().decode(exact.round().getAsLong()));
      return;
    }
    Enclosure known = exact.enclosure();
    assertThat(known.head()).as(where).isFinite();
    assertThat(known.belowFrom(high, 0)).as(where).isLessThanOrEqualTo(Math.nextUp(low + radius));
    assertThat(known.aboveFrom(high, 0))
        .as(where)
        .isGreaterThanOrEqualTo(Math.nextDown(low - radius));
  }
}
