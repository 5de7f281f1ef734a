package org.ulpgate.conformance.spec;

import java.util.stream.Stream;
import org.ulpgate.conformance.result.Regions;

/** All the worst inputs that a check keeps, shared by its threads. */
public final class WorstCases {
  /** Correct rounding gives up to this, so a region is ranked only above it. */
  public static final double NOTABLE = 0.5;

  private final Regions regions;
  private final double limit;
  private final boolean ranksExcess;

  /** The last is for the inputs of no region. */
  private final WorstCase[] byRegion;

  private final WorstCase worst = new WorstCase();
  private final WorstCase overBudget = new WorstCase();
  private final WorstCase excess = new WorstCase();
  private final WorstCase normwise = new WorstCase();

  public WorstCases(Regions regions, Grader grader) {
    this.regions = regions;
    this.limit = grader.limit();
    this.ranksExcess = grader.classifier().excusesOwnRun();
    this.byRegion =
        Stream.generate(WorstCase::new).limit(regions.count() + 1L).toArray(WorstCase[]::new);
  }

  public Regions regions() {
    return regions;
  }

  public WorstCase worst() {
    return worst;
  }

  /** The furthest beyond the error of the source's own run, where that is excused. */
  public WorstCase excess() {
    return excess;
  }

  /** The furthest over the budget. */
  public WorstCase overBudget() {
    return overBudget;
  }

  public WorstCase normwise() {
    return normwise;
  }

  public WorstCase in(int region) {
    return byRegion[region];
  }

  /** Inputs of one region from {@code first} on change no ranking with an error up to this. */
  public double bar(long[] first) {
    return Math.min(
        worst.bar(first), Math.max(NOTABLE, byRegion[regions.indexOf(first)].bar(first)));
  }

  /** Like {@link #bar}, for the part of an error that counts against the budget. */
  public double budgetBar(long[] first) {
    double bar = Math.max(limit, overBudget.bar(first));
    return ranksExcess ? Math.min(bar, excess.bar(first)) : bar;
  }

  /** An error up to this changes no worst case at all, from {@code first} on in its region. */
  public double lowerBar(long[] first) {
    return Math.min(bar(first), budgetBar(first));
  }

  /** Whether an input with errors of at most these could change a worst case. */
  public boolean couldChange(long[] input, double error, double beyond, double normwiseError) {
    return worst.couldLose(error, input)
        || (error > NOTABLE && byRegion[regions.indexOf(input)].couldLose(error, input))
        || (beyond > limit && overBudget.couldLose(beyond, input))
        || (ranksExcess && excess.couldLose(beyond, input))
        || (normwiseError >= 0 && normwise.couldLose(normwiseError, input));
  }

  public void offer(long[] input, Grade grade) {
    if (!grade.hasError()) {
      return;
    }
    worst.offer(grade.error(), input);
    if (grade.isNotable()) {
      byRegion[regions.indexOf(input)].offer(grade.error(), input);
    }
    if (grade.isOverBudget()) {
      overBudget.offer(grade.excess(), input);
    }
    if (ranksExcess) {
      excess.offer(grade.excess(), input);
    }
    if (grade.normwiseError() >= 0) {
      normwise.offer(grade.normwiseError(), input);
    }
  }

  /** Offers each worst case of other inputs of the same check. */
  public void offer(WorstCases other) {
    worst.offer(other.worst);
    overBudget.offer(other.overBudget);
    excess.offer(other.excess);
    normwise.offer(other.normwise);
    for (int region = 0; region < byRegion.length; region++) {
      byRegion[region].offer(other.byRegion[region]);
    }
  }

  /** Forgets every worst case. Only for worst cases that one thread has to itself. */
  public void clear() {
    Stream.concat(Stream.of(worst, overBudget, excess, normwise), Stream.of(byRegion))
        .forEach(WorstCase::clear);
  }
}
