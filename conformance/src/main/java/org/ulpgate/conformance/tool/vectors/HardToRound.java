package org.ulpgate.conformance.tool.vectors;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ulpgate.conformance.accel.TileScorer;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.generate.SeededChoices;
import org.ulpgate.conformance.strategy.search.SearchPlan;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.measure.Resolution;

/**
 * Searches stretches of the inputs, each for the one whose exact result is nearest to a tie. That
 * is the worst input of a check of the op against its own, correctly rounded run.
 */
final class HardToRound {
  /** A stretch is this many bits shorter than a binade. */
  private static final int STRETCHES_PER_BINADE_BITS = 3;

  private static final int DRAWS_PER_STRETCH = 32;

  /** Where results are this close to floats, as in a saturated tail, no tie is near. */
  private static final double MIN_ERROR = 0x1p-6;

  private final Grader grader;
  private final Inputs inputs;
  private final SearchPlan plan;

  HardToRound(Grader grader, Inputs inputs, SearchPlan plan) {
    this.grader = grader;
    this.inputs = inputs;
    this.plan = plan;
  }

  List<long[]> find(int stretches, Effort effort) {
    List<Optional<long[]>> found =
        new ArrayList<>(Collections.nCopies(stretches, Optional.empty()));
    effort.forEach(
        stretches,
        thread ->
            stretch -> {
              Choices choices = new SeededChoices(plan.seed(), stretch);
              long samples = plan.samples() / stretches;
              found.set(
                  stretch,
                  center(choices)
                      .flatMap(center -> hardestAround(center, samples, choices, effort)));
              effort.progress().advance(1.0 / stretches);
            });
    return found.stream().flatMap(Optional::stream).toList();
  }

  private Optional<long[]> center(Choices choices) {
    long[] center = new long[inputs.size()];
    for (int draw = 0; draw < DRAWS_PER_STRETCH; draw++) {
      Spread.draw(inputs, choices, center);
      Grade grade = grader.grade(center);
      if (grade.hasError() && Resolution.rank(grade.error()) > MIN_ERROR) {
        return Optional.of(center);
      }
    }
    return Optional.empty();
  }

  private Optional<long[]> hardestAround(
      long[] center, long samples, Choices choices, Effort effort) {
    Evidence score = new Evidence();
    TileScorer scorer = new TileScorer(effort.engine(), grader, score.worstCases());
    int[] freeBits = new int[center.length];
    for (int i = 0; i < center.length; i++) {
      ScalarType type = inputs.range(i).type();
      freeBits[i] =
          type.isFloat()
              ? Math.max(0, type.format().fractionBits() - STRETCHES_PER_BINADE_BITS)
              : 0;
    }
    // A short stretch is soon covered several times over.
    long left = Math.min(samples, 8L << Math.min(Integer.SIZE, IntStream.of(freeBits).sum()));
    for (; left > 0; left -= Program.TILE) {
      int count = (int) Math.min(Program.TILE, left);
      for (int i = 0; i < center.length; i++) {
        for (int lane = 0; lane < count; lane++) {
          scorer.inputs().get(i).set(lane, center[i] ^ choices.upTo((1L << freeBits[i]) - 1));
        }
      }
      scorer.runLowered(count);
      scorer.score(count, score.counts());
    }
    return score.worstCases().worst().input();
  }
}
