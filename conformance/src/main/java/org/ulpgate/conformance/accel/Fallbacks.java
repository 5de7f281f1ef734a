package org.ulpgate.conformance.accel;

import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The ways to estimate a block, of which the next is tried when one leaves too much in doubt. */
final class Fallbacks {
  private final Iterator<BooleanSupplier> untried;
  private BooleanSupplier current;
  private BooleanSupplier best;
  private int fewest = Integer.MAX_VALUE;

  /** Each way switches to itself if it can, and says so. The first is in use. */
  Fallbacks(List<BooleanSupplier> ways) {
    this.untried = ways.iterator();
    this.current = untried.next();
    this.best = current;
  }

  /** Hears how many lanes the way in use has left. False if it stays in use. */
  boolean tryAnother(int lanes) {
    if (lanes <= 2 * TileScorer.FEW || (!untried.hasNext() && current.equals(best))) {
      return false;
    }
    if (lanes < fewest) {
      fewest = lanes;
      best = current;
    }
    while (untried.hasNext()) {
      current = untried.next();
      if (current.getAsBoolean()) {
        return true;
      }
    }
    current = best;
    return current.getAsBoolean();
  }
}
