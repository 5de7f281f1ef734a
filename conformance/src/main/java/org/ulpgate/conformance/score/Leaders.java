package org.ulpgate.conformance.score;

import java.util.stream.Stream;

/** All the worst inputs that a check keeps, shared by its threads. */
public final class Leaders {
  /** Correct rounding gives up to this, so a region is ranked only above it. */
  public static final double NOTABLE = 0.5;

  private final Regions regions;
  private final double limit;
  private final Leader[] byRegion;
  private final Leader worst = new Leader();
  private final Leader overBudget = new Leader();
  private final Leader normwise = new Leader();

  public Leaders(Regions regions, double limit) {
    this.regions = regions;
    this.limit = limit;
    this.byRegion = Stream.generate(Leader::new).limit(regions.count()).toArray(Leader[]::new);
  }

  public Regions regions() {
    return regions;
  }

  public Leader worst() {
    return worst;
  }

  /** The worst of the inputs that break the budget. */
  public Leader overBudget() {
    return overBudget;
  }

  public Leader normwise() {
    return normwise;
  }

  public Leader in(int region) {
    return byRegion[region];
  }

  /** Inputs of one region from {@code first} on change no ranking with an error up to this. */
  public double bar(long[] first) {
    return Math.min(
        worst.bar(first), Math.max(NOTABLE, byRegion[regions.indexOf(first)].bar(first)));
  }

  /** Like {@link #bar}, for the inputs that may break the budget. */
  public double budgetBar(long[] first) {
    return Math.max(limit, overBudget.bar(first));
  }

  /** An error up to this changes no leader at all, from {@code first} on in its region. */
  public double lowerBar(long[] first) {
    return Math.min(bar(first), budgetBar(first));
  }

  /** Whether an input with errors of at most these could change a leader. */
  boolean couldChange(long[] input, double error, boolean mayBeOver, double normwiseError) {
    return worst.couldLose(error, input)
        || (error > NOTABLE && byRegion[regions.indexOf(input)].couldLose(error, input))
        || (mayBeOver && error > limit && overBudget.couldLose(error, input))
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
      overBudget.offer(grade.error(), input);
    }
    if (grade.normwiseError() >= 0) {
      normwise.offer(grade.normwiseError(), input);
    }
  }

  /** Offers each leader of other inputs of the same check. */
  void offer(Leaders other) {
    worst.offer(other.worst);
    overBudget.offer(other.overBudget);
    normwise.offer(other.normwise);
    for (int region = 0; region < byRegion.length; region++) {
      byRegion[region].offer(other.byRegion[region]);
    }
  }

  /** Forgets every leader. Only for leaders that one thread has to itself. */
  public void clear() {
    Stream.concat(Stream.of(worst, overBudget, normwise), Stream.of(byRegion))
        .forEach(Leader::clear);
  }
}
