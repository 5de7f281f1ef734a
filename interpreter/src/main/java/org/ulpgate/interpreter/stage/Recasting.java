package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.stage.Val.Cell;
import org.ulpgate.interpreter.stage.Val.Grid;
import org.ulpgate.interpreter.stage.Val.MemRef;

/** The same value as the lowering to llvm spells it, and back; and the same bits in other lanes. */
final class Recasting {
  private Recasting() {}

  /** A scalar as a grid of rank 0. */
  static Grid boxed(Val value) {
    return value instanceof Grid grid ? grid : new Grid(Shape.SCALAR, List.of(value));
  }

  static Val convert(SymbolicRun run, Val value, Layout to) {
    Emitter s = run.scalars;
    if (value instanceof MemRef memref) {
      return to instanceof Layout.Struct ? descriptor(s, memref) : value;
    }
    if (value instanceof Cell cell && cell.type().isComplex() && !(to instanceof Layout.Scalar)) {
      return Grid.of(List.of(s.op("complex.re", value), s.op("complex.im", value)));
    }
    if (value instanceof Cell && to instanceof Layout.Scalar scalar) {
      return s.retype(value, scalar.type());
    }
    if (!(value instanceof Grid grid)) {
      return value;
    }
    if (to instanceof Layout.Scalar) {
      return s.op("complex.create", Map.of(), to, grid.items());
    }
    if (!(to instanceof Layout.Array array)) {
      return value;
    }
    if (array.is("memref")) {
      return memref(run, grid, array.element());
    }
    if (grid.each() instanceof Cell cell && array.element() instanceof Layout.Scalar) {
      boolean fits = array.shape().isStatic() && array.shape().count() == grid.shape().count();
      return Grid.uniform(fits ? array.shape() : grid.shape(), convert(run, cell, array.element()));
    }
    return array.shape().isStatic()
        ? nested(run, scalars(grid).iterator(), array)
        : run.lanewise(List.of(grid), x -> List.of(convert(run, x.get(0), array.element()))).get(0);
  }

  private static Stream<Val> scalars(Val value) {
    return value instanceof Grid grid
        ? grid.items().stream().flatMap(Recasting::scalars)
        : Stream.of(value);
  }

  private static Val nested(SymbolicRun run, Iterator<Val> scalars, Layout type) {
    List<Val> items = new ArrayList<>();
    if (type instanceof Layout.Struct struct) {
      struct.fields().forEach(field -> items.add(nested(run, scalars, field)));
      return Grid.of(items);
    }
    if (type instanceof Layout.Array array) {
      run.count(array.shape().count());
      while (items.size() < array.shape().count()) {
        items.add(nested(run, scalars, array.element()));
      }
      return new Grid(array.shape(), items);
    }
    run.op.require(scalars.hasNext(), "has too few elements for its type");
    return convert(run, scalars.next(), type);
  }

  /**
   * The allocated and the aligned pointer, the offset, and unless the rank is 0, sizes and strides.
   */
  static Grid descriptor(Emitter s, MemRef memref) {
    List<Val> fields = new ArrayList<>(List.of(memref.base(), memref.base(), memref.offset()));
    if (!memref.shape().isScalar()) {
      fields.add(Grid.of(Arrays.stream(memref.shape().extents()).mapToObj(s::index).toList()));
      fields.add(Grid.of(memref.strides().stream().map(s::index).toList()));
    }
    return Grid.of(fields);
  }

  static MemRef memref(SymbolicRun run, Grid descriptor, Layout element) {
    List<Val> fields = descriptor.items();
    IntFunction<List<Long>> listed =
        i ->
            i < fields.size()
                ? run.grid(fields.get(i)).items().stream().map(run.scalars::known).toList()
                : List.of();
    return new MemRef(
        fields.get(1), fields.get(2), shape(run, listed.apply(3)), listed.apply(4), element);
  }

  static Shape shape(SymbolicRun run, List<Long> extents) {
    if (extents.stream().anyMatch(extent -> extent < 0)) {
      throw run.forks.undefined("has the sizes " + extents);
    }
    run.module.limits().elements(Shape.of(extents), run.op.location());
    return Shape.of(extents);
  }

  /** One integer of the bits of scalars, the first lowest. */
  static Val concatenate(Emitter s, List<Val> parts) {
    int each = s.width(parts.get(0));
    Val whole = s.resize(s.asInteger(parts.get(0)), each * parts.size(), false);
    for (int i = 1; i < parts.size(); i++) {
      Val part = s.resize(s.asInteger(parts.get(i)), each * parts.size(), false);
      whole = s.op("ori", whole, s.shift("shli", part, each * i));
    }
    return whole;
  }

  /** Between scalars and vectors of one width in all. */
  static Val bitcast(SymbolicRun run, Val value, Layout to) {
    Emitter s = run.scalars;
    if (to.scalar().equals(Layout.POINTER)) {
      return value;
    }
    List<Val> lanes = boxed(value).items();
    int from = s.width(lanes.get(0));
    int width = s.width(to.scalar());
    long count = to instanceof Layout.Array array ? array.shape().count() : 1;
    run.op.require((long) from * lanes.size() == width * count, "changes the number of bits");
    List<Val> results = new ArrayList<>();
    for (int bit = 0; results.size() < count; bit += width) {
      Val joined = concatenate(s, lanes.subList(bit / from, (bit + width - 1) / from + 1));
      Val part = s.resize(s.shift("shrui", joined, bit % from), width, false);
      results.add(s.bitcast(part, to.scalar()));
    }
    return to instanceof Layout.Array array ? new Grid(array.shape(), results) : results.get(0);
  }
}
