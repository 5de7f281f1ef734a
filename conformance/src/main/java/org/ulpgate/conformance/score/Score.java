package org.ulpgate.conformance.score;

/** All that a sweep or a search has found. */
public record Score(Counts counts, Leaders leaders) {
  public void add(Score other) {
    counts.add(other.counts);
    leaders.offer(other.leaders);
  }

  public static Score empty(Judge judge) {
    Subject subject = judge.subject();
    Regions regions = new Regions(subject.inputTypes());
    return new Score(new Counts(), new Leaders(regions, judge));
  }
}
