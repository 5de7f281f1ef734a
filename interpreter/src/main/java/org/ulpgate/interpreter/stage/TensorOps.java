package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.stage.Val.Grid;
import org.ulpgate.interpreter.stage.Val.MemRef;
import org.ulpgate.interpreter.text.Items;

/** The ops of tensor, and those of memref that do the same to a buffer. */
final class TensorOps {
  private TensorOps() {}

  static void addTo(RuleTable table) {
    table.one("tensor.empty", site -> empty(site, shape(site, site.array(-1), site.operands())));
    table.one(
        "bufferization.alloc_tensor",
        site ->
            site.items.has("copy")
                ? site.operand(-1)
                : empty(site, shape(site, site.array(-1), site.operands())));
    table.one(
        "tensor.dim memref.dim",
        site -> site.s.index(at(site, 0).shape.extent((int) site.s.known(site.operand(1)))));
    table.one("tensor.rank memref.rank", site -> site.s.index(at(site, 0).shape.rank()));
    table.one("tensor.extract memref.load affine.load", site -> at(site, 0).get(site.indices(0)));
    table.several("tensor.insert memref.store affine.store", TensorOps::insert);
    table.one(
        "tensor.from_elements vector.from_elements",
        site -> sized(site, site.array(-1).shape(), site.operands()));
    table.one("tensor.extract_slice", TensorOps::extractSlice);
    table.several("tensor.insert_slice", TensorOps::insertSlice);
    table.effect(
        "tensor.parallel_insert_slice",
        site -> site.run.bind(site.op.operands().subList(1, 2), insertSlice(site)));
    table.one("memref.subview", TensorOps::subview);
    table.one("tensor.collapse_shape memref.collapse_shape", TensorOps::collapse);
    table.one("tensor.expand_shape memref.expand_shape", TensorOps::expand);
    table.one(
        "tensor.reshape",
        site -> sized(site, shape(site, site.grid(1).items()), site.grid(0).items()));
    table.one(
        "tosa.reshape",
        site -> sized(site, shape(site, site.grid(1).items()), site.grid(0).items()));
    table.one("tosa.const_shape", site -> ConstantValues.grid(site.run, site.op.tensor("values")));
    table.one("tensor.concat", TensorOps::concat);
    table.withRegions(
        "tensor.generate",
        site ->
            List.of(
                Elements.generate(
                    site.run,
                    shape(site, site.array(-1), site.operands()),
                    indices -> site.run.region(site.region(0), indices).get(0))));
    table.withRegions("tensor.pad", site -> List.of(pad(site)));
  }

  static Elements at(Site site, int operand) {
    return new Elements(site.run, site.operand(operand));
  }

  static Shape shape(Site site, List<Val> extents) {
    return Recasting.shape(site.run, extents.stream().map(site.s::known).toList());
  }

  /** The shape of a type, with values for its dynamic extents. */
  static Shape shape(Site site, Layout.Array type, List<Val> dynamic) {
    List<Val> extents = new ArrayList<>();
    int used = 0;
    for (long extent : type.shape().extents()) {
      extents.add(extent == Shape.DYNAMIC ? dynamic.get(used++) : site.s.index(extent));
    }
    return shape(site, extents);
  }

  private static Val empty(Site site, Shape shape) {
    return Grid.uniform(shape, ConstantValues.poison(site.run, site.array(-1).element()));
  }

  private static Grid sized(Site site, Shape shape, List<Val> items) {
    if (shape.count() != items.size()) {
      throw site.run.forks.undefined("puts " + items.size() + " elements in shape " + shape);
    }
    return new Grid(shape, items);
  }

  private static List<Val> insert(Site site) {
    Elements target = at(site, 1);
    target.set(site.indices(0), site.operand(0));
    return target.written();
  }

  /** From the indices within a slice to those in the whole. */
  private static UnaryOperator<List<Val>> slice(Site site) {
    List<Val> offsets = site.indices(0);
    List<Val> strides = site.indices(2);
    return indices ->
        plus(
            site.s,
            offsets,
            Emitter.zip(indices, strides, (i, stride) -> site.s.op("muli", i, stride)));
  }

  static List<Val> plus(Emitter s, List<Val> these, List<Val> those) {
    return Emitter.zip(these, those, (a, b) -> s.op("addi", a, b));
  }

  /** The dimensions of a slice that its result keeps: it may drop those of a static size of 1. */
  private static List<Integer> kept(Site site) {
    List<Items> sizes = site.items.groups("[").get(1).split();
    Shape result = site.array(-1).shape();
    List<Integer> kept = new ArrayList<>();
    for (int d = 0; d < sizes.size(); d++) {
      boolean isDue = kept.size() < result.rank() && result.extent(kept.size()) == 1;
      if (isDue || !sizes.get(d).word(0).equals("1")) {
        kept.add(d);
      }
    }
    return kept;
  }

  private static Val extractSlice(Site site) {
    Elements whole = at(site, 0);
    List<Val> sizes = site.indices(1);
    Grid slice = Elements.generate(site.run, shape(site, sizes), slice(site).andThen(whole::get));
    return new Grid(shape(site, Kernel.pick(sizes, kept(site))), slice.items());
  }

  private static List<Val> insertSlice(Site site) {
    Elements whole = at(site, 1);
    Shape shape = shape(site, site.indices(1));
    Iterator<Val> items = sized(site, shape, site.grid(0).items()).items().iterator();
    UnaryOperator<List<Val>> place = slice(site);
    Elements.forEach(site.run, shape, indices -> whole.set(place.apply(indices), items.next()));
    return whole.written();
  }

  private static Val subview(Site site) {
    MemRef whole = MemoryOps.memref(site, 0);
    List<Val> offsets = site.indices(0);
    long[] steps = site.known(site.indices(2));
    Val offset = whole.offset();
    List<Long> strides = new ArrayList<>();
    for (int d = 0; d < steps.length; d++) {
      offset =
          site.s.op(
              "addi",
              offset,
              site.s.op("muli", offsets.get(d), site.s.index(whole.strides().get(d))));
      strides.add(steps[d] * whole.strides().get(d));
    }
    List<Integer> kept = kept(site);
    return new MemRef(
        whole.base(),
        offset,
        shape(site, Kernel.pick(site.indices(1), kept)),
        Kernel.pick(strides, kept),
        whole.element());
  }

  /** The dimensions of the higher rank that each of the lower stands for. */
  private static List<long[]> groups(Site site) {
    return site.items.groups("[").get(0).groups("[").stream()
        .map(group -> site.known(site.values(group)))
        .toList();
  }

  private static Val collapse(Site site) {
    Shape from = at(site, 0).shape;
    List<Long> extents = new ArrayList<>();
    List<Integer> innermost = new ArrayList<>();
    for (long[] group : groups(site)) {
      extents.add(
          Arrays.stream(group).map(d -> from.extent((int) d)).reduce(1, Math::multiplyExact));
      innermost.add(
          (int) Arrays.stream(group).filter(d -> from.extent((int) d) != 1).max().orElse(group[0]));
    }
    return site.operand(0) instanceof MemRef m
        ? new MemRef(
            m.base(),
            m.offset(),
            Shape.of(extents),
            Kernel.pick(m.strides(), innermost),
            m.element())
        : sized(site, Shape.of(extents), site.grid(0).items());
  }

  private static Val expand(Site site) {
    Shape shape = shape(site, site.values(site.items.named("output_shape")));
    if (!(site.operand(0) instanceof MemRef m)) {
      return sized(site, shape, site.grid(0).items());
    }
    List<Long> strides = new ArrayList<>(Collections.nCopies(shape.rank(), 1L));
    for (int g = 0; g < m.strides().size(); g++) {
      long[] group = groups(site).get(g);
      long stride = m.strides().get(g);
      for (int k = group.length - 1; k >= 0; k--) {
        strides.set((int) group[k], stride);
        stride *= shape.extent((int) group[k]);
      }
    }
    return new MemRef(m.base(), m.offset(), shape, strides, m.element());
  }

  private static Val concat(Site site) {
    int axis = (int) site.integers("dim")[0];
    List<Grid> parts = site.operands().stream().map(site.run::grid).toList();
    Shape shape =
        parts
            .get(0)
            .shape()
            .with(axis, parts.stream().mapToLong(part -> part.shape().extent(axis)).sum());
    long rows = Shape.of(Arrays.copyOf(shape.extents(), axis)).count();
    List<Val> items = new ArrayList<>();
    site.run.count(shape.count());
    for (int row = 0; row < rows; row++) {
      for (Grid part : parts) {
        int length = (int) (part.items().size() / rows);
        items.addAll(part.items().subList(row * length, (row + 1) * length));
      }
    }
    return sized(site, shape, items);
  }

  private static Val pad(Site site) {
    Emitter s = site.s;
    Elements inner = at(site, 0);
    List<Val> low = site.indices(0);
    List<Val> extents = Arrays.stream(inner.shape.extents()).mapToObj(s::index).toList();
    return Elements.generate(
        site.run,
        shape(site, plus(s, plus(s, low, extents), site.indices(1))),
        indices -> {
          List<Val> within = Emitter.zip(indices, low, (a, b) -> s.op("subi", a, b));
          return IntStream.range(0, low.size())
                  .allMatch(d -> s.known(inner.isInside(d, within.get(d))) != 0)
              ? inner.get(within)
              : site.run.region(site.region(0), indices).get(0);
        });
  }
}
