package org.ulpgate.conformance.strategy.search;

import java.util.Set;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.oracle.ComplexFunction;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * How large a search is. It is bounded by a count, so that it repeats exactly; the default count
 * comes from a fixed model of what an input costs, so that searches take about the same time.
 */
public record SearchPlan(long seed, long samples) {
  /** In the model's units, which are roughly nanoseconds of a warm core. */
  private static final long DEFAULT_WORK = 1_600_000_000L;

  private static final long QUICK_WORK = 200_000_000L;
  private static final int MAX_BISECTIONS = 1 << 12;
  private static final long QUICK_CALL = 150;
  private static final long MIN_SAMPLES = 1 << 12;

  /** More streams would each climb less far toward a maximum; fewer would leave cores idle. */
  static final int USUAL_STREAMS = 8;

  private static final int MIN_STREAM_SAMPLES = 1 << 10;
  private static final int MAX_STREAMS = 1 << 16;
  private static final double STREAM_WORK = DEFAULT_WORK / 4.0;

  private static final Set<MathFunction> SLOW =
      Set.of(
          RealFunction.ERF,
          RealFunction.ERFC,
          RealFunction.ERF_INV,
          RealFunction.LGAMMA,
          RealFunction.DIGAMMA,
          RealFunction.BESSEL_I1E);
  private static final Set<MathFunction> SLOWEST =
      Set.of(RealFunction.ZETA, RealFunction.POLYGAMMA);

  public static SearchPlan of(Problem problem, long seed, boolean quick) {

    return new SearchPlan(
        seed, Math.max(MIN_SAMPLES, (quick ? QUICK_WORK : DEFAULT_WORK) / perInput(problem)));
  }

  /** Whether the oracle is too slow to be asked about billions of inputs. */
  public static boolean hasSlowOracle(Problem problem) {
    return problem.source().steps().stream()
        .anyMatch(
            step ->
                step.primitive() == Primitive.CALL
                    && SLOWEST.contains(step.operation().function()));
  }

  /** Into how many independent streams the search divides, whatever the threads and shards. */
  int streams(Problem problem) {
    double forDepth = (double) samples * (double) perInput(problem) / STREAM_WORK;
    long usual = Math.max(1, Math.min(USUAL_STREAMS, samples / MIN_STREAM_SAMPLES));
    return (int) Math.max(usual, Math.min(Math.min(MAX_STREAMS, samples), (long) forDepth));
  }

  /** How many bisections of a kernel cost as much as a share of the samples. */
  int bisections(Problem problem, Kernel kernel, double share) {

    long perTrace = 15L * kernel.steps().size() + 2 * runCost(kernel);
    return (int)
        Math.max(
            16, Math.min(MAX_BISECTIONS, share * samples * perInput(problem) / (50 * perTrace)));
  }

  /** With several inputs, some tiles are run many times to move them onto roots. */
  private static long perInput(Problem problem) {
    int runs = problem.source().inputCount() > 1 ? 2 : 1;
    return 100L * problem.outputCount()
        + runs * runCost(problem.usualRun())
        + exactCost(problem.source());
  }

  private static long runCost(Kernel kernel) {
    long cost = kernel.steps().size() / 2;
    for (Step step : kernel.steps()) {
      if (step.primitive() == Primitive.CALL) {
        boolean estimated = !step.type().isWide() && callCost(step) == QUICK_CALL;
        cost += estimated ? 10 : callCost(step);
      }
    }
    return cost;
  }

  private static long exactCost(Kernel kernel) {
    long cost = 0;
    for (Step step : kernel.steps()) {
      cost +=
          step.primitive() == Primitive.CALL ? callCost(step) : step.primitive().rounds() ? 100 : 0;
    }
    return cost;
  }

  private static long callCost(Step call) {
    MathFunction function = call.operation().function();
    if (function.equals(ComplexFunction.POW.real())
        || function.equals(ComplexFunction.POW.imag())) {
      // A huge exponent needs the angle to a thousand bits.
      return call.type().isWide() ? 80_000 : 12_000;
    }
    if (SLOWEST.contains(function)) {
      return 20_000;
    }
    return SLOW.contains(function)
        ? 2000
        : function instanceof RealFunction ? QUICK_CALL : 400L * function.arity();
  }
}
