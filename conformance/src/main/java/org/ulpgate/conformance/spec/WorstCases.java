package org.ulpgate.conformance.spec;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The half of the evidence that threads share, so that each can skip what cannot be the worst. */
public final class WorstCases {
  /** Correct rounding gives up to this, so a region is ranked only above it. */
  public static final double NOTABLE = 0.5;

  private final WorstCase worst = new WorstCase();
  private final WorstCase overBudget = new WorstCase();
  private final WorstCase excess = new WorstCase();
  private final WorstCase normwise = new WorstCase();
  private final Map<Integer, WorstCase> byRegion = new ConcurrentHashMap<>();

  public WorstCase worst() {
    return worst;
  }

  /** The furthest over the budget. */
  public WorstCase overBudget() {
    return overBudget;
  }

  /** The furthest beyond the error of the source's own run, where that is excused. */
  public WorstCase excess() {
    return excess;
  }

  public WorstCase normwise() {
    return normwise;
  }

  public WorstCase in(int region) {
    return byRegion.computeIfAbsent(region, first -> new WorstCase());
  }

  /** Those that may have a worst input, along the number line. */
  public List<Integer> regions() {
    return byRegion.keySet().stream().sorted().toList();
  }

  public void offer(long[] input, Grade grade) {
    if (!grade.hasError()) {
      return;
    }
    worst.offer(grade.error(), input);
    if (grade.notable) {
      in(grade.grader.regions().indexOf(input)).offer(grade.error(), input);
    }
    if (grade.isOverBudget()) {
      overBudget.offer(grade.excess(), input);
    }
    if (grade.grader.classifier().excusesOwnRun()) {
      excess.offer(grade.excess(), input);
    }
    if (grade.normwiseError() >= 0) {
      normwise.offer(grade.normwiseError(), input);
    }
  }

  public void add(WorstCases other) {
    worst.add(other.worst);
    overBudget.add(other.overBudget);
    excess.add(other.excess);
    normwise.add(other.normwise);
    other.byRegion.forEach((region, each) -> in(region).add(each));
  }

  /** Only for those that one thread has to itself. */
  public void clear() {
    Stream.concat(Stream.of(worst, overBudget, excess, normwise), byRegion.values().stream())
        .forEach(each -> each.clear(false));
  }
}
