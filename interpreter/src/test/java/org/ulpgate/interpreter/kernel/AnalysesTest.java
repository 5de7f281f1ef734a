package org.ulpgate.interpreter.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ulpgate.numerics.oracle.Parity;
import org.ulpgate.numerics.oracle.RealFunction;

/** The sweep skips inputs on the word of these two analyses. */
class AnalysesTest {
  @Property(seed = "1", tries = 6000, shrinking = ShrinkingMode.OFF)
  void rangesHoldEveryStep(@ForAll long seed, @ForAll @IntRange(min = 1, max = 12) int size) {
    RandomKernels random = new RandomKernels(seed);
    List<ScalarType> types = List.of(random.anyType(), random.anyType());
    Kernel kernel = random.mixed(types, size);
    List<Range> inputs = types.stream().map(random::range).toList();
    List<Range> ranges = Ranges.of(kernel, inputs);
    for (int sample = 0; sample < 30; sample++) {
      long[] values = kernel.trace(inputs.stream().mapToLong(random::valueIn).toArray());
      for (int step = 0; step < values.length; step++) {
        assertThat(ranges.get(step).contains(values[step]))
            .as("step %d of%n%s%nover %s", step, kernel, inputs)
            .isTrue();
      }
    }
  }

  @Test
  void rangesSeeThatASaturatedFormulaIsConstant() {
    Kernel kernel = of(x -> Expr.call(RealFunction.LOG, x.like(1).sub(x.mul(x)).sqrt()));
    assertThat(output(kernel, 1e-9, 1e-8)).isEqualTo(Range.of(F32, 0));
    assertThat(output(kernel, 2, 3).isAllNaN()).isTrue();
    assertThat(output(kernel, 0.25, 0.5).isPoint()).isFalse();
  }

  @ParameterizedTest
  @EnumSource(names = {"ADD", "SUBTRACT", "AND", "OR", "XOR"})
  void rangesHoldForEveryPairOfIntervalsOfFourBits(Primitive primitive) {
    ScalarType type = ScalarType.integer(4);
    List<Expr> inputs = List.of(Expr.input(type), Expr.input(type));
    Kernel kernel = Kernel.of(inputs, List.of(inputs.get(0).apply(primitive, inputs.get(1))));
    List<Range> intervals = new ArrayList<>();
    for (int low = -8; low < 8; low++) {
      for (int high = low; high < 8; high++) {
        intervals.add(new Range(type, low, high));
      }
    }
    for (Range left : intervals) {
      for (Range right : intervals) {
        Range result = Ranges.of(kernel, List.of(left, right)).get(2);
        LongStream values =
            members(left).flatMap(a -> members(right).map(b -> kernel.evaluate(a, b)[0]));
        assertThat(values.allMatch(result::contains)).as("%s and %s", left, right).isTrue();
      }
    }
  }

  private static LongStream members(Range range) {
    return LongStream.rangeClosed(range.low(), range.high()).map(range.type()::fromOrdinal);
  }

  @Test
  void rangesFollowTheBitsOfAFloat() {
    Kernel exponent = of(x -> x.asInteger().and(x.asInteger().likeBits(0x7f800000)).bitcast(F32));
    assertThat(output(exponent, 4.5, 7)).isEqualTo(Range.of(F32, F32.format().encode(4)));
    Kernel next = of(x -> x.asInteger().add(x.asInteger().like(1)).bitcast(F32));
    assertThat(output(next, 2, 3).highValue()).isEqualTo(Math.nextUp(3f));
  }

  @Test
  void onlyALargeFloatIsKnownToHaveNoFraction() {
    Kernel fraction = of(x -> x.sub(x.apply(Primitive.FLOOR)));
    assertThat(output(fraction, -1e30, -0x1p23)).isEqualTo(Range.of(F32, 0));
    assertThat(output(fraction, 0x1p23 - 1, 1e30).contains(F32.format().encode(0.5))).isTrue();
  }

  @Property(seed = "2", tries = 20000, shrinking = ShrinkingMode.OFF)
  void aProvedSymmetryHolds(@ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int size) {
    RandomKernels random = new RandomKernels(seed);
    Kernel kernel = random.formula(F32, size);
    Parity parity = Symmetry.of(kernel).get(0);
    for (int sample = 0; parity != Parity.NONE && sample < 40; sample++) {
      long x = random.value(F32);
      long here = kernel.evaluate(x)[0];
      long there = kernel.evaluate(x ^ 0x80000000L)[0];
      if (!F32.isNaN(x) && !(F32.isNaN(here) && F32.isNaN(there))) {
        assertThat(here ^ there)
            .as("%s at %x", kernel, x)
            .isEqualTo(parity == Parity.ODD ? 0x80000000L : 0);
      }
    }
  }

  @Test
  void provesOnlyASymmetricClampOdd() {
    assertThat(Symmetry.of(of(x -> x.max(x.like(-4)).min(x.like(4))))).containsExactly(Parity.ODD);
    assertThat(Symmetry.of(of(x -> x.max(x.like(-4)).min(x.like(5))))).containsExactly(Parity.NONE);
    assertThat(Symmetry.of(of(x -> x.max(x.like(4)).min(x.like(-4))))).containsExactly(Parity.NONE);
    assertThat(Symmetry.of(of(x -> x.min(x.like(9)).max(x.like(-4)).min(x.like(4)))))
        .containsExactly(Parity.ODD);
    assertThat(Symmetry.of(of(x -> x.max(x.like(0)).max(x.like(-4)).min(x.like(4)))))
        .containsExactly(Parity.NONE);
    assertThat(Symmetry.of(of(x -> x.sub(x.mul(x).mul(x))))).containsExactly(Parity.NONE);
  }

  private static Kernel of(UnaryOperator<Expr> formula) {
    Expr x = Expr.input(F32);
    return Kernel.of(List.of(x), List.of(formula.apply(x)));
  }

  private static Range output(Kernel kernel, double low, double high) {
    Range input = Range.between(F32, F32.format().encode(low), F32.format().encode(high));
    return kernel.outputsOf(Ranges.of(kernel, List.of(input))).get(0);
  }
}
