package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.stage.Val.Grid;

/** The ops of vector, and LLVM's on vectors. */
final class VectorOps {
  /** The key under which vector.mask leaves its mask for the op inside it. */
  private static final String MASK = "mask";

  /** The plain op of each kind of reduction, for floats and for integers. */
  private static final Map<String, String> KINDS =
      Map.of("add", "addf addi", "mul", "mulf muli", "and", "andi", "or", "ori", "xor", "xori");

  private VectorOps() {}

  static void addTo(RuleTable table) {
    table.lanewise("vector.fma", (site, x) -> site.s.op("math.fma", x));
    table.one(
        "vector.extract vector.extractelement llvm.extractelement spirv.CompositeExtract",
        VectorOps::extract);
    table.one(
        "vector.insert vector.insertelement llvm.insertelement spirv.CompositeInsert",
        VectorOps::insert);
    table.several("vector.to_elements", site -> site.grid(0).items());
    table.one("vector.shuffle llvm.shufflevector", VectorOps::shuffle);
    table.one(
        "vector.bitcast llvm.bitcast spirv.Bitcast",
        site -> Recasting.bitcast(site.run, site.operand(0), site.type(-1)));
    table.one("vector.step", site -> generate(site, -1, indices -> indices.get(0)));
    table.one("vector.create_mask", site -> mask(site, site.operands()));
    table.one("vector.constant_mask", site -> mask(site, site.indices(0)));
    table.one("vector.transpose", VectorOps::transpose);
    table.one(
        "vector.extract_strided_slice",
        site ->
            generate(
                site, -1, indices -> TensorOps.at(site, 0).get(shifted(site, indices, false))));
    table.one("vector.insert_strided_slice", VectorOps::insertSlice);
    table.one("vector.reduction", VectorOps::reduction);
    table.one("vector.multi_reduction", VectorOps::multiReduction);
    table.withRegions("vector.mask", VectorOps::masked);
    table.one(
        "vector.transfer_read vector.load vector.maskedload affine.vector_load", VectorOps::read);
    table.several(
        "vector.transfer_write vector.store vector.maskedstore affine.vector_store",
        VectorOps::write);
    table.one("vector.gather", VectorOps::gather);
  }

  private static Grid generate(Site site, int type, Function<List<Val>, Val> element) {
    return Elements.generate(site.run, site.array(type).shape(), element);
  }

  private static List<Val> joined(List<Val> first, List<Val> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static List<Val> position(Site site) {
    // SPIR-V types its literal indices, which makes them attributes.
    return site.items.groups("[").get(0).split().stream()
        .map(
            index ->
                index.list().get(0) instanceof Attribute.Scalar number
                    ? site.s.index(number.value().integer(0))
                    : site.s.resize(site.values(index).get(0), Long.SIZE, false))
        .toList();
  }

  private static Val isInside(Site site, Elements vector, List<Val> position) {
    return IntStream.range(0, position.size())
        .mapToObj(d -> vector.isInside(d, position.get(d)))
        .reduce(site.s.bool(true), site.s::and);
  }

  /** A position out of bounds gives poison. */
  private static Val extract(Site site) {
    Elements vector = TensorOps.at(site, 0);
    List<Val> position = position(site);
    long[] extents = vector.shape.extents();
    Shape rest =
        Shape.of(
            Arrays.copyOfRange(extents, Math.min(position.size(), extents.length), extents.length));
    Val inside = isInside(site, vector, position);
    List<Val> safe =
        position.stream().map(index -> site.s.select(inside, index, site.s.index(0))).toList();
    Grid part =
        Elements.generate(
            site.run,
            rest,
            indices -> site.s.poisonIf(vector.get(joined(safe, indices)), site.s.not(inside)));
    return rest.isScalar() ? part.items().get(0) : part;
  }

  private static Val insert(Site site) {
    Elements vector = TensorOps.at(site, 1);
    Elements part = TensorOps.at(site, 0);
    List<Val> position = position(site);
    Val inside = isInside(site, vector, position);
    Elements.forEach(
        site.run,
        part.shape,
        indices -> vector.setIf(inside, joined(position, indices), part.get(indices)));
    return new Grid(
        vector.shape,
        vector.grid().items().stream()
            .map(lane -> site.s.poisonIf(lane, site.s.not(inside)))
            .toList());
  }

  /** Picks along the first dimension of two vectors; -1 gives poison. */
  private static Val shuffle(Site site) {
    Grid first = site.grid(0);
    List<Val> both = joined(first.items(), site.grid(1).items());
    Shape shape = first.shape().isScalar() ? Shape.of(1) : first.shape();
    int row = (int) shape.strides()[0];
    long[] picked = site.known(site.indices(0));
    List<Val> items = new ArrayList<>();
    for (long index : picked) {
      items.addAll(
          index < 0
              ? Collections.nCopies(row, ConstantValues.poison(site.run, site.type(0).scalar()))
              : both.subList((int) index * row, (int) (index + 1) * row));
    }
    return new Grid(shape.with(0, picked.length), items);
  }

  private static Val mask(Site site, List<Val> bounds) {
    Emitter s = site.s;
    return generate(
        site,
        -1,
        indices ->
            Emitter.zip(indices, bounds, (i, bound) -> s.compare("slt", i, bound)).stream()
                .reduce(s.bool(true), s::and));
  }

  private static Val transpose(Site site) {
    Elements vector = TensorOps.at(site, 0);
    List<Long> order = Arrays.stream(site.known(site.indices(0))).boxed().toList();
    return generate(
        site,
        -1,
        indices ->
            vector.get(
                LongStream.range(0, order.size())
                    .mapToObj(d -> indices.get(order.indexOf(d)))
                    .toList()));
  }

  /** Indices plus the op's offsets, which lack the last dimensions or exceed by the first. */
  private static List<Val> shifted(Site site, List<Val> indices, boolean fromLast) {
    long[] offsets = site.integers("offsets");
    int rank = Math.max(offsets.length, indices.size());
    int missing = fromLast ? rank - indices.size() : 0;
    return IntStream.range(0, rank)
        .mapToObj(
            d ->
                site.s.index(
                    (d < offsets.length ? offsets[d] : 0)
                        + (d < missing ? 0 : site.s.known(indices.get(d - missing)))))
        .toList();
  }

  private static Val insertSlice(Site site) {
    Elements part = TensorOps.at(site, 0);
    Elements whole = TensorOps.at(site, 1);
    Elements.forEach(
        site.run,
        part.shape,
        indices -> whole.set(shifted(site, indices, true), part.get(indices)));
    return whole.grid();
  }

  private static List<Val> masked(Site site) {
    if (site.op.operands().size() > 1) {
      throw site.op.unsupported("with a value for the lanes that are off");
    }
    Op inner = site.region(0).ops().get(0);
    if (!inner.name().matches("vector\\.(transfer_.*|.*reduction|yield)")) {
      throw site.op.unsupported("of " + inner.name());
    }
    site.run.forks.carry(MASK + inner.location(), site.operands());
    Site masked = site.run.site(inner);
    return masked.rule.run(masked);
  }

  /** Whether a lane is on, by the op's own mask or by that of the vector.mask around it. */
  private static Function<List<Val>, Val> lanes(Site site, @Nullable Val own) {
    Val around = site.run.forks.state.values.get(" " + MASK + site.op.location());
    Val mask = around != null ? site.run.grid(around).items().get(0) : own;
    return mask == null ? indices -> site.s.bool(true) : new Elements(site.run, mask)::get;
  }

  /** Combines by the kind that an op names, such as {@code <add>}. */
  private static Val combine(Site site, Val a, Val b) {
    String kind = site.items.groups("<").get(0).word(0);
    String[] plain = KINDS.getOrDefault(kind, kind).split(" ", -1);
    String name = plain[Emitter.isFloat(a) ? 0 : plain.length - 1];
    site.op.require(Dialects.named("arith." + name) != null, "has the unknown kind ", kind);
    return site.flagged(name, a, b);
  }

  private static Val reduction(Site site) {
    List<Val> items = site.grid(0).items();
    Function<List<Val>, Val> isOn = lanes(site, null);
    Val any = site.s.bool(site.op.operands().size() > 1);
    Val total =
        site.op.operands().size() > 1
            ? site.operand(1)
            : ConstantValues.zero(site.run, site.type(-1));
    for (int i = 0; i < items.size(); i++) {
      Val on = isOn.apply(List.of(site.s.index(i)));
      total =
          site.s.select(
              on, site.s.select(any, combine(site, total, items.get(i)), items.get(i)), total);
      any = site.s.or(any, on);
    }
    return total;
  }

  private static Val multiReduction(Site site) {
    Elements source = TensorOps.at(site, 0);
    Elements totals = TensorOps.at(site, 1);
    List<Val> reduced = site.indices(0);
    Function<List<Val>, Val> isOn = lanes(site, null);
    List<Integer> kept =
        IntStream.range(0, source.shape.rank())
            .filter(d -> !reduced.contains(site.s.index(d)))
            .boxed()
            .toList();
    Elements.forEach(
        site.run,
        source.shape,
        indices -> {
          List<Val> place = Kernel.pick(indices, kept);
          totals.setIf(
              isOn.apply(indices), place, combine(site, totals.get(place), source.get(indices)));
        });
    return site.operand(1) instanceof Grid ? totals.grid() : totals.get(List.of());
  }

  /** Where one lane of a vector lies in a tensor or a memref, and whether it is transferred. */
  private record Lane(List<Val> place, Val isOn) {}

  private static Function<List<Val>, Lane> transfer(
      Site site, Elements whole, int rank, @Nullable Val mask) {
    Emitter s = site.s;
    int all = whole.shape.rank();
    Affine map =
        site.op.has("permutation_map")
            ? Affine.of(site.op, site.op.attribute("permutation_map").toString())
            : Affine.picking(all, IntStream.range(all - rank, all));
    List<Val> corner = site.indices(0);
    boolean clips = site.op.name().contains("transfer");
    List<Attribute> promised =
        site.op.attributes().get("in_bounds") instanceof Attribute.Sequence list
            ? list.items()
            : List.of();
    Function<List<Val>, Val> isOn = lanes(site, mask);
    return indices -> {
      List<Val> place = new ArrayList<>(corner);
      // A mask has the vector's dimensions in the order of the memory's, less the broadcast ones.
      TreeMap<Integer, Val> inMask = new TreeMap<>();
      Val inside = s.bool(true);
      for (int k = 0; k < rank; k++) {
        int d = map.dimension(k);
        if (d >= 0) {
          place.set(d, s.op("addi", corner.get(d), indices.get(k)));
          inMask.put(d, indices.get(k));
          if (clips && !(k < promised.size() && promised.get(k).toString().equals("true"))) {
            inside = s.and(inside, whole.isInside(d, place.get(d)));
          }
        }
      }
      return new Lane(place, s.and(inside, isOn.apply(List.copyOf(inMask.values()))));
    };
  }

  /** The operands after the brackets: padding and a mask, or a mask and a fallback or a value. */
  private static List<Val> trailing(Site site) {
    List<Integer> indices = site.items.groups("[").get(0).operands();
    int first = site.op.name().matches(".*(write|[._]store)") ? 2 : 1;
    site.op.require(first + indices.size() <= site.op.operands().size(), "lacks an operand");
    return site.operands().subList(first + indices.size(), site.op.operands().size());
  }

  private static Val read(Site site) {
    Elements whole = TensorOps.at(site, 0);
    List<Val> rest = trailing(site);
    boolean pads = site.op.name().contains("transfer");
    Val mask = rest.size() > 1 ? rest.get(pads ? 1 : 0) : null;
    Function<List<Val>, Lane> lanes = transfer(site, whole, site.array(-1).shape().rank(), mask);
    return generate(
        site,
        -1,
        indices -> {
          Lane lane = lanes.apply(indices);
          return site.run.choose(
              lane.isOn,
              () -> whole.get(lane.place),
              () -> pads ? rest.get(0) : new Elements(site.run, rest.get(1)).get(indices));
        });
  }

  private static List<Val> write(Site site) {
    boolean valueLast = site.op.name().equals("vector.maskedstore");
    Elements vector = TensorOps.at(site, valueLast ? -1 : 0);
    Elements whole = TensorOps.at(site, valueLast ? 0 : 1);
    List<Val> rest = trailing(site);
    Function<List<Val>, Lane> lanes =
        transfer(site, whole, vector.shape.rank(), rest.isEmpty() ? null : rest.get(0));
    Elements.forEach(
        site.run,
        vector.shape,
        indices -> {
          Lane lane = lanes.apply(indices);
          whole.setIf(lane.isOn, lane.place, vector.get(indices));
        });
    return whole.written();
  }

  private static Val gather(Site site) {
    Elements table = TensorOps.at(site, 0);
    if (table.shape.rank() != 1) {
      throw site.op.unsupported("from a rank other than 1");
    }
    Val base = site.indices(0).get(0);
    return site.run
        .lanewise(
            List.of(site.operand(-3), site.operand(-2), site.operand(-1)),
            x ->
                List.of(
                    site.run.choose(
                        x.get(1),
                        () ->
                            table.get(
                                List.of(
                                    site.s.op(
                                        "addi", base, site.s.resize(x.get(0), Long.SIZE, true)))),
                        () -> x.get(2))))
        .get(0);
  }
}
