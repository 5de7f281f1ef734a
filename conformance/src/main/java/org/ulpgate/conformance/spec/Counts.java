package org.ulpgate.conformance.spec;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.ulpgate.numerics.measure.Histogram;

/** What one thread has counted. Counts add up in any order. */
public final class Counts {
  private final Histogram histogram = new Histogram();
  private final Occurrences[] flaws =
      Stream.generate(Occurrences::new).limit(Flaw.COUNT).toArray(Occurrences[]::new);
  private final Occurrences undecided = new Occurrences();
  private final Occurrences orderBreaks = new Occurrences();
  private final Occurrences symmetryBreaks = new Occurrences();
  private long inputs;
  private long leftOut;

  /** Counts one input by the best grade that it could be given. */
  public void add(long[] input, Grade grade) {
    addAll(input, 1, grade);
    if (grade.isClassified() && grade.isBudgetInDoubt()) {
      undecided.add(input, 1);
    }
  }

  /**
   * Counts a block that its grade settles; which of its inputs break the budget does not matter.
   */
  public void addAll(long[] lowest, long count, Grade grade) {
    if (grade.isLeftOut()) {
      addLeftOut(count);
    } else if (!grade.isClassified()) {
      inputs += count;
      undecided.add(lowest, count);
    } else {
      addToBin(grade.bin(), count);
      grade.flaw().ifPresent(flaw -> of(flaw).add(lowest, count));
    }
  }

  public void addToBin(int bin, long count) {
    inputs += count;
    histogram.add(bin, count);
  }

  void addLeftOut(long count) {
    inputs += count;
    leftOut += count;
  }

  public void add(Counts other) {
    inputs += other.inputs;
    leftOut += other.leftOut;
    histogram.add(other.histogram);
    undecided.add(other.undecided);
    orderBreaks.add(other.orderBreaks);
    symmetryBreaks.add(other.symmetryBreaks);
    for (int i = 0; i < flaws.length; i++) {
      flaws[i].add(other.flaws[i]);
    }
  }

  /** Adds flawless counts again, for the inputs whose one pattern is greater by some distance. */
  public void addCopy(Counts original, long distance) {
    inputs += original.inputs;
    histogram.add(original.histogram);
    orderBreaks.addCopy(original.orderBreaks, distance);
    symmetryBreaks.addCopy(original.symmetryBreaks, distance);
  }

  /** Starts from zero again, once all has been added to a total that later counts will join. */
  public void restart() {
    inputs = 0;
    leftOut = 0;
    histogram.clear();
    undecided.restart();
    orderBreaks.restart();
    symmetryBreaks.restart();
    for (Occurrences flaw : flaws) {
      flaw.restart();
    }
  }

  public Occurrences of(Flaw flaw) {
    return flaws[flaw.index()];
  }

  /** Every input seen, those left out included. */
  public long inputs() {
    return inputs;
  }

  public long leftOut() {
    return leftOut;
  }

  public Histogram histogram() {
    return histogram;
  }

  /** The inputs that no tier of the oracle could grade. */
  public Occurrences undecided() {
    return undecided;
  }

  /** The inputs whose result steps the wrong way from that of the next smaller magnitude. */
  public Occurrences orderBreaks() {
    return orderBreaks;
  }

  /** The positive inputs whose result does not mirror that of their negative. */
  public Occurrences symmetryBreaks() {
    return symmetryBreaks;
  }

  /** The flaws that occurred, in the order of their defects. */
  public Map<Flaw, Occurrences> flaws() {
    Map<Flaw, Occurrences> found = new LinkedHashMap<>();
    for (int i = 0; i < flaws.length; i++) {
      if (flaws[i].count() > 0) {
        found.put(Flaw.at(i), flaws[i]);
      }
    }
    return found;
  }
}
