package org.ulpgate.conformance.strategy;

import java.util.Arrays;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.WorstCase;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.numerics.measure.Resolution;

/** The errors up to which an input can change none of the worst cases found so far. */
public final class Thresholds {
  private final Grader grader;
  private final WorstCases found;
  private final WorstCase[] byRegion;
  private final boolean ranksExcess;

  public Thresholds(Grader grader, WorstCases found) {
    this.grader = grader;
    this.found = found;
    this.byRegion = new WorstCase[grader.regions().count() + 1];
    this.ranksExcess = grader.classifier().excusesOwnRun();
    Arrays.setAll(byRegion, found::in);
  }

  /** For the error of the inputs of one region from {@code first} on. */
  public double ofError(long[] first) {
    return Math.min(
        of(found.worst(), first), Math.max(WorstCases.NOTABLE, of(regionOf(first), first)));
  }

  /** For the part of that error that counts against the budget. */
  public double ofExcess(long[] first) {
    double overBudget = Math.max(grader.limit(), of(found.overBudget(), first));
    return ranksExcess ? Math.min(overBudget, of(found.excess(), first)) : overBudget;
  }

  /** For the error of any input, in any region. */
  public double ofAny() {
    double lowest =
        Math.min(
            found.worst().rank(), ranksExcess ? found.excess().rank() : Double.POSITIVE_INFINITY);
    return grader.problem().hasComplexResult()
        ? -1
        : Math.min(Math.min(WorstCases.NOTABLE, grader.limit()), Resolution.below(lowest));
  }

  private static double of(WorstCase known, long[] first) {
    WorstCase.Example worst = known.example();
    if (worst == null) {
      return -1;
    }
    return WorstCase.compare(first, worst.input()) >= 0
        ? Resolution.within(worst.rank())
        : Resolution.below(worst.rank());
  }

  private WorstCase regionOf(long[] input) {
    return byRegion[grader.regions().indexOf(input)];
  }

  /** Whether an input with errors of at most these could change a worst case. */
  public boolean couldChange(long[] input, double error, double excess, double normwise) {
    return found.worst().couldLoseTo(error, input)
        || (error > WorstCases.NOTABLE && regionOf(input).couldLoseTo(error, input))
        || (excess > grader.limit() && found.overBudget().couldLoseTo(excess, input))
        || (ranksExcess && found.excess().couldLoseTo(excess, input))
        || (normwise >= 0 && found.normwise().couldLoseTo(normwise, input));
  }

  /** Whether more precision could change nothing that is kept of an input. */
  public boolean settle(long[] input, Grade grade) {
    return grade.isClassified()
        && !grade.isBudgetInDoubt()
        && !couldChange(input, grade.error(), grade.excess(), grade.normwiseError());
  }

  /** Whether a grade stands for a whole block: it is final, or classified and ranks nowhere. */
  public boolean settleBlock(long[] first, Grade grade) {
    return grade.isFinal()
        || (grade.isClassified()
            && grade.normwiseError() < 0
            && grade.error() <= ofError(first)
            && grade.excess() <= ofExcess(first));
  }
}
