package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.numerics.oracle.RealFunction.ASINH;
import static org.ulpgate.numerics.oracle.RealFunction.ATAN;
import static org.ulpgate.numerics.oracle.RealFunction.COS;
import static org.ulpgate.numerics.oracle.RealFunction.COSH;
import static org.ulpgate.numerics.oracle.RealFunction.ERF;
import static org.ulpgate.numerics.oracle.RealFunction.ERFC;
import static org.ulpgate.numerics.oracle.RealFunction.EXP;
import static org.ulpgate.numerics.oracle.RealFunction.EXP2;
import static org.ulpgate.numerics.oracle.RealFunction.EXPM1;
import static org.ulpgate.numerics.oracle.RealFunction.HYPOT;
import static org.ulpgate.numerics.oracle.RealFunction.LOG;
import static org.ulpgate.numerics.oracle.RealFunction.LOG1P;
import static org.ulpgate.numerics.oracle.RealFunction.LOG2;
import static org.ulpgate.numerics.oracle.RealFunction.LOGISTIC;
import static org.ulpgate.numerics.oracle.RealFunction.POW;
import static org.ulpgate.numerics.oracle.RealFunction.RSQRT;
import static org.ulpgate.numerics.oracle.RealFunction.SIN;
import static org.ulpgate.numerics.oracle.RealFunction.SINH;
import static org.ulpgate.numerics.oracle.RealFunction.TANH;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.KernelPairs;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * Random formulas of the kind that activations and losses are: they cancel, saturate and overflow.
 */
final class EverydaySources {
  private static final List<RealFunction> FUNCTIONS =
      List.of(
          EXP,
          EXP,
          EXP,
          LOG,
          LOG1P,
          LOG1P,
          TANH,
          TANH,
          ERF,
          ERFC,
          EXPM1,
          LOGISTIC,
          SIN,
          COS,
          ATAN,
          ASINH,
          SINH,
          COSH,
          EXP2,
          LOG2,
          RSQRT,
          RealFunction.CBRT);
  private static final List<Double> CONSTANTS =
      List.of(
          1.0, 1.0, 1.0, -1.0, 0.5, 2.0, 1.5, 3.0, 0.75, Math.log(2), Math.sqrt(0.5), 1e-6, 20.0);

  private final KernelPairs pairs;
  private final Random random;
  private final Expr x = Expr.input(F32);

  EverydaySources(long seed) {
    this.pairs = new KernelPairs(seed);
    this.random = new Random(~seed);
  }

  Kernel source() {
    List<Expr> pool = new ArrayList<>(List.of(x));
    for (int steps = random.nextInt(2, 8); steps > 0; steps--) {
      pool.add(step(pool.get(pool.size() - 1), pool));
    }
    return Kernel.of(List.of(x), List.of(pool.get(pool.size() - 1)));
  }

  private Expr step(Expr last, List<Expr> pool) {
    Expr constant = x.like(pairs.pick(CONSTANTS));
    Expr other = random.nextInt(3) == 0 ? pairs.pick(pool) : random.nextBoolean() ? x : constant;
    return switch (random.nextInt(20)) {
      case 0, 1, 2, 3, 4, 5 -> Expr.call(pairs.pick(FUNCTIONS), last);
      case 6, 7 -> last.add(other);
      case 8, 9 -> last.sub(other);
      case 10 -> other.sub(last);
      case 11, 12, 13 -> last.mul(other);
      case 14 -> last.div(other);
      case 15 -> other.div(last);
      case 16 -> pairs.pick(List.of(last.neg(), last.abs().neg(), last.sqrt(), last.max(constant)));
      case 17 -> Expr.select(x.gt(constant), other, last);
      case 18 -> Expr.call(LOG1P, Expr.call(EXP, last));
      default ->
          pairs.pick(
              List.of(
                  Expr.call(POW, last, constant),
                  Expr.call(HYPOT, last, other),
                  last.apply(Primitive.ROUND_EVEN),
                  last.convert(ScalarType.of(FloatFormat.BF16)).convert(F32)));
    };
  }

  /** With a lowering that is right, or a little or far off, under any budget. */
  Grader grader() {
    Kernel source = source();
    Expr own = source.inline(List.of(x)).get(0);
    Kernel lowered =
        switch (random.nextInt(4)) {
          case 0 ->
              Kernel.of(
                  List.of(x),
                  List.of(
                      own.mul(x.like(pairs.pick(List.of(1 + 0x1p-23, 1 - 0x1p-21, 1.001, -1.0))))));
          case 1 ->
              Kernel.of(
                  List.of(x),
                  List.of(
                      random.nextBoolean()
                          ? x.mul(x.like(pairs.pick(CONSTANTS)))
                          : own.mul(x.like(3)).div(x.like(3))));
          default -> pairs.lowered(source);
        };
    return pairs.grader(KernelPairs.problem(source, lowered));
  }

  /** As often at a tiny or a huge number as at a moderate one. */
  long start(int size) {
    int exponent =
        random.nextBoolean() ? random.nextInt(255) : 127 + (int) (random.nextGaussian() * 8);
    int fraction = random.nextInt(4) == 0 ? -random.nextInt(2) : random.nextInt();
    return (random.nextLong(2) << 31 | (long) exponent << 23 | (fraction & 0x7fffff)) & -size;
  }
}
