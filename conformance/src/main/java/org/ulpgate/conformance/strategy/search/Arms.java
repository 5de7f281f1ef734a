package org.ulpgate.conformance.strategy.search;

import static org.ulpgate.interpreter.kernel.Conditions.and;
import static org.ulpgate.interpreter.kernel.Conditions.or;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.ulpgate.conformance.strategy.Lines;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.Ranges;
import org.ulpgate.interpreter.kernel.Step;

/**
 * Finds inputs for the arms of selects that random inputs miss. It halves boxes of inputs, and
 * drops those whose {@link Ranges} show that no result comes from the arm.
 */
final class Arms {
  private static final int MAX_DRAWS = 1 << 10;

  /** After so many boxes, a descent gives way to the widest box that is left. */
  private static final int DESCENT = 400;

  private final Inputs inputs;
  private final Choices choices;
  private final List<Expr> arguments;

  /** For each arm, whether a result comes from it. */
  private final List<Expr> goals = new ArrayList<>();

  private final List<String> names = new ArrayList<>();
  private final BitSet settled = new BitSet();
  private final List<long[]> found = new ArrayList<>();

  /**
   * @param work about how many steps may be run
   */
  Arms(Lines lines, Inputs inputs, Choices choices, long work) {
    this.inputs = inputs;
    this.choices = choices;
    this.arguments = lines.kernel().freshInputs();
    collect(lines);
    Kernel all = Kernel.of(arguments, goals);
    long draws = Math.min(MAX_DRAWS, work / all.steps().size());
    for (int i = 0; i < draws && settled.cardinality() < goals.size(); i++) {
      long[] input = new long[inputs.size()];
      inputs.draw(choices, input);
      mark(all, input);
    }
    for (int arm = settled.nextClearBit(0);
        arm < goals.size();
        arm = settled.nextClearBit(arm + 1)) {
      long share = work / (goals.size() - arm - settled.get(arm, goals.size()).cardinality());
      work -= share > 0 ? narrow(arm, all, share) : 0;
    }
  }

  /** An input for each arm that was hard to reach. */
  List<long[]> found() {
    return found;
  }

  /** The arms for which no input was found, though there may be one. */
  List<String> unreached() {
    return IntStream.range(0, goals.size())
        .filter(arm -> !settled.get(arm))
        .mapToObj(names::get)
        .distinct()
        .toList();
  }

  private void collect(Lines lines) {
    Kernel kernel = lines.kernel();
    List<Expr> values = kernel.interpret(arguments, (step, x) -> Expr.of(step.operation(), x));
    Expr[] live = new Expr[values.size()];
    Arrays.fill(live, Conditions.NEVER);
    kernel.outputs().subList(0, lines.results()).forEach(step -> live[step] = Expr.bool(true));
    for (int i = live.length - 1; i >= 0; i--) {
      Step step = kernel.step(i);
      for (int k = 0; k < step.arity(); k++) {
        boolean isArm = step.primitive() == Primitive.SELECT && k > 0;
        Expr used = isArm ? taken(live[i], values.get(step.operand(0)), k == 1) : live[i];
        Expr before = live[step.operand(k)];
        live[step.operand(k)] = before.equals(used) ? used : or(before, used);
      }
    }
    BitSet seen = new BitSet();
    for (int line = 0; line < lines.lines().size(); line++) {
      int i = kernel.outputs().get(lines.results() + line);
      Step step = kernel.step(i);
      if (lines.lines().get(line).isSelect()
          && step.primitive() == Primitive.SELECT
          && !seen.get(i)) {
        for (boolean side : new boolean[] {true, false}) {
          goals.add(taken(live[i], values.get(step.operand(0)), side));
          names.add("the " + side + " arm of " + lines.lines().get(line).name());
        }
      }
      seen.set(i);
    }
  }

  private static Expr taken(Expr live, Expr condition, boolean side) {
    return and(live, side ? condition : condition.not());
  }

  private void mark(Kernel all, long[] input) {
    long[] reached = all.evaluate(input);
    IntStream.range(0, reached.length).filter(arm -> reached[arm] != 0).forEach(settled::set);
  }

  /** Returns the work that it took. */
  private long narrow(int arm, Kernel all, long work) {
    Kernel goal = Kernel.of(arguments, List.of(goals.get(arm)));
    Deque<List<Range>> boxes = new ArrayDeque<>();
    boxes.add(IntStream.range(0, inputs.size()).mapToObj(inputs::range).toList());
    long tried = 0;
    for (; !boxes.isEmpty() && tried * goal.steps().size() < work; tried++) {
      List<Range> box = tried % DESCENT == 0 ? boxes.removeLast() : boxes.removeFirst();
      if (Ranges.of(goal, box)
          .get(goal.outputs().get(0))
          .equals(Range.of(goal.outputTypes().get(0), 0))) {
        continue;
      }
      long[] input =
          box.stream()
              .mapToLong(
                  side ->
                      side.type().fromOrdinal(side.low() + choices.upTo(side.high() - side.low())))
              .toArray();
      if (goal.evaluate(input)[0] != 0) {
        found.add(input);
        mark(all, input);
        break;
      }
      halve(box, boxes);
    }
    // With no box left, no input takes the arm.
    settled.set(arm, settled.get(arm) || boxes.isEmpty());
    return tried * goal.steps().size();
  }

  /** Along the side with the most values. */
  private void halve(List<Range> box, Deque<List<Range>> boxes) {
    int axis = 0;
    for (int i = 1; i < box.size(); i++) {
      Range side = box.get(i);
      Range longest = box.get(axis);
      axis =
          Long.compareUnsigned(side.high() - side.low(), longest.high() - longest.low()) > 0
              ? i
              : axis;
    }
    Range side = box.get(axis);
    long middle = side.low() + ((side.high() - side.low()) >>> 1);
    List<Range> halves =
        List.of(
            new Range(side.type(), side.low(), middle),
            new Range(side.type(), middle + 1, side.high()));
    int first = choices.below(2);
    for (int i = 0; i < 2 && !side.isPoint(); i++) {
      List<Range> half = new ArrayList<>(box);
      half.set(axis, halves.get(i ^ first));
      boxes.addFirst(half);
    }
  }
}
