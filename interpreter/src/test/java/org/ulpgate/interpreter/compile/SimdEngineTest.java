package org.ulpgate.interpreter.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.ulpgate.interpreter.kernel.Program.TILE;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.RandomKernels;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.Ranges;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.RealFunction;

class SimdEngineTest {
  /** With no patience, so that every variant of a stage is compiled and tried. */
  private static final Engine SIMD = new SimdEngine(VectorModule.preferredBits(), 0);

  /** The width of NEON and SSE, where a loop with an f64 in it has two lanes. */
  private static final Engine NARROW = new SimdEngine(128, 0);

  @Test
  void theTestsRunWithTheVectorApi() {
    assertThat(SimdEngine.orPlain()).isInstanceOf(SimdEngine.class);
  }

  @Property(seed = "1", tries = 600, shrinking = ShrinkingMode.OFF)
  void givesThePlainEvaluatorsBits(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 24) int size) {
    RandomKernels random = new RandomKernels(seed);
    List<ScalarType> types = List.of(random.anyType(), random.anyType());
    Harness harness = new Harness(random.mixed(types, size));
    harness.compare(input -> random.value(types.get(input)));
  }

  @Property(seed = "5", tries = 200, shrinking = ShrinkingMode.OFF)
  void givesTheSameBitsIn128BitVectors(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 24) int size) {
    RandomKernels random = new RandomKernels(seed);
    List<ScalarType> types = List.of(ScalarType.F64, random.anyType());
    Harness harness = new Harness(NARROW, random.mixed(types, size));
    harness.compare(input -> random.value(types.get(input)));
  }

  @Property(seed = "2", tries = 200, shrinking = ShrinkingMode.OFF)
  void skippingByRangesChangesNoBit(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int size) {
    RandomKernels random = new RandomKernels(seed);
    Kernel kernel = random.formula(ScalarType.F32, size).folded();
    Harness harness = new Harness(kernel);
    for (int block = 0; block < 5; block++) {
      Range range = random.range(ScalarType.F32);
      harness.program.assume(Ranges.of(kernel, List.of(range)), TILE);
      harness.compare(input -> random.valueIn(range));
    }
  }

  /** Until the JIT has compiled a loop, the Vector API's plain Java stands in for the hardware. */
  @Property(seed = "3", tries = 12, shrinking = ShrinkingMode.OFF)
  void givesTheSameBitsOnceHot(@ForAll long seed) {
    RandomKernels random = new RandomKernels(seed);
    List<ScalarType> types = List.of(ScalarType.F32, random.anyType());
    Kernel kernel = random.mixed(types, 10);
    for (Engine engine : List.of(SIMD, NARROW)) {
      Harness harness = new Harness(engine, kernel);
      harness.compare(input -> random.value(types.get(input)));
      for (int run = 0; run < 1500; run++) {
        harness.program.run(TILE);
      }
      harness.compare(input -> random.value(types.get(input)));
    }
  }

  @Test
  void roundsEveryNarrowFormatAtEveryMidpoint() {
    for (ScalarType narrow :
        RandomKernels.FLOATS.stream().filter(type -> type.width() <= 16).toList()) {
      for (ScalarType wide : List.of(ScalarType.F32, ScalarType.F64)) {
        Expr x = Expr.input(wide);
        Harness harness =
            new Harness(Kernel.of(List.of(x), List.of(x.convert(narrow).convert(wide))));
        long[] next = {0};
        while (next[0] <= 3 * narrow.mask()) {
          harness.compare(
              input -> {
                long bits = (next[0] / 3) & narrow.mask();
                double midpoint =
                    (narrow.format().decode(bits)
                            + narrow.format().decode((bits + 1) & narrow.mask()))
                        / 2;
                return (wide.format().encode(midpoint) + next[0]++ % 3 - 1) & wide.mask();
              });
        }
      }
    }
  }

  @Test
  void aCallInF64ThatIsOnlyNarrowedGivesTheSameBits() {
    RandomKernels random = new RandomKernels(6);
    for (RealFunction function :
        List.of(RealFunction.EXP, RealFunction.ERFC, RealFunction.LGAMMA)) {
      Expr x = Expr.input(ScalarType.F32);
      Expr wide =
          Expr.call(function, x.convert(ScalarType.F64).mul(Expr.number(ScalarType.F64, 0.1)));
      Kernel kernel = Kernel.of(List.of(x), List.of(wide.convert(ScalarType.F32)));
      Harness harness = new Harness(kernel);
      harness.compare(input -> random.value(ScalarType.F32));
      Range block = Range.between(ScalarType.F32, 0x41230000, 0x4123ffff);
      harness.program.assume(Ranges.of(kernel, List.of(block)), TILE);
      harness.compare(input -> random.valueIn(block));
    }
  }

  @Test
  void theMagnitudeOfANegativeNaNIsPositive() {
    Expr x = Expr.input(ScalarType.F32);
    Expr wide = x.convert(ScalarType.F64).convert(ScalarType.F32);
    for (Engine engine : List.of(SIMD, NARROW)) {
      for (Expr y : List.of(x.abs(), x.abs().lt(x.like(3)).or(wide.lt(x.like(-3))), wide)) {
        Kernel kernel = Kernel.of(List.of(x), List.of(y));
        new Harness(engine, kernel).compare(input -> 0xfffffffeL);
      }
    }
  }

  @Test
  void leavesAHardRoundingToTheOracle() {
    Expr x = Expr.input(ScalarType.F32);
    Kernel kernel = Kernel.of(List.of(x), List.of(Expr.call(RealFunction.ATAN, x)));
    Harness harness = new Harness(kernel);
    Range block = Range.between(ScalarType.F32, 0x3d8d0000, 0x3d8dffff);
    for (List<Range> ranges : List.of(List.<Range>of(), Ranges.of(kernel, List.of(block)))) {
      harness.program.assume(ranges, TILE);
      harness.compare(input -> 0x3d8d6b23);
      // From MPFR; rounding the f64 result gives 0x3d8d31c2.
      assertThat(harness.outputs.get(0).get(0)).isEqualTo(0x3d8d31c3);
    }
  }

  @Property(seed = "4", tries = 200, shrinking = ShrinkingMode.OFF)
  void fitsAnAngleInEachQuadrant(@ForAll long seed) {
    Random random = new Random(seed);
    List<Expr> xy = List.of(Expr.input(ScalarType.F32), Expr.input(ScalarType.F32));
    Kernel kernel = Kernel.of(xy, List.of(Expr.call(RealFunction.ATAN2, xy.get(0), xy.get(1))));
    List<Range> box =
        Stream.generate(() -> Math.scalb(random.nextGaussian(), random.nextInt(40) - 20))
            .limit(2)
            .map(corner -> ScalarType.F32.format().encode(corner))
            .map(corner -> Range.between(ScalarType.F32, corner, corner + (1 << 16)))
            .toList();
    Harness harness = new Harness(kernel);
    harness.program.assume(Ranges.of(kernel, box), TILE);
    RandomKernels values = new RandomKernels(seed);
    harness.compare(input -> values.valueIn(box.get(input)));
  }

  /** Just off a tie, going through a double would round twice. */
  @Test
  void roundsALongOnlyOnce() {
    Random random = new Random(1);
    Expr x = Expr.input(ScalarType.I64);
    for (FloatFormat format : List.of(FloatFormat.F64, FloatFormat.F32, FloatFormat.BF16)) {
      ScalarType to = ScalarType.of(format);
      List<Expr> both = List.of(x.to(Primitive.FROM_SIGNED, to), x.to(Primitive.FROM_UNSIGNED, to));
      new Harness(Kernel.of(List.of(x), both))
          .compare(
              input -> {
                int tieAt = 63 - format.precision();
                long tie = ((random.nextLong() >>> tieAt | 1) << tieAt) | Long.MIN_VALUE;
                long near = (tie >>> random.nextInt(12)) + random.nextInt(3) - 1;
                return random.nextBoolean() ? near : -near;
              });
    }
  }

  private static final class Harness {
    final Kernel kernel;
    final List<Column> inputs;
    final List<Column> outputs;
    final Program program;

    Harness(Kernel kernel) {
      this(SIMD, kernel);
    }

    Harness(Engine engine, Kernel kernel) {
      this.kernel = kernel;
      this.inputs = Column.tiles(kernel.inputTypes());
      this.outputs = Column.tiles(kernel.outputTypes());
      this.program = engine.compile(kernel).bind(inputs, outputs);
    }

    void compare(IntToLongFunction values) {
      for (int lane = 0; lane < TILE; lane++) {
        for (int input = 0; input < inputs.size(); input++) {
          inputs.get(input).set(lane, values.applyAsLong(input));
        }
      }
      List<Column> expected = Column.tiles(kernel.outputTypes());
      Program plain = Engine.PLAIN.compile(kernel).bind(inputs, expected);
      plain.run(TILE);
      program.run(TILE);
      for (int lane = 0; lane < TILE; lane++) {
        if (!hex(outputs, lane).equals(hex(expected, lane))) {
          fail(
              "%s%nat %s: %s, not %s",
              kernel, hex(inputs, lane), hex(outputs, lane), hex(expected, lane));
        }
      }
      for (int tally = 0; tally < kernel.tallies().size(); tally++) {
        assertThat(program.tally(tally)).as("%s", kernel).isEqualTo(plain.tally(tally));
      }
    }

    private static List<String> hex(List<Column> columns, int lane) {
      long[] bits = new long[columns.size()];
      Column.gather(columns, lane, bits);
      return Arrays.stream(bits).mapToObj(Long::toHexString).toList();
    }
  }
}
