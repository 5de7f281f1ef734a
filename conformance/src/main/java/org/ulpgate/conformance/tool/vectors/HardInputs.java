package org.ulpgate.conformance.tool.vectors;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.WorstCase;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.enumerate.InputSpace;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.generate.SeededChoices;
import org.ulpgate.conformance.strategy.search.Grid;
import org.ulpgate.conformance.strategy.search.Landmarks;
import org.ulpgate.conformance.strategy.search.SearchPlan;
import org.ulpgate.interpreter.kernel.Range;

/**
 * Picks the inputs at which an implementation of a function is most likely to be wrong. They depend
 * on the function, the count and the plan alone.
 */
final class HardInputs {
  /** Each kind stops at its share of the count; what it leaves goes to the kinds after it. */
  private static final double SPECIAL_SHARE = 0.25;

  private static final double LANDMARK_SHARE = 0.15;
  private static final double HARD_TO_ROUND_SHARE = 0.25;
  private static final int MAX_BISECTIONS = 512;
  private static final int DRAWS_PER_INPUT = 64;

  private final Grader grader;
  private final Inputs inputs;
  private final SearchPlan plan;
  private final int count;
  private final Set<long[]> found = new TreeSet<>(WorstCase::compare);

  HardInputs(Grader grader, SearchPlan plan, int count) {
    this.grader = grader;
    this.inputs = new Inputs(grader.problem().inputTypes().stream().map(Range::all).toList());
    this.plan = plan;
    this.count = count;
  }

  /** At most the count, all different, in the order of their bit patterns. */
  List<long[]> find(Effort effort) {
    InputSpace domain = new InputSpace(grader.problem().inputTypes());
    if (domain.bits() < Integer.SIZE && 1L << domain.bits() <= count) {
      return LongStream.range(0, 1L << domain.bits())
          .mapToObj(domain::input)
          .sorted(WorstCase::compare)
          .toList();
    }
    Grid grid = new Grid(inputs, share(SPECIAL_SHARE));
    for (long index = 0; index < grid.size(); index++) {
      long[] input = new long[inputs.size()];
      grid.get(index, input);
      found.add(input);
    }
    Choices choices = new SeededChoices(plan.seed(), -1);
    Landmarks tracer = new Landmarks(grader.problem().sourceRun(), inputs);
    List<long[]> landmarks = tracer.find(Math.min(count, MAX_BISECTIONS), choices);
    addUpTo(found.size() + share(LANDMARK_SHARE), landmarks);
    addUpTo(count, new HardToRound(grader, inputs, plan).find(share(HARD_TO_ROUND_SHARE), effort));
    for (long draw = 0; found.size() < count && draw < (long) DRAWS_PER_INPUT * count; draw++) {
      long[] input = new long[inputs.size()];
      if (!landmarks.isEmpty() && choices.below(5) == 0) {
        inputs.drawNear(landmarks.get(choices.below(landmarks.size())), choices, input);
      } else {
        Spread.draw(inputs, choices, input);
      }
      found.add(input);
    }
    return List.copyOf(found);
  }

  private int share(double share) {
    return (int) (count * share);
  }

  private void addUpTo(int size, List<long[]> candidates) {
    for (int i = 0; i < candidates.size() && found.size() < Math.min(size, count); i++) {
      found.add(candidates.get(i));
    }
  }
}
