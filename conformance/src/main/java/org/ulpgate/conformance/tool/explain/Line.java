package org.ulpgate.conformance.tool.explain;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.eval.Listing;
import org.ulpgate.interpreter.exact.ExactReading;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.precise.Tier;

/** One run of an op, as a small kernel from the cells of its operands to those of its results. */
final class Line {
  final Op op;
  final List<Node> operands;
  final List<Node> results = new ArrayList<>();
  final List<Integer> inputCells;
  final Kernel kernel;
  private final ExactReading reading;

  /** With {@code conversionsAreErrors}, the exact reading skips a conversion between floats. */
  Line(Listing.Entry entry, List<Node> operands, boolean conversionsAreErrors) {
    this.op = entry.op();
    this.operands = operands;
    // An operand given twice stays one input, so that x != x is still known to be a test for NaN.
    Map<Node, Element> fresh = new LinkedHashMap<>();
    operands.forEach(node -> fresh.putIfAbsent(node, Element.input(node.element.type())));
    List<Element> computed = entry.formula().apply(op, operands.stream().map(fresh::get).toList());
    this.inputCells = Node.cells(List.copyOf(fresh.keySet()));
    this.kernel =
        Kernel.of(Element.flatten(List.copyOf(fresh.values())), Element.flatten(computed));
    this.reading =
        new ExactReading(conversionsAreErrors ? kernel.rewrite(Line::unrounded) : kernel);
  }

  private static Expr unrounded(Operation operation, List<Expr> x) {
    return operation.primitive() == Primitive.CONVERT
        ? Expr.of(Primitive.FLOAT_MULTIPLY, operation.type(), x.get(0), x.get(0).like(1))
        : Expr.of(operation, x);
  }

  int number() {
    return op.location().line();
  }

  /** The op's name without its dialect. */
  String mnemonic() {
    return op.name().substring(op.name().indexOf('.') + 1).replace("broadcast_", "");
  }

  Node result() {
    return results.get(0);
  }

  List<Integer> outputCells() {
    return Node.cells(results);
  }

  boolean isSelect() {
    return mnemonic().equals("select");
  }

  /** Whether each part of its result is one of these primitives. */
  boolean is(Primitive... primitives) {
    return kernel.outputs().stream()
        .allMatch(step -> List.of(primitives).contains(kernel.step(step).primitive()));
  }

  /** Its results over the real numbers, from the values of all cells. */
  List<ExactValue> exactly(Tier tier, List<ExactValue> cells) {
    return reading.at(tier, Kernel.pick(cells, inputCells));
  }

  /** The run of its own kernel, step by step. */
  long[] trace(long[] cells) {
    return kernel.trace(inputCells.stream().mapToLong(cell -> cells[cell]).toArray());
  }

  /** Marks the cells that its marked results come from in a run, but for arms not chosen. */
  void markSources(long[] cells, BitSet marked) {
    long[] trace = trace(cells);
    BitSet steps = new BitSet();
    List<Integer> outputs = outputCells();
    for (int i = 0; i < outputs.size(); i++) {
      if (marked.get(outputs.get(i))) {
        steps.set(kernel.outputs().get(i));
      }
    }
    for (int i = steps.length() - 1; i >= 0; i = steps.previousSetBit(i - 1)) {
      Step step = kernel.step(i);
      int unchosen =
          step.primitive() != Primitive.SELECT ? -1 : trace[step.operand(0)] != 0 ? 2 : 1;
      for (int k = 0; k < step.arity(); k++) {
        if (k != unchosen) {
          steps.set(step.operand(k));
        }
      }
      if (i < inputCells.size()) {
        marked.set(inputCells.get(i));
      }
    }
  }
}
