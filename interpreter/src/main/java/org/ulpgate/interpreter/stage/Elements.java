package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.stage.Val.Either;
import org.ulpgate.interpreter.stage.Val.Grid;
import org.ulpgate.interpreter.stage.Val.MemRef;

/** Reads and writes a grid or a memref by indices. A grid is copied on the first write. */
final class Elements {
  private final SymbolicRun run;
  private final Emitter s;
  private final @Nullable MemRef memref;
  final Shape shape;
  private List<Val> items = List.of();
  private boolean isCopy;

  /** A scalar counts as a grid of rank 0. */
  Elements(SymbolicRun run, Val container) {
    this.run = run;
    this.s = run.scalars;
    if (container instanceof Either) {
      throw s.unsupported("on a buffer that the arguments' values choose");
    }
    this.memref = container instanceof MemRef given ? given : null;
    this.shape = memref != null ? memref.shape() : Recasting.boxed(container).shape();
    this.items = memref != null ? items : Recasting.boxed(container).items();
  }

  /** Calls for each list of indices of a shape, in row-major order. */
  static void forEach(SymbolicRun run, Shape shape, Consumer<List<Val>> visit) {
    run.count(shape.count());
    for (long i = 0; i < shape.count(); i++) {
      visit.accept(Arrays.stream(shape.coordinates(i)).mapToObj(run.scalars::index).toList());
    }
  }

  static Grid generate(SymbolicRun run, Shape shape, Function<List<Val>, Val> element) {
    List<Val> items = new ArrayList<>();
    forEach(run, shape, indices -> items.add(element.apply(indices)));
    return new Grid(shape, items);
  }

  Val isInside(int dimension, Val index) {
    long extent = shape.extent(dimension);
    return Emitter.isKnown(index)
        ? s.bool(Long.compareUnsigned(s.known(index), extent) < 0)
        : s.compare("ult", index, s.index(extent));
  }

  private void requireInside(List<Val> indices) {
    run.op.require(indices.size() == shape.rank(), "needs ", shape.rank(), " indices");
    for (int d = 0; d < indices.size(); d++) {
      Val index = indices.get(d);
      Val inside = isInside(d, index);
      boolean fails = Emitter.isKnown(inside) && s.known(inside) == 0;
      s.assume(inside, fails ? "takes index " + s.known(index) + " of " + shape.extent(d) : "");
    }
  }

  private Val position(List<Val> indices) {
    long[] strides = shape.strides();
    long known = 0;
    Val unknown = null;
    for (int d = 0; d < strides.length; d++) {
      if (Emitter.isKnown(indices.get(d))) {
        known += s.known(indices.get(d)) * strides[d];
      } else {
        Val term =
            strides[d] == 1 ? indices.get(d) : s.op("muli", indices.get(d), s.index(strides[d]));
        unknown = unknown == null ? term : s.op("addi", unknown, term);
      }
    }
    return unknown == null
        ? s.index(known)
        : known == 0 ? unknown : s.op("addi", unknown, s.index(known));
  }

  private Val address(MemRef within, List<Val> indices) {
    long size = within.element().size();
    Val pointer = run.memory.advance(within.base(), within.offset(), size);
    for (int d = 0; d < indices.size(); d++) {
      pointer = run.memory.advance(pointer, indices.get(d), within.strides().get(d) * size);
    }
    return pointer;
  }

  Val get(List<Val> indices) {
    requireInside(indices);
    if (memref != null) {
      return run.memory.load(address(memref, indices), memref.element());
    }
    Val position = position(indices);
    return Emitter.isKnown(position)
        ? items.get((int) s.known(position))
        : s.lookUp(position, items.size(), items::get);
  }

  void set(List<Val> indices, Val value) {
    setIf(s.bool(true), indices, value);
  }

  void setIf(Val condition, List<Val> indices, Val value) {
    MemRef target = memref;
    run.when(
        condition,
        () -> {
          requireInside(indices);
          if (target != null) {
            run.memory.store(address(target, indices), value, target.element());
          }
        });
    if (target != null || condition.equals(s.bool(false))) {
      return;
    }
    if (!isCopy) {
      run.count(items.size() / 16);
      items = new ArrayList<>(items);
      isCopy = true;
    }
    Val position = position(indices);
    int only = Emitter.isKnown(position) ? (int) s.known(position) : -1;
    for (int i = Math.max(only, 0); i < items.size() && (only < 0 || i == only); i++) {
      Val here = only < 0 ? s.and(condition, s.compare("eq", position, s.index(i))) : condition;
      items.set(i, s.select(here, value, items.get(i)));
    }
  }

  /** What it holds now. */
  Grid grid() {
    isCopy = false;
    return memref != null ? generate(run, shape, this::get) : new Grid(shape, items);
  }

  /** The results of an op that wrote to it: the new grid, or nothing for a memref. */
  List<Val> written() {
    return memref != null ? List.of() : List.of(grid());
  }

  void fill(Grid values) {
    if (!values.shape().equals(shape)) {
      throw run.forks.undefined("copies shape " + values.shape() + " to " + shape);
    }
    Iterator<Val> each = values.items().iterator();
    forEach(run, shape, indices -> set(indices, each.next()));
  }
}
