package org.ulpgate.conformance.spec;

import java.util.EnumMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.spec.Problem.Part;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.measure.Histogram;

/** The half of the evidence that each thread keeps to itself. */
public final class Counts {
  private final Histogram histogram = new Histogram();

  /** For each defect: not shared, then shared; in any part, the real one and the imaginary one. */
  private final EnumMap<Defect, WorstCase[]> defects = new EnumMap<>(Defect.class);

  private final WorstCase undecided = new WorstCase();
  private final WorstCase orderBreaks = new WorstCase();
  private final WorstCase symmetryBreaks = new WorstCase();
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
      addUnbinned(count, count);
    } else if (!grade.isClassified()) {
      addUnbinned(count, 0);
      undecided.add(lowest, count);
    } else {
      addToBin(grade.bin(), count);
      grade.flaw().ifPresent(flaw -> add(flaw, lowest, count));
    }
  }

  public void add(Flaw flaw, long[] lowest, long count) {
    of(flaw.defect(), flaw.shared(), Part.WHOLE).add(lowest, count);
    if (flaw.inReal()) {
      of(flaw.defect(), flaw.shared(), Part.REAL).add(lowest, count);
    }
    if (flaw.inImaginary()) {
      of(flaw.defect(), flaw.shared(), Part.IMAGINARY).add(lowest, count);
    }
  }

  public void addToBin(int bin, long count) {
    inputs += count;
    histogram.add(bin, count);
  }

  public void addUnbinned(long count, long ofThemLeftOut) {
    inputs += count;
    leftOut += ofThemLeftOut;
  }

  public void add(Counts other) {
    addUnbinned(other.inputs, other.leftOut);
    histogram.add(other.histogram);
    undecided.add(other.undecided);
    orderBreaks.add(other.orderBreaks);
    symmetryBreaks.add(other.symmetryBreaks);
    other.defects.forEach(
        (defect, cases) ->
            IntStream.range(0, cases.length).forEach(i -> of(defect)[i].add(cases[i])));
  }

  /** Starts from zero again, once all has been added to a total that later counts will join. */
  public void restart() {
    inputs = 0;
    leftOut = 0;
    histogram.clear();
    Stream.concat(
            Stream.of(undecided, orderBreaks, symmetryBreaks),
            defects.values().stream().flatMap(Stream::of))
        .forEach(each -> each.clear(true));
  }

  /** The inputs that count under a defect, in any part of the result or in one. */
  public WorstCase of(Defect defect, boolean shared, Part part) {
    return of(defect)[(shared ? 3 : 0) + part.ordinal()];
  }

  private WorstCase[] of(Defect defect) {
    return defects.computeIfAbsent(
        defect, first -> Stream.generate(WorstCase::new).limit(6).toArray(WorstCase[]::new));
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
  public WorstCase undecided() {
    return undecided;
  }

  /** The inputs whose result steps the wrong way from that of the next smaller magnitude. */
  public WorstCase orderBreaks() {
    return orderBreaks;
  }

  /** The positive inputs whose result does not mirror that of their negative. */
  public WorstCase symmetryBreaks() {
    return symmetryBreaks;
  }

  public WorstCase breaks(Property property) {
    return property == Property.MONOTONICITY ? orderBreaks : symmetryBreaks;
  }
}
