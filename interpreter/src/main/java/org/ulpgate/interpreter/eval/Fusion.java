package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.compile.SimdEngine;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Step;

/** Elementwise work on one shape that is put off, so that it can run as one kernel. */
final class Fusion {
  /** Plain steps that take about as long as compiling and warming up the SIMD engine. */
  private static final long SIMD_BREAK_EVEN = 8_000_000;

  /** What a correctly rounded function costs, in plain steps. */
  private static final long CALL_COST = 30;

  private static final long PARALLEL_BREAK_EVEN = 200_000;
  private static final int TILES_PER_TASK = 16;

  /** Bounds the memory of work that is put off, and of the tiles of its kernel. */
  private static final int MAX_OPS = 4096;

  /** A tensor that is not computed yet. */
  static final class Pending implements Datum {
    final Fusion fusion;
    final Element element;

    /** How many SSA values stand for it. One that has none is computed only if it is asked for. */
    int names;

    private @Nullable Tensor computed;

    private Pending(Fusion fusion, Element element) {
      this.fusion = fusion;
      this.element = element;
    }

    @Override
    public Shape shape() {
      return fusion.shape;
    }

    Tensor tensor() {
      if (computed == null) {
        fusion.compute(this);
      }
      return Objects.requireNonNull(computed);
    }
  }

  private final Shape shape;
  private final IdentityHashMap<Tensor, Element> leaves = new IdentityHashMap<>();
  private final List<Expr> inputs = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();
  private final List<Pending> pending = new ArrayList<>();
  private boolean open = true;

  Fusion(Shape shape) {
    this.shape = shape;
  }

  /** Whether more work may join, which it may until some has run or there is enough. */
  boolean isOpen() {
    return open && pending.size() < MAX_OPS;
  }

  /**
   * A tensor as an operand.
   *
   * @param varying whether a splat may differ the next time, and so must not be compiled in
   */
  Element leaf(Tensor tensor, boolean varying) {
    if (tensor.isSplat() && !varying) {
      return Element.constant(tensor);
    }
    Element element = leaves.get(tensor);
    if (element == null) {
      ElementType type = tensor.element();
      element =
          tensor.isSplat()
              ? Element.ofParts(type, part -> Expr.uniform(type.scalar()))
              : Element.input(type);
      leaves.put(tensor, element);
      inputs.addAll(element.parts());
      for (int part = 0; part < type.partCount(); part++) {
        columns.add(tensor.part(part));
      }
    }
    return element;
  }

  Pending defer(Element element) {
    pending.add(new Pending(this, element));
    return pending.get(pending.size() - 1);
  }

  /** Computes one tensor, and with it all that still have a name, since they share steps. */
  private void compute(Pending wanted) {
    open = false;
    List<Expr> outputs = new ArrayList<>();
    List<Column> targets = new ArrayList<>();
    for (Pending each : pending) {
      if (each.computed == null && (each == wanted || each.names > 0)) {
        each.computed = Tensor.allocate(each.element.type(), shape);
        outputs.addAll(each.element.parts());
        for (int part = 0; part < each.element.parts().size(); part++) {
          targets.add(each.computed.part(part));
        }
      }
    }
    // Else a tensor that lives on would keep every other one of this fusion in memory.
    pending.removeIf(each -> each.computed != null);
    run(Kernel.of(inputs, outputs).folded(), targets);
  }

  private void run(Kernel kernel, List<Column> targets) {
    int count = (int) shape.count();
    long work = 0;
    for (Step step : kernel.steps()) {
      work += count * (step.primitive() == Primitive.CALL ? CALL_COST : 1);
    }
    Engine.Compiled code =
        (work < SIMD_BREAK_EVEN ? Engine.PLAIN : SimdEngine.orPlain()).compile(kernel);
    AtomicInteger nextTask = new AtomicInteger();
    if (work < PARALLEL_BREAK_EVEN) {
      work(kernel, code, targets, nextTask);
    } else {
      IntStream.range(0, Runtime.getRuntime().availableProcessors())
          .parallel()
          .forEach(worker -> work(kernel, code, targets, nextTask));
    }
  }

  private void work(
      Kernel kernel, Engine.Compiled code, List<Column> targets, AtomicInteger nextTask) {
    List<Column> in = Column.tiles(kernel.inputTypes());
    List<Column> out = Column.tiles(kernel.outputTypes());
    Program program = code.bind(in, out);
    long span = (long) TILES_PER_TASK * Program.TILE;
    long count = shape.count();
    for (long task = nextTask.getAndIncrement() * span;
        task < count;
        task = nextTask.getAndIncrement() * span) {
      for (long start = task; start < Math.min(task + span, count); start += Program.TILE) {
        runTile(
            program, in, out, targets, (int) start, (int) Math.min(Program.TILE, count - start));
      }
    }
  }

  private void runTile(
      Program program,
      List<Column> in,
      List<Column> out,
      List<Column> targets,
      int start,
      int lanes) {
    for (int i = 0; i < in.size(); i++) {
      boolean splat = columns.get(i).length() == 1;
      columns.get(i).copyTo(splat ? 0 : start, in.get(i), 0, splat ? 1 : lanes);
    }
    program.run(lanes);
    for (int i = 0; i < out.size(); i++) {
      out.get(i).copyTo(0, targets.get(i), start, lanes);
    }
  }
}
