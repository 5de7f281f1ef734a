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
  private static final long FIRST_QUOTA = 1 << 14;
  private static final int MAX_BATCH = 256;

  private final Judge judge;
  private final Judge withoutMisses;
  private final ToIntFunction<Step> slack;
  private final List<Binade> binades = new ArrayList<>();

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
    double floor = Math.max(found, 0.5);
    long work = 0;
    boolean failed = false;
    List<Binade> due = binades;
    for (long quota = FIRST_QUOTA; !due.isEmpty(); quota *= 4) {
      for (int first = 0, size = 8; first < due.size(); first += size, size = Math.min(2 * size, MAX_BATCH)) {
        if (failed || work >= maxWork || effort.progress().isStopped()) {
          return pieces();
        }
        List<Binade> batch = due.subList(first, Math.min(first + size, due.size()));
        long most = (maxWork - work) / batch.size() + 1;
        refine(effort, batch, floor, quota, most);
        work = binades.stream().mapToLong(Binade::work).sum();
        floor = Math.max(floor, batch.stream().mapToDouble(Binade::floor).max().orElseThrow());
        failed = batch.stream().anyMatch(Binade::hasFailed);
      }
      due = due.stream().filter(binade -> !binade.isDone()).toList();
    }
    return pieces();
  }

  private void refine(Effort effort, List<Binade> batch, double floor, long quota, long most) {
    effort.forEach(
        batch.size(),
        thread -> {
          PieceJudge pieces = new PieceJudge(withoutMisses, slack);
          return task -> {
            Binade binade = batch.get(task);
            binade.refine(pieces, floor, Math.min(quota, binade.work() + most));
          };
        });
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
