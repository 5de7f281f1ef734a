package org.ulpgate.conformance.strategy.search;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.strategy.enumerate.InputSpace;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.oracle.ComplexFunction;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.RealFunction;
import org.ulpgate.numerics.precise.Tier;

/**
 * How large a search is. It is bounded by a count, so that it repeats exactly; the default count
 * comes from a fixed model of what an input costs, so that searches take about the same time.
 *
 * @param preciseWork what the inputs that need big integers may cost besides; empty if every input
 *     is to be tried
 */
public record SearchPlan(long seed, long samples, OptionalLong preciseWork) {
  /** In the model's units, which are roughly nanoseconds of a warm core. */
  private static final long DEFAULT_WORK = 1_600_000_000L;

  private static final long QUICK_WORK = 200_000_000L;

  /** What may go to big integers besides. */
  private static final long DEFAULT_PRECISE_WORK = 20_000_000_000L;

  private static final long QUICK_PRECISE_WORK = 600_000_000L;

  /** No input gets more than one in so many parts of that. */
  private static final int PARTS_FOR_ONE = 16;

  /** What a call costs at 192 bits, and by what factor at each tier from there. */
  private static final long BIG_CALL = 20_000;

  private static final List<Integer> GROWTH = List.of(1, 2, 5, 18, 75);
  private static final List<Integer> GROWTH_OF_ZETA = List.of(1, 4, 20, 125, 1000);

  /** A sweep is worth more than a search, and grades each input only once. */
  private static final int SWEEP_OVERRUN = 5;

  private static final int PILOTS = 1 << 9;
  private static final int MAX_BISECTIONS = 1 << 12;
  private static final long QUICK_CALL = 150;

  /** For so few inputs, or if it is interpreted, a search may do several times its work. */
  private static final long FEW_SAMPLES = 1 << 12;

  private static final int OVERRUN = 6;
  private static final long MIN_SAMPLES = 1 << 8;

  /** Up to so many inputs, the lowering runs on the plain evaluator, at this cost a step. */
  private static final long MOST_INTERPRETED = 1 << 16;

  private static final long PLAIN_STEP = 5;

  /** In so small a search, a good share of all inputs is moved onto roots. */
  private static final int RUNS_WITH_ROOTS = 10;

  /** At about one input in so many, the grader makes every run that the lowering leaves open. */
  private static final int INPUTS_PER_CHOICE = 32;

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

  /**
   * What one stream may spend on big integers.
   *
   * @param costs of one input at each big tier
   */
  record Allowance(long work, long mostForOne, List<Long> costs) {
    long costAt(Tier tier) {
      return costs.get(tier.ordinal() - Tier.BITS_192.ordinal());
    }
  }

  /** Of exactly so many inputs. */
  public SearchPlan(long seed, long samples) {
    this(seed, samples, OptionalLong.empty());
  }

  public static SearchPlan of(Problem problem, long seed, boolean quick) {
    long work = quick ? QUICK_WORK : DEFAULT_WORK;
    // The oracle has formulas that do not cancel for each single op.
    boolean mayCancel = problem.severalOps() && !problem.roundsOnce();
    return new SearchPlan(
        seed,
        samples(problem, work),
        mayCancel
            ? OptionalLong.of(quick ? QUICK_PRECISE_WORK : DEFAULT_PRECISE_WORK)
            : OptionalLong.empty());
  }

  private static long samples(Problem problem, long work) {
    long each = perInput(problem);
    long samples = Math.max(work / each, Math.min(FEW_SAMPLES, OVERRUN * work / each));
    if (samples <= MOST_INTERPRETED) {
      int runs = problem.source().inputCount() > 1 ? RUNS_WITH_ROOTS : 1;
      long choices = problem.open().lowereds().stream().mapToLong(SearchPlan::plainCost).sum();
      long interpreted = runs * plainCost(problem.lowered()) + choices / INPUTS_PER_CHOICE;
      samples = Math.min(samples, OVERRUN * work / interpreted);
    }
    return Math.max(MIN_SAMPLES, samples);
  }

  /** Empty if every input is to be tried. */
  Optional<Allowance> allowance(Problem problem) {
    List<Long> costs =
        IntStream.range(0, GROWTH.size())
            .mapToObj(
                level ->
                    problem.source().steps().stream().mapToLong(step -> bigCost(step, level)).sum())
            .toList();
    return preciseWork.stream()
        .mapToObj(work -> new Allowance(work / streams(problem), work / PARTS_FOR_ONE, costs))
        .findFirst();
  }

  private static long bigCost(Step step, int level) {
    if (step.primitive() != Primitive.CALL) {
      return step.primitive().rounds() ? (BIG_CALL / 16) << level : 0;
    }
    MathFunction function = step.operation().function();
    if (function == RealFunction.ZETA) {
      return 40 * BIG_CALL * GROWTH_OF_ZETA.get(level);
    }
    boolean isSlow = SLOW.contains(function) || SLOWEST.contains(function);
    return (isSlow ? 4 : 1) * BIG_CALL * GROWTH.get(level);
  }

  /**
   * Whether a quick check has the time for every input of a small domain, by the precision that
   * some of them need.
   */
  public static boolean isQuickToSweep(Grader grader, InputSpace domain) {
    Problem problem = grader.problem();
    Allowance allowance = of(problem, 0, true).allowance(problem).orElse(null);
    if (allowance == null) {
      return true;
    }
    long pilots = Math.min(PILOTS, domain.size());
    long left = SWEEP_OVERRUN * QUICK_PRECISE_WORK / domain.size() * pilots;
    for (long i = 0; i < pilots && left >= 0; i++) {
      // An odd multiplier visits different patterns, in no order.
      long[] input = domain.input(i * 0x9e3779b1L % domain.size());
      for (Tier tier : EnumSet.range(Tier.DOUBLE_DOUBLE, Tier.BITS_1536)) {
        if (left < 0
            || grader.exact().at(tier, input).stream()
                .allMatch(value -> value.round().isPresent())) {
          break;
        }
        left -= allowance.costAt(Tier.values()[tier.ordinal() + 1]);
      }
    }
    return left >= 0;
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

  private static long plainCost(Kernel kernel) {
    return PLAIN_STEP * kernel.steps().size() + runCost(kernel);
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
