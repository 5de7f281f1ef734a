package org.ulpgate.interpreter.kernel;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A straight-line scalar program with no repeated and no unused step. Its inputs are its first
 * steps. Beside outputs it may have tallies: conditions whose true lanes a {@link Program} counts.
 */
public final class Kernel {
  /** The most operands that any step has. */
  public static final int MAX_ARITY = 4;

  private final List<Step> steps;
  private final int inputCount;
  private final List<Integer> outputs;
  private final List<Integer> tallies;

  private Kernel(List<Expr> inputs, List<Expr> outputs, List<Expr> tallies) {
    Numbering numbering = new Numbering(inputs);
    this.inputCount = inputs.size();
    this.outputs = numbering.number(outputs);
    this.tallies = numbering.number(tallies);
    this.steps = List.copyOf(numbering.steps);
  }

  public static Kernel of(List<Expr> inputs, List<Expr> outputs) {
    return new Kernel(inputs, outputs, List.of());
  }

  public static Kernel of(List<Expr> inputs, List<Expr> outputs, List<Expr> tallies) {
    return new Kernel(inputs, outputs, tallies);
  }

  public List<Step> steps() {
    return steps;
  }

  public Step step(int index) {
    return steps.get(index);
  }

  public int inputCount() {
    return inputCount;
  }

  /** The step that gives each output. */
  public List<Integer> outputs() {
    return outputs;
  }

  /** The step that gives each tally's condition. */
  public List<Integer> tallies() {
    return tallies;
  }

  public List<ScalarType> inputTypes() {
    return steps.subList(0, inputCount).stream().map(Step::type).toList();
  }

  public List<ScalarType> outputTypes() {
    return outputs.stream().map(output -> step(output).type()).toList();
  }

  /** The outputs of a run on one element: the plain evaluator. */
  public long[] evaluate(long... inputs) {
    long[] values = trace(inputs);
    long[] results = new long[outputs.size()];
    for (int i = 0; i < results.length; i++) {
      results[i] = values[outputs.get(i)];
    }
    return results;
  }

  /** The value of every step in a run on one element. */
  public long[] trace(long... inputs) {
    return traceUpTo(steps.size() - 1, inputs);
  }

  /** The same for the inputs and the steps up to one, inclusive. */
  public long[] traceUpTo(int last, long[] inputs) {
    long[] values = new long[Math.max(inputCount, last + 1)];
    long[] operands = new long[MAX_ARITY];
    System.arraycopy(inputs, 0, values, 0, inputCount);
    for (int i = inputCount; i < values.length; i++) {
      Step step = steps.get(i);
      for (int k = 0; k < step.arity(); k++) {
        operands[k] = values[step.operand(k)];
      }
      values[i] = step.operation().apply(operands);
    }
    return values;
  }

  /** The value of every step under another meaning of the primitives. */
  public <T> List<T> interpret(List<T> inputs, BiFunction<Step, List<T>, T> meaning) {
    List<T> values = new ArrayList<>(steps.size());
    values.addAll(inputs);
    for (Step step : steps.subList(inputCount, steps.size())) {
      List<T> operands = new ArrayList<>(step.arity());
      for (int k = 0; k < step.arity(); k++) {
        operands.add(values.get(step.operand(k)));
      }
      values.add(meaning.apply(step, operands));
    }
    return values;
  }

  /** How often each step is used on the way to the first so many outputs. */
  public int[] uses(int results) {
    int[] uses = new int[steps.size()];
    outputs.subList(0, results).forEach(output -> uses[output]++);
    for (int i = uses.length - 1; i >= 0; i--) {
      for (int k = 0; uses[i] > 0 && k < step(i).arity(); k++) {
        uses[step(i).operand(k)]++;
      }
    }
    return uses;
  }

  /** Picks the outputs from the values of all steps. */
  public <T> List<T> outputsOf(List<T> values) {
    return pick(values, outputs);
  }

  /** New inputs like this kernel's own. */
  public List<Expr> freshInputs() {
    return steps.subList(0, inputCount).stream()
        .map(step -> Expr.of(step.operation(), List.of()))
        .toList();
  }

  /** This kernel's outputs as expressions of the given arguments. */
  public List<Expr> inline(List<Expr> arguments) {
    return outputsOf(interpret(arguments, (step, operands) -> Expr.of(step.operation(), operands)));
  }

  /** Replaces each step but the inputs by what a rule makes of it. */
  public Kernel rewrite(BiFunction<Operation, List<Expr>, Expr> rule) {
    return rewrite(rule, UnaryOperator.identity());
  }

  /** The same, with a last step for each tally. */
  public Kernel rewrite(BiFunction<Operation, List<Expr>, Expr> rule, UnaryOperator<Expr> tally) {
    List<Expr> inputs = freshInputs();
    List<Expr> values =
        interpret(inputs, (step, operands) -> rule.apply(step.operation(), operands));
    List<Expr> counted = pick(values, tallies);
    counted.replaceAll(tally);
    return of(inputs, pick(values, outputs), counted);
  }

  /** The same run with constants folded. Folding rounds, so the exact reading may differ. */
  public Kernel folded() {
    return rewrite(Kernel::fold);
  }

  private static Expr fold(Operation operation, List<Expr> operands) {
    if (operation.primitive() == Primitive.SELECT && operands.get(0).isConstant()) {
      return operands.get(operands.get(0).operation().constant() != 0 ? 1 : 2);
    }

    long[] constants = new long[operands.size()];
    for (int i = 0; i < constants.length; i++) {
      if (!operands.get(i).isConstant()) {
        return Expr.of(operation, operands);
      }
      constants[i] = operands.get(i).operation().constant();
    }
    return Expr.bits(operation.type(), operation.apply(constants));
  }

  /** The values of some steps. */
  public static <T> List<T> pick(List<T> values, List<Integer> steps) {
    List<T> picked = new ArrayList<>(steps.size());
    for (int step : steps) {
      picked.add(values.get(step));
    }
    return picked;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Kernel that
        && steps.equals(that.steps)
        && outputs.equals(that.outputs)
        && tallies.equals(that.tallies);
  }

  @Override
  public int hashCode() {
    return Objects.hash(steps, outputs, tallies);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < steps.size(); i++) {
      text.append(i).append(" = ").append(steps.get(i)).append('\n');
    }
    return text.append("outputs ").append(outputs).append(" tallies ").append(tallies).toString();
  }

  /** Orders a graph into steps, without recursion since a graph may be very deep. */
  private static final class Numbering {
    final List<Step> steps = new ArrayList<>();
    private final IdentityHashMap<Expr, Integer> indexOfExpr = new IdentityHashMap<>();
    private final Map<Step, Integer> indexOfStep = new HashMap<>();

    Numbering(List<Expr> inputs) {
      for (Expr input : inputs) {
        Primitive kind = input.operation().primitive();
        if (!kind.isInput() || indexOfExpr.put(input, steps.size()) != null) {
          throw new IllegalArgumentException("not a distinct input: " + input.operation());
        }
        Operation numbered = new Operation(kind, input.type(), input.type(), steps.size(), null);
        steps.add(new Step(numbered, new int[0]));
      }
    }

    List<Integer> number(List<Expr> roots) {
      return roots.stream().map(this::number).toList();
    }

    private int number(Expr root) {
      Deque<Expr> pending = new ArrayDeque<>(List.of(root));
      while (!pending.isEmpty()) {
        Expr expr = pending.peek();
        Expr missing = firstUnnumbered(expr.operands());
        if (missing != null) {
          pending.push(missing);
        } else {
          indexOfExpr.computeIfAbsent(pending.pop(), this::append);
        }
      }
      return Objects.requireNonNull(indexOfExpr.get(root));
    }

    private @Nullable Expr firstUnnumbered(List<Expr> operands) {
      for (Expr operand : operands) {
        if (!indexOfExpr.containsKey(operand)) {
          return operand;
        }
      }
      return null;
    }

    private int append(Expr expr) {
      if (expr.operation().primitive().isInput()) {
        throw new IllegalArgumentException("an input is missing from the kernel's inputs");
      }
      int[] operands = new int[expr.operands().size()];
      for (int i = 0; i < operands.length; i++) {
        operands[i] = Objects.requireNonNull(indexOfExpr.get(expr.operands().get(i)));
      }
      Step step = new Step(expr.operation(), operands);
      Integer earlier = indexOfStep.putIfAbsent(step, steps.size());
      if (earlier != null) {
        return earlier;
      }
      steps.add(step);
      return steps.size() - 1;
    }
  }
}
