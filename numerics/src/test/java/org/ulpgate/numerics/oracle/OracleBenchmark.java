package org.ulpgate.numerics.oracle;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.math3.dfp.Dfp;
import org.apache.commons.math3.dfp.DfpField;
import org.apache.commons.math3.dfp.DfpMath;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Tier;

/** Prints nanoseconds per call on one core. Arguments name the functions; the default is all. */
public final class OracleBenchmark {
  private static final int INPUTS = 1 << 14;
  private static final int ROUNDS = 12;
  private static final long ROUND_NANOS = 10_000_000;

  private static final double[] ANY_SIZE =
      new SplittableRandom(1)
          .longs()
          .mapToDouble(Double::longBitsToDouble)
          .filter(Double::isFinite)
          .limit(INPUTS + 4)
          .toArray();
  private static final double[] MODERATE =
      new SplittableRandom(2).doubles(INPUTS + 4, 0, 4).toArray();

  private static double sink;

  private OracleBenchmark() {}

  public static void main(String[] names) {
    System.out.println("function             f64 any  f64 (0,4)  f32 (0,4)  block fit");
    for (RealFunction function : RealFunction.values()) {
      if (isAsked(names, function.label())) {
        report(function.label(), function);
      }
    }
    for (ComplexFunction function : ComplexFunction.values()) {
      if (isAsked(names, function.label())) {
        report(function.label(), function.real(), function.imag());
      }
    }
    if (isAsked(names, "score")) {
      System.out.printf(
          "round log1p and enclose asinh, f64 any: %.0f%n", time(OracleBenchmark::score));
    }
    if (isAsked(names, "dfp")) {
      compareWithDfp();
    }
    System.out.println(Double.isNaN(sink) ? "" : " ");
  }

  private static boolean isAsked(String[] names, String name) {
    return names.length == 0 || Arrays.asList(names).contains(name);
  }

  private static double score(int i) {
    double x = ANY_SIZE[i];
    return (double) RealFunction.LOG1P.round(FloatFormat.F64, Math.abs(x))
        + RealFunction.ASINH.apply(Real.of(Tier.DOUBLE_DOUBLE, x)).enclosure().below();
  }

  private static void report(String label, MathFunction... parts) {
    System.out.printf(
        "%-18s %9.0f %10.0f %10.0f %10.0f%n",
        label,
        time(i -> round(parts, FloatFormat.F64, ANY_SIZE, i)),
        time(i -> round(parts, FloatFormat.F64, MODERATE, i)),
        time(i -> round(parts, FloatFormat.F32, MODERATE, i)),
        parts[0].arity() == 1 ? time(i -> fit(parts[0], (float) MODERATE[i])) : Double.NaN);
  }

  private static double round(MathFunction[] parts, FloatFormat format, double[] inputs, int i) {
    double[] args = Arrays.copyOfRange(inputs, i, i + parts[0].arity());
    if (parts[0] == RealFunction.POLYGAMMA || parts[0] == RealFunction.ZETA) {
      args[0] = 2 + i % 8;
    }
    long bits = 0;
    for (MathFunction part : parts) {
      bits ^= part.round(format, args);
    }
    return (double) bits;
  }

  private static double fit(MathFunction function, float lo) {
    return LocalPolynomial.fit(function::apply, lo, lo * (1 + 0x1p-9))
        .map(LocalPolynomial::bound)
        .orElse(0.0);
  }

  private static void compareWithDfp() {
    DfpField field = new DfpField(40);
    System.out.printf(
        "exp: 192 bits %.0f, Dfp at 40 digits %.0f%nasinh: 192 bits %.0f, Dfp at 40 digits %.0f%n",
        time(i -> RealFunction.EXP.apply(Real.of(Tier.BITS_192, MODERATE[i])).estimate()),
        time(i -> DfpMath.exp(field.newDfp(MODERATE[i])).log10K()),
        time(i -> RealFunction.ASINH.apply(Real.of(Tier.BITS_192, MODERATE[i])).estimate()),
        time(i -> asinh(field.newDfp(MODERATE[i])).log10K()));
  }

  private static Dfp asinh(Dfp x) {
    return DfpMath.log(x.multiply(x).add(1).sqrt().add(x));
  }

  /** The best of several rounds, the first of which warm the compiler and the tables. */
  private static double time(IntToDoubleFunction call) {
    double best = Double.POSITIVE_INFINITY;
    int next = 0;
    for (int round = 0; round < Integer.getInteger("rounds", ROUNDS); round++) {
      long start = System.nanoTime();
      int calls = 0;
      for (; calls % 256 != 0 || System.nanoTime() - start < ROUND_NANOS; calls++) {
        sink += call.applyAsDouble(next++ % INPUTS);
      }
      best = Math.min(best, (double) (System.nanoTime() - start) / calls);
    }
    return best;
  }
}
