package org.ulpgate.conformance.spec;

import java.util.List;

/** All that a strategy has found in some of the inputs. */
public record Evidence(Counts counts, WorstCases worstCases) {
  public Evidence() {
    this(new Counts(), new WorstCases());
  }

  public void add(long[] input, Grade grade) {
    counts.add(input, grade);
    worstCases.offer(input, grade);
  }

  /** With that of other inputs of the same problem, as a copy. */
  public Evidence plus(Evidence other) {
    Evidence sum = new Evidence();
    for (Evidence each : List.of(this, other)) {
      sum.counts.add(each.counts);
      sum.worstCases.add(each.worstCases);
    }
    return sum;
  }
}
