package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.stage.Val.Grid;
import org.ulpgate.interpreter.stage.Val.MemRef;
import org.ulpgate.interpreter.text.Items;

/**
 * The ops that make, view, copy and free buffers: memref, bufferization, llvm and the C library.
 */
final class MemoryOps {
  private MemoryOps() {}

  static void addTo(RuleTable table) {
    table.one(
        "memref.alloc memref.alloca",
        site ->
            allocate(
                site.run,
                TensorOps.shape(site, rowMajor(site, -1), site.operands()),
                site.array(-1).element()));
    table.effect("memref.dealloc", site -> free(site, memref(site, 0).base()));
    table.effect("memref.copy", site -> TensorOps.at(site, 1).fill(TensorOps.at(site, 0).grid()));
    table.one(
        "memref.cast memref.assume_alignment memref.memory_space_cast llvm.addrspacecast",
        site -> site.operand(0));
    table.one("memref.reinterpret_cast", MemoryOps::reinterpret);
    table.several("memref.extract_strided_metadata", MemoryOps::metadata);
    table.one(
        "memref.extract_aligned_pointer_as_index",
        site -> site.run.memory.address(memref(site, 0).base()));
    table.one("memref.get_global llvm.mlir.addressof", site -> site.run.global(site.items.word(0)));
    table.withRegions("memref.global llvm.mlir.global", site -> List.of());
    table.one("bufferization.to_tensor", site -> TensorOps.at(site, 0).grid());
    table.one(
        "bufferization.to_buffer bufferization.to_memref bufferization.clone",
        site -> holding(site.run, TensorOps.at(site, 0).grid(), site.array(-1).element()));
    table.several("bufferization.dealloc", MemoryOps::deallocate);
    table.several("bufferization.materialize_in_destination", MemoryOps::materialize);
    table.one("builtin.unrealized_conversion_cast", MemoryOps::unrealized);

    table.one(
        "llvm.alloca",
        site ->
            site.run.memory.allocate(
                Math.multiplyExact(site.s.known(site.operand(0)), site.type(0).size())));
    table.one("llvm.load", site -> site.run.memory.load(site.operand(0), site.type(-1)));
    table.effect(
        "llvm.store",
        site -> site.run.memory.store(site.operand(1), site.operand(0), site.type(0)));
    table.lanewise("llvm.getelementptr", MemoryOps::elementPointer);
    table.lanewise(
        "llvm.ptrtoint llvm.ptrtoaddr",
        (site, x) ->
            site.s.resize(
                site.run.memory.address(x[0]), site.s.width(site.type(-1).scalar()), false));
    table.lanewise("llvm.inttoptr", (site, x) -> site.run.memory.atAddress(site.s.known(x[0])));
    table.one(
        "libc.malloc libc.aligned_alloc",
        site -> site.run.memory.allocate(site.s.known(site.operand(-1))));
    table.effect("libc.free", site -> free(site, site.operand(0)));
    table.one("libc.memcpy libc.memmove llvm.intr.memcpy llvm.intr.memmove", MemoryOps::copy);
    table.effect("libc.memrefCopy", site -> unranked(site, 2).fill(unranked(site, 1).grid()));
    table.one("libc.memset llvm.intr.memset", MemoryOps::set);
    table.one("llvm.intr.stacksave", site -> site.run.memory.atAddress(0));
    table.effect(
        "llvm.intr.stackrestore llvm.intr.lifetime.start llvm.intr.lifetime.end llvm.intr.prefetch memref.prefetch llvm.intr.experimental.noalias.scope.decl llvm.intr.dbg.value llvm.intr.dbg.declare",
        site -> {});
    table.one("llvm.intr.masked.load llvm.intr.masked.gather", MemoryOps::maskedLoad);
    table.effect("llvm.intr.masked.store llvm.intr.masked.scatter", MemoryOps::maskedStore);
  }

  static MemRef memref(Site site, int operand) {
    if (site.operand(operand) instanceof MemRef memref) {
      return memref;
    }
    throw site.op.unsupported("on a value of this kind");
  }

  private static Layout.Array rowMajor(Site site, int type) {
    if (!site.array(type).strided().isEmpty()) {
      throw site.op.unsupported("with a layout");
    }
    return site.array(type);
  }

  static MemRef allocate(SymbolicRun run, Shape shape, Layout element) {
    Val base = run.memory.allocate(Math.multiplyExact(shape.count(), element.size()));
    return MemRef.rowMajor(base, run.scalars.index(0), shape, element);
  }

  static MemRef holding(SymbolicRun run, Grid values, Layout element) {
    MemRef buffer = allocate(run, values.shape(), element);
    new Elements(run, buffer).fill(values);
    return buffer;
  }

  /** A buffer that only some paths free lives on. */
  private static void free(Site site, Val pointer) {
    Memory.Buffer buffer = site.run.memory.pointer(pointer).buffer();
    site.s.assume(site.s.bool(!buffer.isFreed), "frees a buffer twice");
    buffer.isFreed = buffer.address != 0 && site.run.forks.state.conditions.isEmpty();
  }

  /** Frees the buffers that it owns and does not retain, and tells which retained ones it owns. */
  private static List<Val> deallocate(Site site) {
    Function<Val, Val> base = view -> view instanceof MemRef memref ? memref.base() : view;
    List<Val> buffers = site.operands(site.items.group(0)).stream().map(base).toList();
    List<Val> conditions = site.operands(site.items.named("if"));
    List<Val> retained = site.operands(site.items.named("retain")).stream().map(base).toList();
    Map<Val, Val> owned = new LinkedHashMap<>();
    for (int i = 0; i < buffers.size(); i++) {
      owned.merge(site.run.memory.pointer(buffers.get(i)), conditions.get(i), site.s::or);
    }
    owned.forEach(
        (buffer, isOwned) ->
            site.run.when(
                site.s.and(site.s.bool(!retained.contains(buffer)), isOwned),
                () -> free(site, buffer)));
    return retained.stream().map(buffer -> owned.getOrDefault(buffer, site.s.bool(false))).toList();
  }

  /** Makes a global. Its place is announced first, since its value may refer to it. */
  static Val define(Site site, Consumer<Val> announce) {
    SymbolicRun run = site.run;
    boolean isMemRef = site.op.name().equals("memref.global");
    Layout type = site.type(-1);
    Val place =
        isMemRef
            ? allocate(run, rowMajor(site, -1).shape(), type.scalar())
            : run.memory.allocate(type.size());
    announce.accept(place);
    Optional<Attribute> stated =
        site.items
            .leaves()
            .filter(item -> item instanceof Attribute.Dense || item instanceof Attribute.Scalar)
            .findFirst();
    if (place instanceof MemRef memref && stated.orElse(null) instanceof Attribute.Dense dense) {
      new Elements(run, memref).fill(ConstantValues.grid(run, dense.value()));
    } else if (!isMemRef && (stated.isPresent() || !site.op.regions().isEmpty())) {
      Val value =
          stated.isPresent()
              ? ConstantValues.of(run, stated.get(), type)
              : run.region(site.region(0), List.of()).get(0);
      run.memory.store(place, value, type);
    } else {
      throw site.op.unsupported("without its value");
    }
    if (!site.says("constant")) {
      throw site.op.unsupported("that is no constant, so that a call may find any value in it,");
    }
    run.memory.pointer(place instanceof MemRef memref ? memref.base() : place).buffer().isConstant =
        true;
    return place;
  }

  private static Val reinterpret(Site site) {
    MemRef whole = memref(site, 0);
    List<Long> strides = site.indices(2).stream().map(site.s::known).toList();
    return new MemRef(
        whole.base(),
        site.indices(0).get(0),
        TensorOps.shape(site, site.indices(1)),
        strides,
        whole.element());
  }

  private static List<Val> metadata(Site site) {
    MemRef whole = memref(site, 0);
    List<Val> results =
        new ArrayList<>(
            List.of(MemRef.rowMajor(whole.base(), site.s.index(0), Shape.SCALAR, whole.element())));
    Recasting.descriptor(site.s, whole).items().stream()
        .skip(2)
        .forEach(field -> results.addAll(Recasting.boxed(field).items()));
    return results;
  }

  private static List<Val> materialize(Site site) {
    Elements target = TensorOps.at(site, 1);
    target.fill(site.grid(0));
    return target.written();
  }

  private static Val unrealized(Site site) {
    if (site.op.operands().size() != 1) {
      throw site.op.unsupported("of several values");
    }
    return Recasting.convert(site.run, site.operand(0), site.type(-1));
  }

  private static Val elementPointer(Site site, Val[] x) {
    Memory memory = site.run.memory;
    Val pointer = x[0];
    Layout type = new Layout.Array("array", Shape.of(1), site.type(-1), "");
    for (Items written : site.items.groups("[").get(0).split()) {
      Val index =
          written.operands().isEmpty() ? site.values(written).get(0) : x[written.operands().get(0)];
      if (type instanceof Layout.Struct struct) {
        int field = (int) site.s.known(index);
        type = struct.fields().get(field);
        pointer = memory.advance(pointer, site.s.index(struct.offset(field)), 1);
      } else {
        site.op.require(type instanceof Layout.Array, "has too many indices");
        type = type.scalar();
        pointer = memory.advance(pointer, index, type.size());
      }
    }
    return pointer;
  }

  private static Val copy(Site site) {
    site.run.memory.copy(site.operand(0), site.operand(1), site.s.known(site.operand(2)));
    return site.operand(0);
  }

  /** An operand of MLIR's runtime function memrefCopy: a pointer to {rank, descriptor*}. */
  private static Elements unranked(Site site, int operand) {
    SymbolicRun run = site.run;
    Layout header = new Layout.Struct(List.of(Layout.I64, Layout.POINTER), false);
    List<Val> fields = run.grid(run.memory.load(site.operand(operand), header)).items();
    Layout list =
        new Layout.Array("array", TensorOps.shape(site, fields.subList(0, 1)), Layout.I64, "");
    Layout type =
        new Layout.Struct(List.of(Layout.POINTER, Layout.POINTER, Layout.I64, list, list), false);
    long bytes = site.s.known(site.operand(0));
    site.op.require(bytes > 0 && bytes <= Layout.MAX_WIDTH / Byte.SIZE, "has a wrong element size");
    Layout element = Layout.integer(Byte.SIZE * (int) bytes);
    return new Elements(
        run, Recasting.memref(run, run.grid(run.memory.load(fields.get(1), type)), element));
  }

  private static Val set(Site site) {
    Shape shape = TensorOps.shape(site, List.of(site.operand(2)));
    Grid bytes = Grid.uniform(shape, site.s.resize(site.operand(1), Byte.SIZE, false));
    site.run.memory.store(
        site.operand(0), bytes, new Layout.Array("array", shape, Layout.integer(Byte.SIZE), ""));
    return site.operand(0);
  }

  /** The pointer of each lane, from a vector of them or from that of the first. */
  private static Val pointers(Site site, Val given, Shape shape, Layout element) {
    return given instanceof Grid
        ? given
        : Elements.generate(
            site.run, shape, lane -> site.run.memory.advance(given, lane.get(0), element.size()));
  }

  /** Older versions of LLVM pass an alignment before the mask. */
  private static Val maskedLoad(Site site) {
    SymbolicRun run = site.run;
    Layout.Array type = site.array(-1);
    boolean hasFallback = site.op.operands().size() > 2;
    List<Val> operands =
        List.of(
            pointers(site, site.operand(0), type.shape(), type.element()),
            site.operand(hasFallback ? -2 : -1),
            hasFallback ? site.operand(-1) : ConstantValues.poison(run, type));
    return run.lanewise(
            operands,
            x ->
                List.of(
                    run.choose(
                        x.get(1), () -> run.memory.load(x.get(0), type.element()), () -> x.get(2))))
        .get(0);
  }

  private static void maskedStore(Site site) {
    SymbolicRun run = site.run;
    Grid values = site.grid(0);
    Layout element = site.s.type(values.items().get(0));
    Grid places = run.grid(pointers(site, site.operand(1), values.shape(), element));
    for (int i = 0; i < values.items().size(); i++) {
      int lane = i;
      run.when(
          site.grid(-1).items().get(i),
          () -> run.memory.store(places.items().get(lane), values.items().get(lane), element));
    }
  }
}
