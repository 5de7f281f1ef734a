package org.ulpgate.conformance.score;

/** The running total of a sweep or search. It can be read while threads are still adding to it. */
public final class Tally {
  /**
   * What has been found in some of the pieces of a sweep or search.
   *
   * @param due how many pieces there are, in all shards together
   */
  public record Reading(Score score, long done, long due) {}

  private final Judge judge;
  private final Score total;
  private final long due;
  private long done;

  public Tally(Judge judge, long due) {
    this.judge = judge;
    this.total = Score.empty(judge);
    this.due = due;
  }

  /** For threads that may share their leaders. */
  public Leaders leaders() {
    return total.leaders();
  }

  /**
   * Takes over what a thread has counted, which then starts from zero.
   *
   * @param times how many inputs each one counted stands for
   * @param pieces how many pieces that completes
   */
  public synchronized void take(Counts counts, int times, int pieces) {
    for (int i = 0; i < times; i++) {
      total.counts().add(counts);
    }
    counts.restart();
    done += pieces;
  }

  /** Offers leaders that a thread has kept to itself. */
  public void offer(Leaders own) {
    total.leaders().offer(own);
  }

  public synchronized long done() {
    return done;
  }

  /** A copy that later work does not change. */
  public synchronized Reading read() {
    Score copy = Score.empty(judge);
    copy.add(total);
    return new Reading(copy, done, due);
  }
}
