package org.ulpgate.interpreter.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.ulpgate.numerics.oracle.RealFunction;

class ProportionTest {
  private static final long BINADE = 1 << 23;

  @Property(seed = "1", tries = 6000, shrinking = ShrinkingMode.OFF)
  void theStepsLeftGiveTheKernelsBitsAndScale(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 10) int size) {
    Kernel kernel = new RandomKernels(seed).formula(F32, size).folded();
    Random random = new Random(seed);
    long sign = random.nextBoolean() ? 0 : F32.format().signMask();
    long first = (sign | (2 + random.nextInt(252)) * BINADE);
    long second = (sign | (2 + random.nextInt(252)) * BINADE);
    Optional<Kernel> form = over(kernel, first);
    boolean alike = form.isPresent() && form.equals(over(kernel, second));
    Statistics.collect(alike);
    Statistics.coverage(cases -> cases.check(true).count(count -> count > 100));
    for (int i = 0; form.isPresent() && i < 16; i++) {
      long place = i == 0 ? 0 : i == 1 ? BINADE - 1 : random.nextInt((int) BINADE);
      long result = kernel.evaluate(first + place)[0];
      assertThat(form.get().evaluate(first + place)).as("%s", kernel).containsExactly(result);
      if (alike) {
        assertThat(kernel.evaluate(second + place))
            .as("%s", kernel)
            .containsExactly(result + second - first);
      }
    }
  }

  @Property(seed = "2", tries = 3000, shrinking = ShrinkingMode.OFF)
  void aBypassedStepHasItsOperandsBits(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 30) int size) {
    RandomKernels random = new RandomKernels(seed);
    ScalarType type = RandomKernels.FLOATS.get(Math.floorMod(seed, RandomKernels.FLOATS.size()));
    Kernel kernel = random.formula(type, size);
    Range range = random.range(type);
    List<Range> ranges = Ranges.of(kernel, List.of(range));
    for (int tried = 0; tried < 8; tried++) {
      long[] values = kernel.trace(random.valueIn(range));
      for (int i = 0; i < values.length; i++) {
        int passedOn = Bypass.of(kernel.step(i), ranges);
        assertThat(values[passedOn == Bypass.NONE ? i : passedOn])
            .as("step %d of%n%s", i, kernel)
            .isEqualTo(values[i]);
      }
    }
  }

  @Test
  void aTermIsAbsorbedOnlyUnderHalfTheStepBelowAPowerOfTwo() {
    assertThat(tiny(x -> x.sub(x.like(0x1p-66)))).isEqualTo(tiny(x -> x));
    assertThat(tiny(x -> x.sub(x.like(0x1.1p-65)))).isEmpty();
  }

  @Test
  void aCallIsKeptOnlyWhereItRoundsToAMultipleOfItsArgument() {
    assertThat(tiny(x -> Expr.call(RealFunction.LOG1P, x))).isPresent();
    assertThat(tiny(x -> Expr.call(RealFunction.ATAN2, x, x.like(2))))
        .isEqualTo(tiny(x -> x.mul(x.like(0.5))));
    assertThat(tiny(x -> Expr.call(RealFunction.ATAN2, x, x.like(3)))).isEmpty();
    assertThat(tiny(x -> Expr.call(RealFunction.LOG1P, x.mul(x.like(0x1p20))))).isEmpty();
  }

  @Test
  void aStepThatUnderflowsEndsIt() {
    assertThat(tiny(x -> x.mul(x.like(0x1p-80)).mul(x.like(0x1p80)))).isPresent();
    assertThat(tiny(x -> x.mul(x.like(0x1p-90)).mul(x.like(0x1p90)))).isEmpty();
  }

  private static Optional<Kernel> tiny(UnaryOperator<Expr> formula) {
    Expr x = Expr.input(F32);
    return over(Kernel.of(List.of(x), List.of(formula.apply(x))), F32.format().encode(0x1p-40));
  }

  private static Optional<Kernel> over(Kernel kernel, long binade) {
    Range inputs = Range.between(F32, binade, binade + BINADE - 1);
    return Proportion.of(kernel, Ranges.of(kernel, List.of(inputs)));
  }
}
