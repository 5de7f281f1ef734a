package org.ulpgate.conformance.accel;

import static org.ulpgate.conformance.accel.BlockScorer.BLOCK;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.WorstCase;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.interpreter.estimate.JetReading;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Proportion;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.Ranges;
import org.ulpgate.numerics.oracle.Slope;

/**
 * Spares a sweep the tiny f32 inputs that repeat another binade. There the lowered results are in
 * {@link Proportion} to the input, and so are the exact values, to within {@link
 * SmoothScorer#LEEWAY}. A block that passed the smooth scorer then has the same counts and the same
 * bound on its errors in every such binade.
 */
final class Copies {
  private static final long BINADE = 1L << F32.format().fractionBits();

  /** Scores a block in earnest, and answers as {@link BlockScorer#score} does. */
  interface Scorer {
    double score(long start, long size, Counts counts);
  }

  private record Original(long start, Counts counts, double ceiling) {}

  private final Grader grader;
  private final Thresholds thresholds;
  private final long[] signs;

  /** The exact values are proportional for the patterns below this. */
  private final long limit;

  /** By the steps that are left for each sign, the originals at each place in a binade. */
  private final Map<List<Kernel>, Map<Long, Original>> families = new ConcurrentHashMap<>();

  private final Map<Long, Optional<Map<Long, Original>>> familyOfBinade = new ConcurrentHashMap<>();

  /** If {@code withNegatives}, a block of positive inputs is scored together with its twin. */
  Copies(Grader grader, WorstCases worstCases, boolean withNegatives) {
    this.grader = grader;
    this.thresholds = new Thresholds(grader, worstCases);
    this.signs = withNegatives ? new long[] {0, F32.format().signMask()} : new long[] {0};
    this.limit = F32.format().encode(proportionalReach(grader));
  }

  /** The first serves where the next term of the series is cubic, the second where it is square. */
  private static double proportionalReach(Grader grader) {
    for (double reach : new double[] {0x1p-26, 0x1p-50}) {
      Slope slope = new JetReading(grader.problem().source()).slope(reach);
      if (slope.isWithin(slope.middle(), 0.49 * SmoothScorer.LEEWAY)) {
        return reach;
      }
    }
    return 0;
  }

  /** Scores or copies whole blocks that lie in one binade. */
  void score(long start, long size, Counts counts, Scorer scorer) {
    Map<Long, Original> originals =
        start < BINADE || start >= limit
            ? null
            : familyOfBinade.computeIfAbsent(start & -BINADE, this::family).orElse(null);
    if (originals == null) {
      scorer.score(start, size, counts);
      return;
    }
    for (long block = start; block < start + size; block += BLOCK) {
      Original original = originals.get(block % BINADE);
      if (original != null && ranksNowhere(block, original.ceiling)) {
        addCopy(original.counts, block - original.start, counts);
        continue;
      }
      Counts own = new Counts();
      double ceiling = scorer.score(block, BLOCK, own);
      counts.add(own);
      if (Double.isFinite(ceiling)) {
        originals.put(block % BINADE, new Original(block, own, ceiling));
      }
    }
  }

  /** Adds flawless counts again, for the inputs whose one pattern is greater by some distance. */
  private static void addCopy(Counts original, long distance, Counts counts) {
    counts.addUnbinned(original.inputs(), 0);
    counts.histogram().add(original.histogram());
    for (Property property : List.of(Property.MONOTONICITY, Property.SYMMETRY)) {
      WorstCase breaks = original.breaks(property);
      breaks
          .input()
          .ifPresent(
              first ->
                  counts.breaks(property).add(new long[] {first[0] + distance}, breaks.count()));
    }
  }

  private boolean ranksNowhere(long block, double error) {
    for (long sign : signs) {
      if (error > thresholds.ofBoth(new long[] {block | sign})) {
        return false;
      }
    }
    return true;
  }

  private Optional<Map<Long, Original>> family(long binade) {
    Kernel lowered = grader.problem().lowered();
    List<Kernel> forms = new ArrayList<>();
    for (long sign : signs) {
      // The order of results is watched from the input before.
      Range inputs = Range.between(F32, (binade - 1) | sign, (binade + BINADE - 1) | sign);
      List<Range> ranges = Ranges.of(lowered, List.of(inputs));
      Range results = ranges.get(lowered.outputs().get(0));
      // An exact value in the binade of such a result, or the one below, is not subnormal.
      if (results.leastSize() >= 4 * F32.format().minNormal() && grader.isInRange(results)) {
        Proportion.of(lowered, ranges).ifPresent(forms::add);
      }
    }
    return forms.size() < signs.length
        ? Optional.empty()
        : Optional.of(families.computeIfAbsent(forms, key -> new ConcurrentHashMap<>()));
  }
}
