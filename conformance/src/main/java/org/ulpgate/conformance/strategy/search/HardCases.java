package org.ulpgate.conformance.strategy.search;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.strategy.Lines;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.generate.SeededChoices;
import org.ulpgate.interpreter.kernel.ScalarType;

/**
 * Inputs that are read from the programs, because chance would not find them.
 *
 * @param arms one for each arm of a select that is hard to reach
 * @param multiples have an argument, or a part of one, next to a multiple of a period
 * @param unreached names the arms for which no input was found
 */
public record HardCases(List<long[]> arms, List<long[]> multiples, List<String> unreached) {
  public static final HardCases NONE = new HardCases(List.of(), List.of(), List.of());

  /** With more, as in a tensor, boxes do not narrow in time. */
  private static final int MAX_INPUTS = 8;

  private static final long MIN_WORK = 1 << 16;
  private static final long MAX_WORK = 1 << 22;

  public static HardCases of(Problem problem, Lines lines, Inputs inputs, SearchPlan plan) {
    if (inputs.size() > MAX_INPUTS || inputs.size() != lines.kernel().inputCount()) {
      return NONE;
    }
    Choices choices = new SeededChoices(plan.seed(), -1);
    Arms arms = new Arms(lines, inputs, choices, Math.min(MAX_WORK, MIN_WORK + 2 * plan.samples()));
    List<long[]> multiples = new ArrayList<>();
    for (int axis = 0; axis < inputs.size(); axis++) {
      ScalarType type = inputs.range(axis).type();
      if (!type.isFloat()) {
        continue;
      }
      for (double size : Periods.hardCases(problem.source(), lines.kernel(), type.format())) {
        for (double value : new double[] {size, -size}) {
          if (inputs.range(axis).contains(type.format().encode(value))) {
            long[] input = new long[inputs.size()];
            inputs.draw(choices, input);
            input[axis] = type.format().encode(value);
            multiples.add(input);
          }
        }
      }
    }
    return new HardCases(arms.found(), multiples, arms.unreached());
  }
}
