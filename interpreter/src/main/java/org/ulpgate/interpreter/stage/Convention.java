package org.ulpgate.interpreter.stage;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.stage.Val.Cell;
import org.ulpgate.interpreter.stage.Val.Grid;
import org.ulpgate.interpreter.stage.Val.MemRef;
import org.ulpgate.interpreter.stage.Val.Pointer;
import org.ulpgate.interpreter.stage.Val.Wide;
import org.ulpgate.interpreter.text.Items;

/**
 * Passes a source's tensors to a function in the way that its parameters ask, and takes its
 * results.
 */
final class Convention {
  /** XLA gives each workgroup a part of the results. */
  private static final int MAX_WORKGROUPS = 1024;

  private final SymbolicRun run;
  private final Emitter s;
  private final FuncOp function;
  private final Signature due;
  private final List<Layout> parameters;
  private final List<Layout> returned;
  private final List<Val> arguments = new ArrayList<>();
  private final Deque<Grid> inputs;
  private final List<MemRef> buffers = new ArrayList<>();
  private final List<MemRef> outputs = new ArrayList<>();
  private final boolean isDynamic;
  private boolean lacksLength;

  /** The results that are due have their shapes, unless only the function can tell those. */
  private Convention(
      SymbolicRun run, FuncOp function, Signature due, List<Grid> inputs, boolean isDynamic) {
    this.isDynamic = isDynamic;
    this.run = run;
    this.s = run.scalars;
    this.function = function;
    this.due = due;
    this.inputs = new ArrayDeque<>(inputs);
    this.parameters = layouts(run.module, function, function.type().inputs());
    this.returned = layouts(run.module, function, function.type().results());
  }

  static List<Layout> layouts(ModuleOp module, FuncOp function, List<Type> types) {
    return types.stream()
        .map(type -> Layout.of(type, function.location(), module.limits()))
        .toList();
  }

  /**
   * Runs a function.
   *
   * @param isDynamic whether the source leaves the shapes open
   * @throws BadInputException if its type does not fit the source's
   */
  static List<Grid> call(
      SymbolicRun run, FuncOp function, Signature due, List<Grid> inputs, boolean isDynamic) {
    Convention convention = new Convention(run, function, due, inputs, isDynamic);
    return convention.isXlaKernel() ? convention.callKernel() : convention.callFunction();
  }

  /** A kernel takes its call frame, and returns a null pointer for success. */
  private boolean isXlaKernel() {
    return parameters.equals(List.of(Layout.POINTER))
        && returned.equals(parameters)
        && function.body().allOps().stream()
            .anyMatch(
                op ->
                    op.name().equals("llvm.load")
                        && Items.of(op).types().stream()
                            .allMatch(type -> type.toString().equals("!llvm.ptr")));
  }

  private BadInputException mismatch(String problem) {
    return new BadInputException(
        function.location(),
        "@"
            + function.name()
            + " has type "
            + function.type()
            + ", but the source has "
            + due
            + ": "
            + problem);
  }

  private Val stored(List<Val> words) {
    Pointer place = run.memory.allocate((long) Long.BYTES * words.size());
    for (int i = 0; i < words.size(); i++) {
      run.memory.store(
          place.plus((long) Long.BYTES * i),
          words.get(i),
          words.get(i) instanceof Cell ? Layout.I64 : Layout.POINTER);
    }
    return place;
  }

  /** The frame is {workgroup counts*, workgroup*, count, {data*, bytes}[]*}; results come last. */
  private List<Grid> callKernel() {
    if (isDynamic || due.all().allMatch(type -> type.container() == ShapedType.Container.NONE)) {
      throw mismatch("an XLA kernel needs a source that has its static shapes");
    }
    while (!inputs.isEmpty()) {
      input();
    }
    due.results().forEach(type -> output());
    List<Val> table = new ArrayList<>();
    for (MemRef buffer : Stream.concat(buffers.stream(), outputs.stream()).toList()) {
      Collections.addAll(
          table, buffer.base(), s.index(buffer.shape().count() * buffer.element().size()));
    }
    Val one = s.index(1);
    Val zero = s.index(0);
    for (long group = 0, before = -1; group < MAX_WORKGROUPS && written() != before; group++) {
      before = written();
      Val counts = stored(List.of(one, one, one));
      Val frame =
          stored(
              List.of(
                  counts,
                  stored(List.of(s.index(group), zero, zero)),
                  s.index(table.size() / 2),
                  stored(table)));
      run.call(function, List.of(frame));
      if (written() == outputs.stream().mapToLong(output -> bytes(output).length).sum()) {
        break;
      }
    }
    return contents(outputs);
  }

  private Memory.@Nullable Piece[] bytes(MemRef buffer) {
    return run.memory.pointer(buffer.base()).buffer().bytes;
  }

  private long written() {
    return outputs.stream()
        .flatMap(output -> Arrays.stream(bytes(output)))
        .filter(Objects::nonNull)
        .count();
  }

  private List<Grid> contents(List<MemRef> memrefs) {
    return memrefs.stream().map(memref -> new Elements(run, memref).grid()).toList();
  }

  private MemRef input() {
    Layout element = Layout.of(due.inputs().get(due.inputs().size() - inputs.size()).element());
    buffers.add(MemoryOps.holding(run, inputs.remove(), element));
    return buffers.get(buffers.size() - 1);
  }

  private MemRef output() {
    if (outputs.size() == due.results().size()) {
      throw mismatch("parameter " + arguments.size() + " stands for no argument and no result");
    }
    ShapedType type = due.results().get(outputs.size());
    Shape shape = type.shape().isStatic() ? type.shape() : due.inputs().get(0).shape();
    outputs.add(MemoryOps.allocate(run, shape, Layout.of(type.element())));
    return outputs.get(outputs.size() - 1);
  }

  private List<Grid> callFunction() {
    boolean hasLength = false;
    while (arguments.size() < parameters.size()) {
      Layout parameter = parameters.get(arguments.size());
      boolean isOutput = inputs.isEmpty() || isMarkedAsOutput(arguments.size());
      if (parameter.equals(Layout.POINTER)) {
        passPointer(isOutput ? output() : input());
      } else if (isLength(parameter)) {
        hasLength = true;
        arguments.add(s.integer(s.width(parameter), due.commonShape().orElseThrow().count()));
      } else if (parameter instanceof Layout.Array array && array.is("memref")) {
        arguments.add(fitting(array, isOutput ? output() : input()));
      } else {
        arguments.add(take(parameter));
      }
    }
    if (!inputs.isEmpty()) {
      throw mismatch("no parameter takes the last argument");
    }
    if (isDynamic && lacksLength && !hasLength) {
      throw mismatch("a bare pointer needs a static shape, or a parameter for its length");
    }
    if (lacksLength && Collections.frequency(parameters, Layout.POINTER) > 1) {
      run.assumptions.add(
          "took the pointers as the arguments and then the results, but for those marked writeonly or sret");
    }
    List<Val> values = run.call(function, arguments);
    if (values.size() < returned.size()) {
      throw new BadInputException(function.location(), "the function does not return its results");
    }
    List<Grid> results = new ArrayList<>();
    if (outputs.size() < due.results().size()) {
      for (int i = 0; i < returned.size(); i++) {
        give(values.get(i), returned.get(i), results);
      }
    }
    results.addAll(contents(outputs));
    if (results.isEmpty() && due.results().size() == 1 && !buffers.isEmpty()) {
      // It works in place, on the last of its buffers.
      results.addAll(contents(buffers.subList(buffers.size() - 1, buffers.size())));
    }
    if (results.size() != due.results().size()) {
      throw mismatch("it gives " + results.size() + " results, as values or through pointers");
    }
    return IntStream.range(0, results.size())
        .mapToObj(i -> typed(results.get(i), due.results().get(i).element()))
        .toList();
  }

  private boolean isMarkedAsOutput(int parameter) {
    return function.attributes().get(FuncOp.ARGUMENT_ATTRIBUTES) instanceof Attribute.Sequence all
        && parameter < all.items().size()
        && all.items().get(parameter).toString().matches(".*llvm\\.(sret|writeonly).*");
  }

  /** An integer where no scalar is due, beside bare pointers to tensors of one shape. */
  private boolean isLength(Layout parameter) {
    return parameter instanceof Layout.Scalar scalar
        && scalar.type().isInteger()
        && parameters.contains(Layout.POINTER)
        && (inputs.isEmpty() || !inputs.element().shape().isScalar())
        && due.commonShape().filter(shape -> shape.isStatic() && !shape.isScalar()).isPresent();
  }

  /** A descriptor is passed field by field; any other pointer is to the elements. */
  private void passPointer(MemRef buffer) {
    List<Val> fields =
        Recasting.descriptor(s, buffer).items().stream()
            .flatMap(field -> Recasting.boxed(field).items().stream())
            .toList();
    List<Layout> types =
        fields.stream().map(field -> field instanceof Cell ? Layout.I64 : Layout.POINTER).toList();
    boolean isDescriptor =
        Collections.indexOfSubList(parameters.subList(arguments.size(), parameters.size()), types)
            == 0;
    lacksLength |= !isDescriptor;
    arguments.addAll(isDescriptor ? fields : List.of(buffer.base()));
  }

  private static boolean areAlike(Layout a, Layout b) {
    return a instanceof Layout.Scalar x
        && b instanceof Layout.Scalar y
        && x.type().scalar() == y.type().scalar()
        && x.type().isComplex() == y.type().isComplex();
  }

  private MemRef fitting(Layout.Array type, MemRef buffer) {
    if (type.shape().merge(buffer.shape()).isEmpty()
        || !areAlike(type.element(), buffer.element())) {
      throw unfit(areAlike(type.element(), buffer.element()));
    }
    if (!type.strided().matches("(,strided<\\[(\\?,)*[?1]?\\](,offset:\\?)?>.*)?")) {
      throw new UnsupportedException(
          function.location(), "a parameter with a fixed layout is not supported");
    }
    return new MemRef(
        buffer.base(), buffer.offset(), buffer.shape(), buffer.strides(), type.element());
  }

  /** The value of a parameter, from as many inputs as it holds. */
  private Val take(Layout type) {
    if (inputs.isEmpty()) {
      throw mismatch("parameter " + arguments.size() + " stands for no argument and no result");
    }
    if (type instanceof Layout.Struct struct) {
      return Grid.of(struct.fields().stream().map(this::take).toList());
    }
    if (type instanceof Layout.WideInteger wide) {
      List<Val> limbs = new ArrayList<>();
      for (int left = wide.width(); left > 0; left -= Long.SIZE) {
        limbs.add(s.resize(take(Layout.integer(Math.min(left, Long.SIZE))), Long.SIZE, false));
      }
      return new Wide(wide.width(), limbs);
    }
    Grid next = inputs.remove();
    Val sample = next.each() != null ? next.each() : next.items().stream().findFirst().orElse(null);
    Layout element = sample == null ? type.scalar() : s.type(sample);
    Shape shape = type instanceof Layout.Array array ? array.shape() : Shape.SCALAR;
    if (areAlike(element, type.scalar()) && shape.merge(next.shape()).isPresent()) {
      return Recasting.convert(
          run, type instanceof Layout.Array ? next : next.items().get(0), type);
    }
    if (sample instanceof Cell cell && cell.type().isComplex() && next.shape().isScalar()) {
      inputs.push(Recasting.boxed(s.op("complex.im", cell)));
      inputs.push(Recasting.boxed(s.op("complex.re", cell)));
      return shape.equals(Shape.of(2))
          ? Grid.of(List.of(take(type.scalar()), take(type.scalar())))
          : take(type);
    }
    throw unfit(areAlike(element, type.scalar()));
  }

  /** To take only some of the shapes that the source does is a fault of the lowering. */
  private RuntimeException unfit(boolean onlyInShape) {
    String problem =
        "parameter " + arguments.size() + " has another " + (onlyInShape ? "shape" : "type");
    return onlyInShape && isDynamic ? new SymbolicRun.Fault(run.op, problem) : mismatch(problem);
  }

  /** Adds the results that a returned value holds. */
  private void give(Val value, Layout type, List<Grid> results) {
    ShapedType next = due.results().get(Math.min(results.size(), due.results().size() - 1));
    Layout element = Layout.of(next.element());
    boolean isPair =
        value instanceof Grid grid
            && grid.items().size() == 2
            && grid.items().get(0) instanceof Cell part
            && !part.type().isComplex();
    if (isPair && next.element().isComplex()) {
      results.add(Recasting.boxed(Recasting.convert(run, value, element)));
    } else if (type instanceof Layout.Struct struct
        && struct.fields().indexOf(Layout.POINTER) == 0) {
      results.add(new Elements(run, Recasting.memref(run, run.grid(value), element)).grid());
    } else if (type instanceof Layout.Struct struct) {
      for (int i = 0; i < struct.fields().size(); i++) {
        give(run.grid(value).items().get(i), struct.fields().get(i), results);
      }
    } else if (value instanceof Wide wide) {
      for (int i = 0; i < wide.limbs().size(); i++) {
        int width = Math.min(Long.SIZE, wide.width() - Long.SIZE * i);
        results.add(Recasting.boxed(s.resize(wide.limbs().get(i), width, false)));
      }
    } else {
      boolean isBare = type.equals(Layout.POINTER) && next.shape().isStatic();
      results.add(
          new Elements(
                  run, isBare ? MemRef.rowMajor(value, s.index(0), next.shape(), element) : value)
              .grid());
    }
  }

  private Grid typed(Grid result, ElementType element) {
    UnaryOperator<List<Val>> retype =
        x -> {
          if (!(x.get(0) instanceof Cell) || !areAlike(s.type(x.get(0)), Layout.of(element))) {
            throw mismatch("a result has another type");
          }
          return List.of(s.retype(x.get(0), element));
        };
    return result.items().isEmpty()
        ? result
        : run.grid(run.lanewise(List.of(result), retype).get(0));
  }
}
