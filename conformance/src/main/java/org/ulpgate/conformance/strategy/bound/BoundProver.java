package org.ulpgate.conformance.strategy.bound;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ulpgate.conformance.result.ErrorBound;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.interpreter.bound.Phase;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Splits the inputs of a function of one float until each piece has a bound that cannot be bettered
 * or does not matter. Work is counted, and shared out in rounds, so threads change nothing.
 */
public final class BoundProver {
  /** A unit takes some 40 ns. */
  private static final long MAX_WORK = 800_000_000;

  private static final long FIRST_QUOTA = 1 << 16;
  private static final int MIN_BATCH = 8;
  private static final int MAX_BATCH = 256;
  private static final int LEADS = 4;

  /** Fewer binades than this hold few enough periods to be split by value, which is tighter. */
  private static final int MANY_PERIODS_BITS = 8;

  private final Conjecture conjecture;
  private final Effort effort;
  private final double limit;
  private final List<Binade> binades = new ArrayList<>();
  private final Grader grader;

  private final Range inputs;

  /** Whether the binades are those of the rest of a {@link Phase}, rather than of the input. */
  private final boolean byPhase;

  /** The bound will be no lower. It changes only between batches. */
  private double floor;

  /**
   * What a proof came to. It ends at the first input that fails.
   *
   * @param witness that input, or else the worst that the proof met
   * @param leads the pieces where a search is likeliest to find more
   * @param ranOut whether the work ran out with pieces still open
   */
  public record Outcome(
      ErrorBound bound, Optional<long[]> witness, List<Range> leads, boolean ranOut) {}

  /**
   * @param grader grades single inputs, with the misses of primitives that the conjecture allows
   *     for
   */
  public BoundProver(Conjecture conjecture, Grader grader, Range inputs, Effort effort) {
    this(conjecture, grader, inputs, effort, false);
  }

  private BoundProver(
      Conjecture conjecture, Grader grader, Range inputs, Effort effort, boolean byPhase) {
    this.grader = grader;
    this.inputs = inputs;
    this.byPhase = byPhase;
    this.conjecture = conjecture;
    this.effort = effort;
    this.limit = grader.limit();
    this.floor = Math.min(limit, 0.5);
    for (Range part : byPhase ? withNegatives(Phase.RESTS) : List.of(inputs)) {
      binades(part).forEach(range -> binades.add(new Binade(range, grader, byPhase)));
    }
  }

  private static List<Range> withNegatives(Range sizes) {
    return List.of(sizes, new Range(sizes.type(), ~sizes.high(), ~sizes.low()));
  }

  /** If the bound for every phase of these inputs is within the budget, their binades are done. */
  private void proveByPhase(Range side) {
    Range large =
        new Range(
            side.type(), Math.max(side.low(), inputs.low()), Math.min(side.high(), inputs.high()));
    if (binades(large).size() < MANY_PERIODS_BITS) {
      return;
    }
    BoundProver phases = new BoundProver(conjecture, grader, large, effort, true);
    phases.refine(MAX_WORK / 8);
    Piece worst = phases.pieces().stream().reduce(Piece::worse).orElseThrow();
    if (worst.obstacle() == null && worst.ulps() <= limit) {
      binades.removeIf(binade -> large.contains(binade.pieces().get(0).input(0)));
      binades.add(Binade.proved(Piece.bounded(large, worst.ulps()), grader, phases.work()));
      floor = Math.max(floor, worst.ulps());
    }
  }

  /** Zeros, infinities and NaNs stand apart. Those nearest to 1 come first, being the richest. */
  static List<Range> binades(Range inputs) {
    ScalarType type = inputs.type();
    FloatFormat format = type.format();
    long infinity = format.encode(Double.POSITIVE_INFINITY);
    long binade = 1L << format.fractionBits();
    List<Range> all = new ArrayList<>();
    for (long first = 0, last = 0; last != format.signMask() - 1; first = last + 1) {
      last =
          first == 0 || first == infinity
              ? first
              : first > infinity ? format.signMask() - 1 : first + Math.min(first, binade) - 1;
      all.add(new Range(type, Math.max(first, inputs.low()), Math.min(last, inputs.high())));
      all.add(new Range(type, Math.max(~last, inputs.low()), Math.min(~first, inputs.high())));
    }
    all.removeIf(range -> range.low() > range.high());
    long one = format.encode(1);
    all.sort(
        Comparator.comparingLong(range -> Math.abs(Math.max(range.low(), ~range.low()) - one)));
    return all;
  }

  public Outcome prove() {
    if (conjecture.isPeriodic()) {
      FloatFormat format = inputs.type().format();
      withNegatives(
              Range.between(
                  inputs.type(),
                  format.encode(Phase.LEAST_INPUT),
                  format.encode(format.maxFinite())))
          .forEach(this::proveByPhase);
    }
    boolean ranOut = refine(MAX_WORK);
    List<Piece> pieces = pieces();
    Optional<long[]> witness =
        binades.stream()
            .max(Comparator.comparing(Binade::hasFailed).thenComparingDouble(Binade::largest))
            .map(Binade::witness);
    ErrorBound bound = Stretches.of(pieces, limit, conjecture.isBeyondSource());
    return new Outcome(bound, witness, hasFailed() ? List.of() : leads(), ranOut);
  }

  /**
   * The worst piece of each of the worst binades. Settled pieces go first, as no slack is in them.
   */
  private List<Range> leads() {
    Comparator<Piece> promise =
        Comparator.comparing(Piece::settled).thenComparingDouble(Piece::ulps);
    return binades.stream()
        .flatMap(
            binade ->
                binade.pieces().stream()
                    .filter(
                        piece ->
                            piece.ulps() > Math.max(0.51, 0.9 * floor)
                                && !piece.inputs().isAllNaN())
                    .filter(piece -> piece.count() > Binade.SOME)
                    .max(promise)
                    .stream())
        .sorted(promise.reversed())
        .limit(LEADS)
        .map(Piece::inputs)
        .toList();
  }

  /** Returns whether the work ran out before all was within the budget. */
  private boolean refine(long maxWork) {
    refine(Double.MAX_VALUE, maxWork);
    boolean ranOut = work() >= maxWork;
    // A proof is worth more work than a better bound is.
    refine(0.25, maxWork);
    refine(0.05, maxWork / 2);
    refine(PieceGrader.TOLERANCE, maxWork / 4);
    return ranOut;
  }

  private void refine(double tolerance, long maxWork) {
    for (long quota = FIRST_QUOTA; ; quota = Math.min(4 * quota, maxWork)) {
      List<Binade> due = binades.stream().filter(each -> !each.isWithin(floor, tolerance)).toList();
      int first = 0;
      do {
        long left = maxWork - work();
        if (due.isEmpty() || left <= 0 || hasFailed() || effort.progress().isStopped()) {
          return;
        }
        int end = Math.min(due.size(), first + Math.min(first + MIN_BATCH, MAX_BATCH));
        refine(due.subList(first, end), tolerance, quota, left / (end - first) + 1);
        first = end;
      } while (first < due.size());
    }
  }

  private void refine(List<Binade> batch, double tolerance, long quota, long most) {
    effort.forEach(
        batch.size(),
        thread -> {
          PieceGrader pieces = new PieceGrader(conjecture, byPhase ? inputs : null);
          return task -> {
            Binade binade = batch.get(task);
            long end = Math.min(quota, binade.work() + most);
            binade.refine(
                pieces, floor, tolerance, work -> work < end && !effort.progress().isStopped());
          };
        });
    floor = Math.max(floor, batch.stream().mapToDouble(Binade::floor).max().orElseThrow());
  }

  private boolean hasFailed() {
    return binades.stream().anyMatch(Binade::hasFailed);
  }

  private long work() {
    return binades.stream().mapToLong(Binade::work).sum();
  }

  List<Piece> pieces() {
    return binades.stream()
        .flatMap(binade -> binade.pieces().stream())
        .sorted(Comparator.comparingLong(piece -> piece.inputs().low()))
        .toList();
  }
}
