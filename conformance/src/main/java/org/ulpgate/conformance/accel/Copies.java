package org.ulpgate.conformance.accel;

import static org.ulpgate.conformance.accel.BlockScorer.BLOCK;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.WorstCase;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.Thresholds;
import org.ulpgate.interpreter.estimate.BlockReading;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Proportion;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.Ranges;
import org.ulpgate.numerics.measure.Defect;

/**
 * Spares a sweep the tiny and the huge f32 inputs that repeat another binade. There the lowered
 * results are in {@link Proportion} to the input, and so are the exact values, to within {@link
 * Ceiling#LEEWAY}. A block that has a {@link Ceiling} then has the same counts and the same ceiling
 * in every such binade.
 */
final class Copies {
  private static final long BINADE = 1L << F32.format().fractionBits();

  /** All that a block with a ceiling may have beside its bins. */
  private static final List<Function<Counts, WorstCase>> COUNTED =
      List.of(
          Counts::orderBreaks,
          Counts::symmetryBreaks,
          counts -> counts.of(Defect.MISMATCH, false, Problem.Part.WHOLE));

  /** Scores a block in earnest, and answers as {@link BlockScorer#score} does. */
  interface Scorer {
    Ceiling score(long start, long size, Counts counts);
  }

  private record Original(long start, Counts counts, Ceiling ceiling) {}

  /**
   * The originals at each place in a binade, and which needs of a {@link Ceiling} its binades meet.
   */
  private record Family(Map<Long, Original> originals, boolean hasOwnRun, boolean hasLine) {
    boolean admits(Ceiling ceiling) {
      return Double.isFinite(ceiling.error())
          && (hasOwnRun || !ceiling.needsOwnRun())
          && (hasLine || !ceiling.needsLine());
    }
  }

  private final Grader grader;
  private final Thresholds thresholds;
  private final long[] signs;
  private final BlockReading reading;

  /** By what is left of the programs for each sign. */
  private final Map<List<Object>, Family> families = new ConcurrentHashMap<>();

  private final Map<Long, Optional<Family>> familyOfBinade = new ConcurrentHashMap<>();

  /** If {@code withNegatives}, a block of positive inputs is scored together with its twin. */
  Copies(Grader grader, WorstCases worstCases, BlockReading reading, boolean withNegatives) {
    this.grader = grader;
    this.thresholds = new Thresholds(grader, worstCases);
    this.reading = reading;
    this.signs = withNegatives ? new long[] {0, F32.format().signMask()} : new long[] {0};
  }

  /** Scores or copies whole blocks that lie in one binade. */
  void score(long start, long size, Counts counts, Scorer scorer) {
    Family family = familyOfBinade.computeIfAbsent(start & -BINADE, this::family).orElse(null);
    if (family == null) {
      scorer.score(start, size, counts);
      return;
    }
    for (long block = start; block < start + size; block += BLOCK) {
      Original original = family.originals.get(block % BINADE);
      if (original != null && ranksNowhere(block, original.ceiling)) {
        addCopy(original.counts, block - original.start, counts);
        continue;
      }
      Counts own = new Counts();
      Ceiling ceiling = scorer.score(block, BLOCK, own);
      counts.add(own);
      if (family.admits(ceiling)) {
        family.originals.put(block % BINADE, new Original(block, own, ceiling));
      }
    }
  }

  /** Adds such counts again, for the inputs whose one pattern is greater by some distance. */
  private static void addCopy(Counts original, long distance, Counts counts) {
    counts.addUnbinned(original.inputs(), 0);
    counts.histogram().add(original.histogram());
    for (Function<Counts, WorstCase> cases : COUNTED) {
      WorstCase found = cases.apply(original);
      found
          .input()
          .ifPresent(
              first -> cases.apply(counts).add(new long[] {first[0] + distance}, found.count()));
    }
  }

  private boolean ranksNowhere(long block, Ceiling ceiling) {
    for (long sign : signs) {
      long[] first = {block | sign};
      if (ceiling.error() > thresholds.ofError(first)
          || ceiling.excess() > thresholds.ofExcess(first)) {
        return false;
      }
    }
    return true;
  }

  /** The sign of the tail, if that is known and the tail is within the leeway. */
  private static Optional<Double> sideOf(BlockReading.Line line, double slope, Range inputs) {
    double low = line.tail().lower();
    double high = line.tail().upper();
    boolean isClose =
        Math.max(-low, high) < 0.49 * Ceiling.LINE_LEEWAY * Math.abs(slope) * inputs.leastSize();
    return line.slope() == slope && line.intercept() == 0 && isClose && (low >= 0 || high <= 0)
        ? Optional.of(Math.signum(low + high))
        : Optional.empty();
  }

  private Optional<Family> family(long binade) {
    if ((binade & ~F32.format().signMask()) == 0) {
      return Optional.empty();
    }
    Problem problem = grader.problem();
    List<Object> forms = new ArrayList<>();
    boolean hasOwnRun = grader.usesOwnRun();
    boolean hasLine = true;
    for (long sign : signs) {
      long last = (binade + BINADE - 1) | sign;
      // The order of results is watched from the input before.
      List<Range> inputs = List.of(Range.between(F32, (binade - 1) | sign, last));
      List<Range> ranges = Ranges.of(problem.lowered(), inputs);
      Range results = ranges.get(problem.lowered().outputs().get(0));
      Optional<Kernel> lowered = Proportion.of(problem.lowered(), ranges);
      Range whole = Range.between(F32, binade | sign, last);
      double slope =
          lowered.isPresent() && grader.isInRange(results) && whole.isFiniteOfOneSign()
              ? reading.slope(whole, 0.49 * Ceiling.LEEWAY).orElse(0)
              : 0;
      // Among normal floats alone do ulps scale.
      if (!(Math.abs(slope) * whole.leastSize() > 2 * Float.MIN_NORMAL
          && Math.abs(slope) * whole.largestSize() < Float.MAX_VALUE / 2)) {
        return Optional.empty();
      }
      Optional<Kernel> own =
          hasOwnRun
              ? Proportion.of(problem.sourceRun(), Ranges.of(problem.sourceRun(), inputs))
              : Optional.empty();
      hasOwnRun &= own.isPresent();
      Optional<Double> side = reading.line(whole).flatMap(line -> sideOf(line, slope, whole));
      hasLine &= side.isPresent();
      Collections.addAll(forms, binade >>> 31, lowered, slope, own, side);
    }
    Family fresh = new Family(new ConcurrentHashMap<>(), hasOwnRun, hasLine);
    return Optional.of(families.computeIfAbsent(forms, key -> fresh));
  }
}
