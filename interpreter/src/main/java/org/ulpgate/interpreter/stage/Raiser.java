package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.eval.UnrolledFunction;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.stage.Graph.Node;
import org.ulpgate.interpreter.stage.Val.Cell;
import org.ulpgate.interpreter.stage.Val.Grid;

/**
 * Finds the bodies of a pair. Where each element follows from the arguments' elements at its own
 * position, they are the distinct ways in which it does, at every shape tried. Otherwise there is
 * one for the whole at each of a few shapes.
 */
final class Raiser {
  /** Beyond these, elements differ by position, and one search of the whole is cheaper. */
  private static final int MAX_BODIES = 40;

  private final ModuleOp source;
  private final ModuleOp lowered;
  private final Signature declared;
  private final List<Raised.Body> bounds = new ArrayList<>();

  /** The shapes at which the lowered program was run last. */
  private @Nullable Signature last;

  Raiser(ModuleOp source, ModuleOp lowered) {
    this.source = source;
    this.lowered = lowered;
    this.declared = shapesOfBoth(Signature.of(source, source.entry()));
  }

  /** A source of scalars speaks for each element of a lowering on vectors or buffers. */
  private Signature shapesOfBoth(Signature due) {
    FuncOp function = lowered.entry();
    List<Layout> taken = Convention.layouts(lowered, function, function.type().inputs());
    if (taken.isEmpty() || due.inputs().isEmpty()) {
      return due;
    }
    Layout first = taken.get(0);
    if (due.commonShape().equals(Optional.of(Shape.SCALAR))) {
      ElementType element = due.inputs().get(0).element();
      boolean loops =
          !first.equals(Layout.of(element))
              && Collections.frequency(taken, Layout.POINTER) >= due.inputs().size()
              && taken.stream()
                  .anyMatch(
                      each -> each instanceof Layout.Scalar scalar && scalar.type().isInteger());
      Shape shape =
          first instanceof Layout.Array array && array.element().equals(Layout.of(element))
              ? array.shape()
              : loops ? Shape.dynamic(1) : Shape.SCALAR;
      return shape.isScalar() ? due : due.map(type -> ShapedType.tensor(shape, type.element()));
    }
    List<ShapedType> inputs = new ArrayList<>();
    for (ShapedType type : due.inputs()) {
      Layout own = inputs.size() < taken.size() ? taken.get(inputs.size()) : Layout.POINTER;
      if (own instanceof Layout.Array array
          && !type.element().isComplex()
          && array.shape().merge(type.shape()).isEmpty()) {
        throw new BadInputException(
            function.location(),
            "@" + function.name() + " has type " + function.type() + ", but the source has " + due);
      }
      inputs.add(type.shape().isRanked() ? type : type.with(Shape.dynamic(2)));
    }
    return new Signature(inputs, due.results());
  }

  Raised raise() {
    try {
      return new Raised(elementwise(), bounds);
    } catch (SymbolicRun.NotElementwise e) {
      bounds.clear();
      return new Raised(onTensors(), bounds);
    }
  }

  private List<Raised.Body> elementwise() {
    Side from = new Side(source, true);
    Side to = new Side(lowered, false);
    Map<ModuleOp, String> sources;
    try {
      sources = bodies(from);
    } catch (SymbolicRun.Fault fault) {
      throw new SymbolicRun.NotElementwise();
    }
    if (sources.size() != 1) {
      throw new SymbolicRun.NotElementwise();
    }
    ModuleOp due = sources.keySet().iterator().next();
    Map<ModuleOp, String> bodies;
    try {
      bodies = bodies(to);
    } catch (SymbolicRun.Fault fault) {
      return List.of(
          new Raised.Body(due, to.undefined(declared.scalars(), fault), describe(fault), true));
    }
    List<String> notes = new ArrayList<>();
    OptionalLong untried =
        declared.isStatic()
            ? OptionalLong.empty()
            : Stream.of(from, to).flatMapToLong(side -> side.thresholds.untried.stream()).min();
    if (!declared.isStatic() && to.isStaged && !isOfScalars(to)) {
      notes.add("dynamic extents were tried up to " + to.thresholds.sizes().last());
      to.unreachedStore()
          .ifPresent(op -> notes.add("none of them reaches line " + op.location().line()));
      untried.ifPresent(
          size -> notes.add("the program tests for " + size + ", which is beyond that"));
    }
    notes.addAll(to.notes);
    List<Raised.Body> all = new ArrayList<>();
    bodies.forEach(
        (body, where) -> {
          Stream<String> which =
              bodies.size() > 1
                  ? Stream.of(
                      "the gravest is body " + (all.size() + 1) + " of " + bodies.size() + where)
                  : Stream.of();
          all.add(
              new Raised.Body(
                  due,
                  body,
                  Stream.concat(which, notes.stream()).collect(Collectors.joining("; ")),
                  untried.isEmpty() && !to.samplesChoices));
        });
    return all;
  }

  private String describe(SymbolicRun.Fault fault) {
    List<Shape> shapes =
        Objects.requireNonNull(last).inputs().stream().map(ShapedType::shape).toList();
    return (declared.isStatic() ? "" : "at shapes " + Type.join(shapes) + ", ")
        + fault.getMessage();
  }

  /** The distinct programs of one element, each with where it was first met. */
  private Map<ModuleOp, String> bodies(Side side) {
    Shape common = declared.commonShape().orElseThrow(SymbolicRun.NotElementwise::new);
    if (!side.isStaged) {
      try {
        ScalarFunction.of(side.module, side.function);
        return Map.of(side.module, "");
      } catch (ScalarFunction.NotElementwiseException e) {
        throw new SymbolicRun.NotElementwise();
      }
    }
    if (declared.results().stream()
        .anyMatch(type -> type.shape().isScalar() != common.isScalar())) {
      throw new SymbolicRun.NotElementwise();
    }

    Map<List<Node>, String> found = new LinkedHashMap<>();
    Set<Shape> tried = new HashSet<>();
    // A run may meet constants that call for more shapes.
    for (boolean more = true; more; ) {
      more = false;
      for (Shape shape :
          shapes(isOfScalars(side) ? Shape.SCALAR : common, side.thresholds.sizes())) {
        if (tried.add(shape)) {
          more = true;
          last = declared.map(type -> type.shape().isScalar() ? type : type.with(shape));
          side.run(last, true, !common.isStatic())
              .forEach(results -> collect(side, shape, results, found));
        }
      }
      more |= !common.isStatic() && side.unreachedStore().isPresent() && side.thresholds.grow();
    }
    side.bound().ifPresent(bounds::add);
    Map<ModuleOp, String> programs = new LinkedHashMap<>();
    found.forEach(
        (results, where) -> programs.put(side.program(declared.scalars(), results), where));
    if (programs.isEmpty()) {
      throw new SymbolicRun.NotElementwise();
    }
    return programs;
  }

  /** Whether a function takes scalars for the source's tensors, and so speaks for each element. */
  private boolean isOfScalars(Side side) {
    return declared.inputs().stream().anyMatch(type -> !type.shape().isScalar())
        && side.function.type().inputs().stream()
            .allMatch(type -> type instanceof ShapedType shaped && shaped.shape().isScalar());
  }

  private static void collect(
      Side side, Shape shape, List<Grid> results, Map<List<Node>, String> found) {
    requireShapes(side, results, Collections.nCopies(results.size(), shape));
    boolean isUniform =
        results.stream()
            .allMatch(result -> result.each() instanceof Cell cell && cell.position() < 0);
    for (int i = 0; i < (isUniform ? Math.min(1, shape.count()) : shape.count()); i++) {
      List<Node> nodes = new ArrayList<>();
      for (Grid result : results) {
        Cell cell = (Cell) result.items().get(i);
        if (cell.position() != i && cell.position() != Cell.ANYWHERE) {
          throw new SymbolicRun.NotElementwise();
        }
        nodes.add(cell.node());
      }
      if (!found.containsKey(nodes)) {
        found.put(nodes, shape.isScalar() ? "" : ", that of element " + i + " at shape " + shape);
      }
      if (found.size() > MAX_BODIES) {
        throw new SymbolicRun.NotElementwise();
      }
    }
  }

  private static void requireShapes(Side side, List<Grid> results, List<Shape> due) {
    List<Shape> shapes = results.stream().map(Grid::shape).toList();
    if (!shapes.equals(due)) {
      List<Op> ops = side.function.body().ops();
      throw new SymbolicRun.Fault(
          ops.get(ops.size() - 1),
          "the results have shapes " + Type.join(shapes) + ", not " + Type.join(due));
    }
  }

  /** Each dynamic extent in turn takes each size, while the others are small and differ. */
  private static Set<Shape> shapes(Shape common, Set<Long> sizes) {
    Set<Shape> shapes = new LinkedHashSet<>(List.of(filled(common, d -> 1)));
    for (long size : sizes) {
      for (int open = 0; open < common.rank(); open++) {
        int varied = open;
        shapes.add(filled(common, d -> d == varied ? size : size > 1024 ? 1 : 2 + d % 2));
      }
    }
    return shapes;
  }

  private static Shape filled(Shape shape, IntToLongFunction extent) {
    return Shape.of(
        IntStream.range(0, shape.rank())
            .mapToLong(
                d -> shape.extent(d) == Shape.DYNAMIC ? extent.applyAsLong(d) : shape.extent(d))
            .toArray());
  }

  /**
   * Equal extents, extents that differ by dimension, and an extent of 1 in each argument in turn.
   */
  private Set<List<ShapedType>> tensorShapes() {
    Set<List<ShapedType>> all = new LinkedHashSet<>();
    List<ShapedType> types = declared.inputs();
    if (last != null) {
      // That is where the elements were seen to meet.
      all.add(last.inputs());
    }
    for (long size : new long[] {1, 3, 8, 19}) {
      all.add(
          types.stream()
              .map(
                  type ->
                      type.with(
                          filled(
                              type.shape(),
                              d -> type.shape().rank() > 2 ? Math.min(size, 4) : size)))
              .toList());
    }
    for (int shrunk = -1; shrunk < types.size(); shrunk++) {
      List<ShapedType> shaped = new ArrayList<>();
      for (ShapedType type : types) {
        boolean isShrunk = shaped.size() == shrunk;
        shaped.add(
            type.with(
                filled(type.shape(), d -> isShrunk ? 1 : 2 + (type.shape().rank() - 1 - d) % 3)));
      }
      all.add(shaped);
    }
    return all;
  }

  private List<Raised.Body> onTensors() {
    List<Raised.Body> bodies = new ArrayList<>();
    for (List<ShapedType> inputs : tensorShapes()) {
      Side from = new Side(source, true);
      Side to = new Side(lowered, false);
      List<Grid> given = List.of();
      List<Shape> shapes;
      try {
        if (from.isStaged) {
          given = from.run(new Signature(inputs, declared.results()), false, false).get(0);
          shapes = given.stream().map(Grid::shape).toList();
        } else {
          shapes = plainShapes(inputs);
        }
      } catch (SymbolicRun.Fault refused) {
        continue;
      }
      Iterator<Shape> each = shapes.iterator();
      Signature shaped =
          new Signature(
              inputs, declared.results().stream().map(type -> type.with(each.next())).toList());
      ModuleOp due =
          from.isStaged ? from.program(shaped, Side.nodes(given)) : taking(source, inputs);
      last = shaped;
      try {
        for (List<Grid> results :
            to.isStaged ? to.run(shaped, false, !declared.isStatic()) : List.of(given)) {
          requireShapes(to, results, shapes);
          String note = String.join("; ", to.notes);
          bodies.add(
              new Raised.Body(
                  due,
                  to.isStaged ? to.program(shaped, Side.nodes(results)) : taking(lowered, inputs),
                  note,
                  declared.isStatic() && !to.samplesChoices));
        }
      } catch (SymbolicRun.Fault fault) {
        return List.of(new Raised.Body(due, to.undefined(shaped, fault), describe(fault), false));
      }
      Stream.of(from, to).forEach(side -> side.bound().ifPresent(bounds::add));
    }
    return bodies;
  }

  /** A plain program that takes only some shapes of those that it may. */
  private static ModuleOp taking(ModuleOp module, List<ShapedType> inputs) {
    FuncOp entry = module.entry();
    List<Type> types = new ArrayList<>(entry.type().inputs());
    for (int i = 0; i < Math.min(types.size(), inputs.size()); i++) {
      if (types.get(i) instanceof ShapedType own) {
        types.set(i, own.with(own.shape().merge(inputs.get(i).shape()).orElse(own.shape())));
      }
    }
    Type.Signature type = new Type.Signature(types, entry.type().results());
    return module.updatedBy(
        ModuleOp.of(
            new FuncOp(entry.name(), type, entry.attributes(), entry.body(), entry.location())));
  }

  /** The shapes of a plain source's results. */
  private List<Shape> plainShapes(List<ShapedType> inputs) {
    if (Signature.of(source, source.entry()).commonShape().equals(Optional.of(Shape.SCALAR))
        && !declared.commonShape().equals(Optional.of(Shape.SCALAR))) {
      throw new UnsupportedException(
          lowered.entry().location(),
          "its elements depend on each other; give a source of the same shapes to check it on tensors");
    }
    try {
      return UnrolledFunction.of(
              source, source.entry(), inputs.stream().map(ShapedType::shape).toList())
          .resultShapes();
    } catch (BadInputException refused) {
      throw new SymbolicRun.Fault(source.entry().body().ops().get(0), "it refuses these shapes");
    }
  }
}
