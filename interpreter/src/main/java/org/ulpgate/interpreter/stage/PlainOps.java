package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.ulpgate.interpreter.dialect.Decomposition;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.stage.Val.Grid;

/** Runs the ops of the plain dialects amid low-level ones, by their own table entries. */
final class PlainOps implements Execution {
  private final Site site;
  private final SymbolicRun run;
  private final List<Datum> operands = new ArrayList<>();
  private final List<Val> handled = new ArrayList<>();
  private final Shape resultShape;

  private PlainOps(Site site, OpDefinition definition) {
    this.site = site;
    this.run = site.run;
    List<Type> types = Value.types(site.op.operands());
    for (Val operand : site.operands()) {
      Grid grid = Recasting.boxed(operand);
      if (types.get(operands.size()) instanceof ShapedType type) {
        types.set(operands.size(), type.with(grid.shape()));
      }
      operands.add(grid);
    }
    List<Type> results = Typing.check(definition, site.op, types, run.module);
    this.resultShape =
        !results.isEmpty() && results.get(0) instanceof ShapedType type
            ? type.shape().merge(site.op.resultType().shape()).orElseThrow()
            : Shape.UNRANKED;
  }

  /** The ops of arith, math and complex also take what their entries cannot: wide integers. */
  static Site.Rule rule(Op op) {
    String name = op.name();
    if (name.equals("arith.constant")) {
      return site -> List.of(ConstantValues.of(site.run, op.attribute("value"), site.type(0)));
    }
    if (name.equals("ub.poison")) {
      return site -> List.of(ConstantValues.poison(site.run, site.type(0)));
    }
    if (!name.matches("(arith|math|complex)\\..*") || name.equals("complex.constant")) {
      return PlainOps::run;
    }
    Map<String, Attribute> attributes = new HashMap<>(op.attributes());
    attributes.values().removeIf(flags -> flags.toString().endsWith("<none>"));
    boolean followsOperands = name.startsWith("arith.cmp") || name.equals("arith.select");
    return site -> {
      Layout to = followsOperands ? null : site.type(0).scalar();
      return site.run.lanewise(site.operands(), x -> site.s.results(name, attributes, to, x, null));
    };
  }

  private static List<Val> run(Site site) {
    Op op = site.op;
    OpDefinition definition = Dialects.of(op);
    List<Val> results = new ArrayList<>();
    PlainOps execution = new PlainOps(site, definition);
    for (Datum result : definition.meaning().run(execution)) {
      Grid grid = execution.grid(result);
      boolean bare = !(site.type(results.size()) instanceof Layout.Array);
      results.add(bare ? grid.items().get(0) : grid);
    }
    return results;
  }

  private Grid grid(Datum datum) {
    if (datum instanceof Datum.Tuple) {
      throw op().unsupported("on tuples amid low-level ops");
    }
    return datum instanceof Tensor tensor ? ConstantValues.grid(run, tensor) : (Grid) datum;
  }

  @Override
  public Op op() {
    return site.op;
  }

  @Override
  public List<Datum> operands() {
    return operands;
  }

  @Override
  public Shape resultShape() {
    return resultShape;
  }

  @Override
  public Tensor read(Datum datum) {
    Grid grid = grid(datum);
    long[] bits = site.known(grid.items());
    ElementType type = bits.length == 0 ? ElementType.I64 : site.s.cell(grid.items().get(0)).type();
    return Tensor.of(
        type, grid.shape(), Arrays.stream(bits).map(b -> b & type.scalar().mask()).toArray());
  }

  @Override
  public Datum view(Datum source, View view) {
    Grid grid = grid(source);
    if (view.isRowMajor() && view.shape().count() == grid.shape().count()) {
      return new Grid(view.shape(), grid.items());
    }
    return grid.shape().count() == 1
        ? Grid.uniform(view.shape(), grid.items().get(0))
        : fromHandles(ElementType.I32, handles(grid).gather(view));
  }

  /** The op is kept under its own name, on scalars. */
  @Override
  public List<Datum> map(Elementwise formula, List<Datum> data) {
    if (data.size() != operands.size() || !op().regions().isEmpty()) {
      throw op().unsupported("in this form amid low-level ops");
    }
    Layout to = site.type(0).scalar();
    return run
        .lanewise(
            data.stream().<Val>map(this::grid).toList(),
            x -> site.s.results(op().name(), op().attributes(), to, x, formula))
        .stream()
        .<Datum>map(Recasting::boxed)
        .toList();
  }

  @Override
  public Tensor allocate(ElementType element, Shape shape) {
    run.count(shape.count());
    return Tensor.allocate(element, shape);
  }

  @Override
  public Tensor handles(Datum datum) {
    Grid grid = grid(datum);
    run.count(grid.shape().count());
    long[] numbers =
        LongStream.range(handled.size(), handled.size() + grid.shape().count()).toArray();
    handled.addAll(grid.items());
    return Tensor.of(ElementType.I32, grid.shape(), numbers);
  }

  @Override
  public Tensor allocateHandles(ElementType element, Shape shape) {
    return allocate(ElementType.I32, shape);
  }

  @Override
  public Datum fromHandles(ElementType element, Tensor handles) {
    run.count(handles.shape().count());
    return new Grid(
        handles.shape(),
        Arrays.stream(handles.integers()).mapToObj(i -> handled.get((int) i)).toList());
  }

  private UnsupportedException refusal() {
    return op().unsupported("amid low-level ops");
  }

  @Override
  public List<Datum> run(Region region, List<Datum> arguments) {
    throw refusal();
  }

  @Override
  public UnaryOperator<long[]> perElement(Region region) {
    throw refusal();
  }

  @Override
  public UnaryOperator<long[]> perElement(ElementType from, UnaryOperator<Element> f) {
    throw refusal();
  }

  @Override
  public Region region(String purpose, List<? extends Type> arguments, Decomposition.Body body) {
    throw refusal();
  }

  @Override
  public int count(Shape shape) {
    run.count(shape.count());
    return (int) shape.count();
  }

  @Override
  public List<Datum> call(String function, List<Datum> arguments) {
    throw refusal();
  }

  @Override
  public List<Datum> iterate(List<Datum> state) {
    throw refusal();
  }

  @Override
  public void check(Optional<String> failure) {
    throw refusal();
  }
}
