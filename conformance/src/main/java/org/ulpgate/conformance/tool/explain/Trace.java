package org.ulpgate.conformance.tool.explain;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.eval.OnMachine;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.numerics.precise.Tier;

/** The run of a program at one input: the bits of every value, and the branches taken. */
final class Trace {
  final Flow flow;
  final long[] input;
  final long[] bits;

  /** What each cell hands on, as the exact reading takes it. */
  final List<ExactValue> values = new ArrayList<>();

  private final MachineModel machine;
  private final Set<Line> fused = new HashSet<>();

  /** Where the machine's primitives may miss, this is the run whose cells are worst. */
  Trace(Flow flow, MachineModel machine, long[] input, ToDoubleFunction<long[]> badness) {
    this.flow = flow;
    this.machine = machine;
    this.input = input;
    List<Expr> results = Kernel.pick(flow.cells, Node.cells(flow.results));
    Kernel shown =
        flow.kernel(Stream.concat(results.stream(), flow.cells.stream()).toList()).folded();
    Kernel kernel = machine.fma() ? MachineModel.fuse(shown, results.size()) : shown;
    MachineModel flushing = new MachineModel(machine.flush(), false, Map.of());
    List<Expr> inputs = kernel.freshInputs();
    this.bits =
        OnMachine.outcomes(kernel, machine, inputs).stream()
            .map(outputs -> Kernel.of(inputs, outputs.subList(results.size(), outputs.size())))
            .map(outcome -> flushing.apply(outcome).evaluate(input))
            .max(Comparator.comparingDouble(badness))
            .orElseThrow();
    for (int cell = 0; cell < bits.length; cell++) {
      values.add(ExactValue.of(flow.cells.get(cell).type(), bits[cell]));
    }
    int[] usesBefore = shown.uses(results.size());
    int[] usesAfter = kernel.uses(results.size());
    for (Line line : flow.lines) {
      int output = results.size() + line.result().cell();
      if (line.is(Primitive.FLOAT_MULTIPLY)
          && usesBefore[shown.outputs().get(output)] > 0
          && usesAfter[kernel.outputs().get(output)] == 0) {
        fused.add(line);
        values.set(line.result().cell(), line.exactly(Tier.BITS_192, values).get(0));
      }
    }
  }

  /** Whether a product goes into a sum unrounded. */
  boolean isFused(Line line) {
    return fused.contains(line);
  }

  List<Node> where(Element.Freedom freedom) {
    return where(element -> element.where(freedom));
  }

  /** The values of which a condition, such as being poison, holds. */
  List<Node> where(Function<Element, Expr> condition) {
    long[] holds =
        machine
            .apply(
                flow.kernel(
                    flow.nodes.stream().map(node -> condition.apply(node.element)).toList()))
            .evaluate(input);
    return IntStream.range(0, holds.length)
        .filter(i -> holds[i] != 0)
        .mapToObj(flow.nodes::get)
        .toList();
  }

  /** The lines that some cells come from, in order, without those of arms not chosen. */
  List<Line> pathTo(List<Integer> cells) {
    BitSet marked = new BitSet();
    cells.forEach(marked::set);
    Deque<Line> path = new ArrayDeque<>();
    for (int i = flow.lines.size() - 1; i >= 0; i--) {
      Line line = flow.lines.get(i);
      if (line.outputCells().stream().anyMatch(marked::get)) {
        line.markSources(bits, marked);
        path.addFirst(line);
      }
    }
    return List.copyOf(path);
  }

  /** The arm that a select chose, or with {@code chosen} false the other. */
  Node arm(Line select, boolean chosen) {
    return select.operands.get((bits[select.operands.get(0).cell()] != 0) == chosen ? 1 : 2);
  }

  /** The number in a float's cell. */
  double number(int cell) {
    return flow.cells.get(cell).type().format().decode(bits[cell]);
  }

  /** The numbers in those of some cells that hold floats. */
  DoubleStream numbers(List<Integer> cells) {
    return cells.stream()
        .filter(cell -> flow.cells.get(cell).type().isFloat())
        .mapToDouble(this::number);
  }

  String text(Node node) {
    List<Long> parts = node.cells().stream().map(cell -> bits[cell]).toList();
    return new Value(node.type(), node.element.type().isUnsigned(), parts).decimal();
  }
}
