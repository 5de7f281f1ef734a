package org.ulpgate.conformance.strategy;

import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.WorstCases;

/** The running total of a sweep or search. It can be read while threads are still adding to it. */
public final class RunningTotal {
  /**
   * What has been found in some of the pieces of a sweep or search.
   *
   * @param due how many pieces there are, in all shards together
   */
  public record Reading(Evidence evidence, long done, long due, PassedOver passedOver) {}

  private final Evidence total = new Evidence();
  private final long due;
  private long done;
  private PassedOver passedOver = PassedOver.NONE;

  public RunningTotal(long due) {
    this.due = due;
  }

  /** For threads that may share their worst cases. */
  public WorstCases worstCases() {
    return total.worstCases();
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

  /** Offers worst cases that a thread has kept to itself. */
  public void offer(WorstCases own) {
    total.worstCases().add(own);
  }

  public synchronized void passOver(PassedOver more) {
    passedOver = passedOver.plus(more);
  }

  public synchronized long done() {
    return done;
  }

  /** A copy that later work does not change. */
  public synchronized Reading read() {
    return new Reading(total.plus(new Evidence()), done, due, passedOver);
  }
}
