package org.ulpgate.interpreter.compile;

import static org.assertj.core.api.Assertions.fail;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ulpgate.interpreter.estimate.Estimates;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.RandomKernels;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Real;
import org.ulpgate.numerics.oracle.RealFunction;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * Measures the Vector API against {@link Estimates#RELATIVE_ERROR}. Once C2 has compiled a loop, it
 * calls a vector math library in place of {@link Math}, so both are measured.
 */
class VectorMathTest {
  /** Four ulp at most: the bound is meant to have room to spare. */
  private static final double ALLOWED = Estimates.RELATIVE_ERROR / 8;

  private static final int TILES = Integer.getInteger("ulpgate.rounds", 1) * 4;

  static Stream<RealFunction> estimates() {
    return Stream.of(RealFunction.values()).filter(function -> estimate(function).isPresent());
  }

  private static Optional<Kernel> estimate(RealFunction function) {
    List<Expr> inputs = Stream.generate(() -> Expr.input(F64)).limit(function.arity()).toList();
    return Estimates.of(function, inputs).map(value -> Kernel.of(inputs, List.of(value)));
  }

  @ParameterizedTest
  @MethodSource("estimates")
  void anEstimateIsWithinItsErrorBeforeAndAfterCompilation(RealFunction function) {
    Kernel kernel = estimate(function).orElseThrow();
    List<Column> inputs = Column.tiles(kernel.inputTypes());
    Column output = Column.tile(F64);
    Program program =
        new SimdEngine(VectorModule.preferredBits(), 0)
            .compile(kernel)
            .bind(inputs, List.of(output));

    assertWithinError(function, program, inputs, output, 1);
    boolean vectorized = runUntilCompiled(program);
    assertWithinError(function, program, inputs, output, TILES);

    // Without AVX-512, for one, there is no vector form of pow, and the JDK goes on calling Math.
    Assumptions.assumeTrue(vectorized, "this JVM does not compile the function to vector code");
  }

  /** Only C2 keeps vectors in registers; until then each step of each round allocates one. */
  private static boolean runUntilCompiled(Program program) {
    var thread = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (int run = 0; run < 30_000; run++) {
      long before = thread.getCurrentThreadAllocatedBytes();
      program.run(Program.TILE);
      if (thread.getCurrentThreadAllocatedBytes() - before < Program.TILE) {
        return true;
      }
    }
    return false;
  }

  private static void assertWithinError(
      RealFunction function, Program program, List<Column> inputs, Column output, int tiles) {
    RandomKernels awkward = new RandomKernels(tiles);
    Random random = new Random(tiles);
    for (int tile = 0; tile < tiles; tile++) {
      for (Column input : inputs) {
        for (int lane = 0; lane < Program.TILE; lane++) {
          input.setDouble(
              lane, lane % 4 == 0 ? F64.format().decode(awkward.value(F64)) : draw(random));
        }
      }
      program.run(Program.TILE);
      for (int lane = 0; lane < Program.TILE; lane++) {
        double x = inputs.get(0).getDouble(lane);
        double y = inputs.get(inputs.size() - 1).getDouble(lane);
        Enclosure exact =
            function
                .apply(
                    Real.of(Tier.DOUBLE_DOUBLE, x),
                    Real.of(Tier.DOUBLE_DOUBLE, function.arity() == 1 ? x : y))
                .enclosure();
        double error = relativeError(output.getDouble(lane), exact);
        if (!(error <= ALLOWED)) {
          fail("%s(%a, %a) is %s, not %a", function, x, y, exact, output.getDouble(lane));
        }
      }
    }
  }

  /** Of any size, moderate, next to 1, or next to a multiple of a right angle. */
  private static double draw(Random random) {
    double normal = random.nextGaussian();
    return switch (random.nextInt(5)) {
      case 0 -> Math.scalb(normal, random.nextInt(-160, 160));
      case 1 -> Math.copySign(1 + Math.scalb(normal, -random.nextInt(54)), random.nextGaussian());
      case 2 -> Math.rint(Math.scalb(normal, random.nextInt(50))) * (Math.PI / 2);
      default -> Math.scalb(normal, random.nextInt(-6, 10));
    };
  }

  /** Beyond the range in which the bound holds, the estimate need only be beyond it too. */
  private static double relativeError(double got, Enclosure exact) {
    double due = Math.scalb(exact.head() + exact.below(), exact.scale());
    if (Double.isNaN(due) || Double.isNaN(got)) {
      return Double.isNaN(due) == Double.isNaN(got) ? 0 : 1;
    }
    if (Math.abs(due) < 0x1p-1000 || Math.abs(due) > 0x1p1000) {
      long sign = exact.round(FloatFormat.F32).orElseThrow();
      return FloatFormat.F32.encode(got) == sign && Math.abs(Math.getExponent(got)) > 990 ? 0 : 1;
    }
    return Math.max(-exact.belowFrom(got, 0), exact.aboveFrom(got, 0)) / Math.abs(due);
  }
}
