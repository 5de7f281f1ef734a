package org.ulpgate.interpreter.bound;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.RandomKernels;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Expansions;
import org.ulpgate.numerics.taylor.TaylorModel;

/** Holds all that is said of each step against the plain evaluator. */
class PieceRunTest {
  private static final int KERNELS = Integer.getInteger("ulpgate.kernels", 3000);
  private static final List<FloatFormat> FORMATS =
      List.of(FloatFormat.F16, FloatFormat.BF16, FloatFormat.F32, FloatFormat.F64);

  @Test
  void everyInputAgreesWithSomePath() {
    int compared = 0;
    for (int seed = 0; seed < KERNELS; seed++) {
      Random random = new Random(31L * seed);
      RandomKernels kernels = new RandomKernels(seed);
      ScalarType type = ScalarType.of(FORMATS.get(seed % 4));
      Kernel kernel =
          switch (seed % 3) {
            case 0 -> kernels.mixed(List.of(type), 12);
            case 1 -> kernels.formula(type, 8);
            default -> tricks(type, random);
          };
      Range piece = piece(type, kernels.value(type), random);
      List<List<Enclosed>> paths = paths(kernel, piece);
      for (int i = 0; i < 8 && !paths.isEmpty(); i++) {
        long input = i == 0 ? piece.lowBits() : i == 1 ? piece.highBits() : kernels.valueIn(piece);
        long[] trace = kernel.trace(input);
        TaylorModel t = position(piece, input);
        List<Optional<String>> faults = paths.stream().map(path -> fault(path, trace, t)).toList();
        assertThat(faults)
            .as("seed %d, input %x in %s of%n%s", seed, input, piece, kernel)
            .contains(Optional.empty());
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(6 * KERNELS);
  }

  @Test
  void findsThatTwoSumIsExact() {
    Expr x = Expr.input(ScalarType.F64);
    Expr sum = x.add(x.like(1000.1));
    Expr lost = x.like(1000.1).sub(sum).add(x);
    Kernel kernel = Kernel.of(List.of(x), List.of(sum, lost));
    Range piece = Range.between(x.type(), FloatFormat.F64.encode(1), FloatFormat.F64.encode(1.9));

    List<Enclosed> values = paths(kernel, piece).get(0);
    List<Enclosed> terms = kernel.outputsOf(values);
    TaylorModel exact = values.get(0).model.add(1000.1);

    assertThat(terms.get(0).model.subtract(exact).size(-44)).isBetween(1.0, 1.001);
    assertThat(terms.get(0).model.add(terms.get(1).model).subtract(exact).size(0))
        .isLessThan(0x1p-90);
  }

  /** Sums that cancel, products of halves, and arithmetic on bits. */
  private static Kernel tricks(ScalarType type, Random random) {
    Expr input = Expr.input(type);
    List<Expr> pool = new ArrayList<>(List.of(input));
    int places = type.format().fractionBits();
    for (int i = 0; i < 10; i++) {
      Expr x = pool.get(pool.size() - 1 - random.nextInt(Math.min(3, pool.size())));
      Expr y = pool.get(random.nextInt(pool.size()));
      Expr c = x.like(Math.scalb((double) random.nextInt(-9, 10), random.nextInt(-places, 4)));
      Expr bits = x.asInteger();
      int shift = random.nextInt(1, places + 3);
      Expr some = bits.likeBits(random.nextLong() >> random.nextInt(64));
      Expr magic = x.like(Math.scalb(1.5, shift));
      pool.add(
          switch (random.nextInt(16)) {
            case 0, 1 -> x.sub(y);
            case 2 -> x.add(c);
            case 3, 4 -> x.mul(random.nextBoolean() ? y : c);
            case 5 -> x.fma(y, x.mul(y).neg());
            case 6 -> x.add(magic).sub(magic);
            case 7 ->
                bits.add(bits.likeBits(1L << (shift - 1)))
                    .and(bits.likeBits(-1L << shift))
                    .bitcast(type);
            case 8 -> bits.and(some).or(c.asInteger()).bitcast(type);
            case 9 -> bits.xor(some).bitcast(type);
            case 10 -> some.sub(bits.shiftRightSigned(1)).bitcast(type);
            case 11 -> bits.div(bits.like(3)).add(c.asInteger()).bitcast(type);
            case 12 ->
                bits.shiftRightUnsigned(shift)
                    .shiftLeft(shift)
                    .or(y.asInteger().and(bits.likeBits((1L << shift) - 1)))
                    .bitcast(type);
            case 13 -> x.to(Primitive.TO_SIGNED, bits.type()).to(Primitive.FROM_SIGNED, type);
            case 14 -> Expr.select(x.abs().lt(c), x.mul(x.like(0)), x);
            default -> bits.resize(ScalarType.integer(shift)).to(Primitive.FROM_UNSIGNED, type);
          });
    }
    return Kernel.of(List.of(input), pool);
  }

  /** Finite and of one sign, of any length up to two binades. */
  private static Range piece(ScalarType type, long near, Random random) {
    FloatFormat format = type.format();
    long largest = format.encode(format.maxFinite());
    long length = 1 + random.nextLong(2L << random.nextInt(format.precision()));
    long start = random.nextBoolean() ? near : format.encode(random.nextGaussian() * 4);
    long size = Math.min(start & ~format.signMask(), largest - length);
    long sign = start & format.signMask();
    return Range.between(type, sign | size, sign | (size + length));
  }

  /** None if a run gave up. */
  private static List<List<Enclosed>> paths(Kernel kernel, Range piece) {
    List<List<Enclosed>> paths = new ArrayList<>();
    Path path = new Path();
    do {
      PieceRun run =
          new PieceRun(kernel, piece, null, path, piece.type().format().precision(), step -> 0);
      try {
        List<Enclosed> values = new ArrayList<>();
        for (int step = 0; step < kernel.steps().size(); step++) {
          values.add(run.value(step));
        }
        paths.add(values);
      } catch (Path.Ended end) {
        assertThat(end.empty || end.window.isPresent()).as("%s on %s", kernel, piece).isTrue();
        if (!end.empty) {
          return List.of();
        }
      }
    } while (path.next() && paths.size() < 64);
    return paths.size() < 64 ? paths : List.of();
  }

  private static TaylorModel position(Range piece, long input) {
    TaylorModel x = TaylorModel.of(piece.type().format().decode(input));
    TaylorModel width = TaylorModel.of(piece.highValue()).add(-piece.lowValue());
    return Expansions.divide(x.add(-piece.lowValue()).scalb(1), width).add(-1);
  }

  private static Optional<String> fault(List<Enclosed> path, long[] trace, TaylorModel t) {
    for (int step = 0; step < trace.length; step++) {
      Enclosed claim = path.get(step);
      Enclosed truth = Enclosed.constant(Range.of(claim.range.type(), trace[step]));
      boolean holds =
          claim.range.contains(trace[step])
              && (!claim.isFinite() || truth.isFinite())
              && (!truth.isFinite()
                  || (claim.quantum <= truth.quantum && claim.digits >= truth.digits))
              && Expansions.signum(claim.model.at(t).subtract(truth.model)) == 0;
      if (!holds) {
        return Optional.of(
            "step " + step + " is " + Long.toHexString(trace[step]) + " in " + claim.range);
      }
    }
    return Optional.empty();
  }
}
