package org.ulpgate.conformance.strategy.search;

import java.util.Arrays;
import java.util.List;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.PassedOver;
import org.ulpgate.conformance.strategy.Thresholds;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.numerics.precise.Tier;

/**
 * Shares out one stream's work on big integers. An input that cancels deeply, or to a zero that no
 * precision can prove, costs as much as ten thousand others; once such inputs have had their share,
 * further ones are passed over.
 *
 * <p>It only picks inputs, and adds nothing to the evidence. It asks the grader alone and charges
 * by a fixed model, so it picks the same with any accelerator, thread count and machine.
 */
final class Ration {
  private static final List<Tier> TIERS = List.of(Tier.values());

  /** After the first tile it looks at one input in so many, until it meets a costly one. */
  private static final int STRIDE = 7;

  /** So much of the work is there from the start, and the rest comes as the stream goes on. */
  private static final double ADVANCE = 0.25;

  /** Inputs at which the source's own run was matched cannot fail, and get so much less. */
  private static final int MATCHED_WEIGHT = 4;

  private final Grader grader;
  private final Problem problem;
  private final SearchPlan.Allowance allowance;
  private final WorstCases found = new WorstCases();
  private final Thresholds thresholds;

  /** By tier, first for the results that differ from the source's own. */
  private final long[][] spent = new long[2][TIERS.size()];

  private long total;
  private boolean isAlert;
  private boolean hasFailure;
  private long passedOver;
  private long outOfReach;

  // The current input.
  private int tier;
  private boolean isRefused;

  Ration(Grader grader, SearchPlan.Allowance allowance) {
    this.grader = grader;
    this.problem = grader.problem();
    this.allowance = allowance;
    this.thresholds = new Thresholds(grader, found);
  }

  /** What it has passed over since it was last asked. */
  PassedOver take() {
    PassedOver since = new PassedOver(passedOver, outOfReach);
    passedOver = 0;
    outOfReach = 0;
    return since;
  }

  /**
   * Moves the lanes that are to be scored to the front of the inputs, and counts them.
   *
   * @param columns the inputs, then any results of compiled code
   * @param results of the lowered program
   * @param progress the share of the stream that is done
   */
  int admit(List<Column> columns, List<Column> results, int count, double progress) {
    for (int lane = 0; lane < count && !isAlert; lane += progress == 0 ? 1 : STRIDE) {
      grade(columns, results, lane, Double.NaN);
    }
    if (!isAlert) {
      return count;
    }
    double granted = (double) allowance.work() * (ADVANCE + (1 - ADVANCE) * progress);
    int kept = 0;
    for (int lane = 0; lane < count; lane++) {
      if (grade(columns, results, lane, granted)) {
        for (Column column : columns) {
          column.set(kept, column.get(lane));
        }
        kept++;
      }
    }
    passedOver += count - kept;
    return kept;
  }

  /** Whether the lane could be graded with what is granted; with NaN, whether it is cheap. */
  private boolean grade(List<Column> columns, List<Column> results, int lane, double granted) {
    long[] all = new long[columns.size()];
    long[] got = new long[results.size()];
    Column.gather(columns, lane, all);
    Column.gather(results, lane, got);
    long[] input = Arrays.copyOf(all, problem.source().inputCount());
    long[] own = grader.usesOwnRun() ? problem.sourceRun().evaluate(all) : got;
    boolean isOpen = grader.status(got) == Problem.Status.OPEN;
    if (isOpen) {
      // The usual runs stand for the others, which the grader takes until they are final.
      got = Arrays.copyOf(problem.open().lowereds().get(0).evaluate(all), got.length);
      got[problem.outputCount()] = Problem.Status.DEFINED.ordinal();
    }
    boolean matches = grader.usesOwnRun() && matches(got, own);
    tier = grader.exact().firstTier().ordinal();
    isRefused = false;
    Grade grade =
        grader.grade(
            input,
            got,
            own,
            soFar -> (!isOpen && settles(input, soFar)) || !climbs(soFar, matches, granted));
    if (!isRefused) {
      found.offer(input, grade);
      hasFailure |= grade.fails();
    }
    return !isRefused;
  }

  private boolean matches(long[] got, long[] own) {
    for (int i = 0; i < problem.outputCount(); i++) {
      if (got[i] != own[i]
          && !(problem.outputType(i).isNaN(got[i]) && problem.outputType(i).isNaN(own[i]))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether more precision could change nothing that is kept. The cheapest tier has no say, since
   * its last digits differ from one JVM to another.
   */
  private boolean settles(long[] input, Grade grade) {
    return tier > 0 && (grade.hasError() ? thresholds.settle(input, grade) : grade.isClassified());
  }

  /** Pays for the next tier if it can. No tier gets more than is left for all the others. */
  private boolean climbs(Grade soFar, boolean matches, double granted) {
    Tier next = TIERS.get(++tier);
    if (!next.isBig()) {
      return true;
    }
    isAlert = true;
    long cost = allowance.costAt(next);
    long[] account = spent[matches ? 1 : 0];
    boolean isInReach = cost <= allowance.mostForOne();
    boolean isDue =
        // A failure is never passed over for want of its last digits.
        (soFar.fails() && !hasFailure)
            // Nor is an input, unless one like it has shown whether the tier can grade it.
            || (!matches && isInReach && account[tier] == 0)
            || (account[tier] + cost) * (matches ? MATCHED_WEIGHT : 1) <= granted - (double) total;
    isRefused = !isDue || Double.isNaN(granted);
    if (!isRefused) {
      account[tier] += cost;
      total += cost;
    } else if (!isDue && !matches && account[tier] == 0) {
      outOfReach++;
    }
    return !isRefused;
  }
}
