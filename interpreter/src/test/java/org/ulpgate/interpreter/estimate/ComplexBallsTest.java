package org.ulpgate.interpreter.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.RandomKernels;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.ComplexFunction;

/** The estimates of complex ops must hold the precise oracle's value at every size. */
class ComplexBallsTest {
  private static final int SAMPLES = 200;

  static Stream<Arguments> sources() {
    List<Arguments> sources = new ArrayList<>();
    for (ScalarType type : List.of(F32, F64)) {
      List<Expr> x = Stream.generate(() -> Expr.input(type)).limit(4).toList();
      Expr re = x.get(0).mul(x.get(2)).sub(x.get(1).mul(x.get(3)));
      Expr im = x.get(0).mul(x.get(3)).add(x.get(1).mul(x.get(2)));
      sources.add(Arguments.of("multiply", type, Kernel.of(x, List.of(re, im))));
      for (ComplexFunction function : ComplexFunction.values()) {
        List<Expr> inputs = x.subList(0, 2 * function.arity());
        Expr[] z = inputs.toArray(new Expr[0]);
        if (ComplexBalls.of(function.real(), inputs).isPresent()) {
          List<Expr> parts = List.of(Expr.call(function.real(), z), Expr.call(function.imag(), z));
          sources.add(Arguments.of(function.label(), type, Kernel.of(inputs, parts)));
        }
      }
    }
    return sources.stream();
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("sources")
  void anEstimateHoldsTheValueAndIsMostlyTight(String name, ScalarType type, Kernel source) {
    Kernel estimate = DoubleDoubleKernel.of(source).orElseThrow();
    RandomKernels awkward = new RandomKernels(1);
    Random random = new Random(2);
    int tight = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
      long[] input = new long[source.inputCount()];
      for (int i = 0; i < input.length; i++) {
        input[i] =
            random.nextInt(5) == 0
                ? awkward.value(type)
                : draw(type.format(), i == 0 ? 0 : type.format().decode(input[i - 1]), random);
      }
      long[] balls = estimate.evaluate(input);
      for (int part = 0; part < 2; part++) {
        double high = Double.longBitsToDouble(balls[3 * part]);
        double low = type == F64 ? Double.longBitsToDouble(balls[3 * part + 1]) : 0;
        double radius = Double.longBitsToDouble(balls[3 * part + 2]);
        EstimatesTest.assertHolds(onlyPart(source, part), input, high, low, radius);
        tight += radius <= Math.abs(high) * (type == F64 ? 0x1p-58 : 0x1p-46) ? 1 : 0;
      }
    }
    assertThat(tight).as(name).isGreaterThan(SAMPLES);
  }

  /** Moderate, of any size, next to the ends of the range, or on a circle where a part cancels. */
  private static long draw(FloatFormat format, double before, Random random) {
    double normal = random.nextGaussian();
    return format.encode(
        switch (random.nextInt(8)) {
          case 0 -> Math.scalb(normal, (int) (random.nextDouble(-1, 1) * format.minExponent()));
          case 1 -> Math.scalb(normal * format.minNormal(), random.nextInt(-25, 25));
          case 2 -> normal * 0.4 * format.maxFinite();
          case 3 -> Math.sqrt(Math.abs(1 - before * before));
          case 4 -> Math.sqrt(Math.abs(before * (2 + before)));
          case 5 -> normal * format.minExponent();
          default -> normal;
        });
  }

  private static Kernel onlyPart(Kernel source, int part) {
    List<Expr> inputs = source.freshInputs();
    return Kernel.of(inputs, List.of(source.inline(inputs).get(part)));
  }
}
