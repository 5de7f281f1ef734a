package org.ulpgate.conformance.bound;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ulpgate.conformance.result.ErrorBound;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Splits the inputs of a function of one float until each piece has a bound that cannot be bettered
 * or does not matter. Work is counted, and shared out in rounds, so threads change nothing.
 */
public final class BoundProver {
  /** A unit takes some 40 ns. */
  public static final long DEFAULT_WORK = 800_000_000;

  private static final long FIRST_QUOTA = 1 << 16;
  private static final int MIN_BATCH = 8;
  private static final int MAX_BATCH = 256;
  private static final int LEADS = 4;

  private final Claim claim;
  private final Effort effort;
  private final double limit;
  private final List<Binade> binades;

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
   * @param grader grades single inputs, with the misses of primitives that the claim allows for
   */
  public BoundProver(Claim claim, Grader grader, Range inputs, Effort effort) {
    this.claim = claim;
    this.effort = effort;
    this.limit = grader.budget().limit(grader.problem());
    this.floor = Math.min(limit, 0.5);
    this.binades = binades(inputs).stream().map(range -> new Binade(range, grader)).toList();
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

  public Outcome prove(long maxWork) {
    refine(Double.POSITIVE_INFINITY, maxWork);
    boolean ranOut = work() >= maxWork;
    // A proof is worth more work than a better bound is.
    refine(0.25, maxWork);
    refine(0.05, maxWork / 2);
    refine(PieceJudge.TOLERANCE, maxWork / 4);
    List<Piece> pieces = pieces();
    Optional<long[]> witness =
        binades.stream()
            .max(Comparator.comparing(Binade::hasFailed).thenComparingDouble(Binade::largest))
            .map(Binade::witness);
    ErrorBound bound = Stretches.of(pieces, limit, claim.isBeyondSource());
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

  private void refine(double tolerance, long maxWork) {
    for (long quota = FIRST_QUOTA; ; quota *= 4) {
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
          PieceJudge pieces = new PieceJudge(claim);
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

  long work() {
    return binades.stream().mapToLong(Binade::work).sum();
  }

  List<Binade> all() {
    return binades;
  }

  List<Piece> pieces() {
    return binades.stream()
        .flatMap(binade -> binade.pieces().stream())
        .sorted(Comparator.comparingLong(piece -> piece.inputs().low()))
        .toList();
  }
}
