package org.ulpgate.conformance.bound;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import org.ulpgate.conformance.score.Effort;
import org.ulpgate.conformance.score.Judge;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Splits the inputs of a function of one float until each piece has a bound that cannot be bettered
 * or does not matter. Work is counted, and shared out in rounds, so threads change nothing.
 */
public final class BoundProver {
  public static final long DEFAULT_WORK = 60_000_000;
  private static final long FIRST_QUOTA = 1 << 16;
  private static final int MIN_BATCH = 8;
  private static final int MAX_BATCH = 256;

  private final Judge judge;
  private final Judge withoutMisses;
  private final ToIntFunction<Step> slack;
  private final List<Binade> binades = new ArrayList<>();

  /** The bound will be no lower. It changes only between batches. */
  private double floor;

  public BoundProver(Judge judge, Judge withoutMisses, ToIntFunction<Step> slack, Range inputs) {
    this.judge = judge;
    this.withoutMisses = withoutMisses;
    this.slack = slack;
    for (Range binade : binades(inputs)) {
      binades.add(new Binade(binade, judge));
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
    all.sort(Comparator.comparingLong(range -> Math.abs(Math.max(range.low(), ~range.low()) - one)));
    return all;
  }

  /**
   * @param found the largest error that is known
   */
  public List<Piece> prove(Effort effort, double found, long maxWork) {
    floor = Math.max(found, 0.5);
    refine(effort, Double.POSITIVE_INFINITY, maxWork);
    // A proof is worth more work than a better bound is.
    refine(effort, 0.25, maxWork);
    refine(effort, 0.05, maxWork / 2);
    refine(effort, PieceJudge.TOLERANCE, maxWork / 4);
    return pieces();
  }

  private void refine(Effort effort, double tolerance, long maxWork) {
    for (long quota = FIRST_QUOTA; ; quota *= 4) {
      List<Binade> due = binades.stream().filter(each -> !each.isWithin(floor, tolerance)).toList();
      int first = 0;
      do {
        long left = maxWork - work();
        if (due.isEmpty() || left <= 0 || hasFailed() || effort.progress().isStopped()) {
          return;
        }
        int end = Math.min(due.size(), first + Math.min(first + MIN_BATCH, MAX_BATCH));
        refine(effort, due.subList(first, end), tolerance, quota, left / (end - first) + 1);
        first = end;
      } while (first < due.size());
    }
  }

  private void refine(Effort effort, List<Binade> batch, double tolerance, long quota, long most) {
    effort.forEach(
        batch.size(),
        thread -> {
          PieceJudge pieces = new PieceJudge(withoutMisses, slack);
          return task -> {
            Binade binade = batch.get(task);
            binade.refine(pieces, floor, tolerance, Math.min(quota, binade.work() + most));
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

  private List<Piece> pieces() {
    return binades.stream()
        .flatMap(binade -> binade.pieces().stream())
        .sorted(Comparator.comparingLong(piece -> piece.inputs().low()))
        .toList();
  }
}
