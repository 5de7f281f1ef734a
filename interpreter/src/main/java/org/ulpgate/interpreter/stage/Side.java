package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ulpgate.interpreter.dialect.raised.RaisedOps;
import org.ulpgate.interpreter.eval.UnrolledFunction;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.stage.Graph.Node;
import org.ulpgate.interpreter.stage.Val.Cell;
import org.ulpgate.interpreter.stage.Val.Grid;

/** The source or the lowered function of a pair, run symbolically as often as needed. */
final class Side {
  private static final int FEWEST_FORKS = 10;
  private static final int MOST_FORKS = 2560;
  private static final int PROBES = 400;

  final ModuleOp module;
  final FuncOp function;
  final boolean isStaged;
  final TrialSizes thresholds = new TrialSizes();

  /** What the runs so far tried two ways, or took for granted. */
  final Set<String> notes = new TreeSet<>();

  /** Whether those two ways fall short of all that the program permits. */
  boolean samplesChoices;

  private final boolean isSource;
  private final Op entry;
  private final Graph graph = new Graph();
  private final Set<Node> hazards = new LinkedHashSet<>();
  private final Set<Node> overruns = new LinkedHashSet<>();
  private final List<Node> inputs = new ArrayList<>();
  private final Set<Op> visited = Collections.newSetFromMap(new IdentityHashMap<>());
  private int maxForks = FEWEST_FORKS;

  Side(ModuleOp module, boolean isSource) {
    this.module = module;
    this.function = module.entry();
    this.isStaged = Stages.isStaged(module, function);
    this.isSource = isSource;
    this.entry =
        new Op(
            "@" + function.name(), List.of(), List.of(), Map.of(), List.of(), function.location());
  }

  private SymbolicRun start(boolean second) {
    return new SymbolicRun(
        module, graph, thresholds, new SymbolicRun.Mode(isSource, second, maxForks), entry);
  }

  /**
   * The results at given shapes, for each way of settling what the program leaves open.
   *
   * @param aligned whether each argument has one input, which stands for its element at any
   *     position, or else one for each element
   */
  List<List<Grid>> run(Signature shaped, boolean aligned, boolean isDynamic) {
    if (inputs.isEmpty()) {
      for (ShapedType type : shaped.inputs()) {
        start(false).count(aligned ? 1 : type.shape().count() * 100);
        for (long i = aligned ? 1 : type.shape().count(); i > 0; i--) {
          inputs.add(graph.input(type.element(), entry));
        }
      }
    }
    List<List<Grid>> ways = new ArrayList<>();
    for (int due = 1; ways.size() < due; ) {
      SymbolicRun run = start(!ways.isEmpty());
      List<Grid> results;
      try {
        results =
            Convention.call(run, function, shaped, arguments(run, shaped, aligned), isDynamic);
      } catch (Forks.Ended e) {
        results = poison(run, shaped);
      }
      if (!run.forks.overruns.isEmpty() && maxForks < MOST_FORKS && isMet(run.forks.overruns)) {
        maxForks = 2 * maxForks - 2;
        continue;
      }
      hazards.addAll(run.scalars.hazards);
      overruns.addAll(run.forks.overruns);
      visited.addAll(run.visited());
      notes.addAll(run.assumptions);
      run.choices.forEach(choice -> notes.add("tried " + choice));
      due = run.choices.isEmpty() || isSource ? due : 2;
      samplesChoices |= run.samplesChoices;
      ways.add(results);
    }
    return ways;
  }

  /** The first op that writes elements and that no run has reached. */
  Optional<Op> unreachedStore() {
    return Stages.reachable(module, function).stream()
        .flatMap(each -> each.body().allOps().stream())
        .filter(
            op ->
                op.name().matches(".*(store|write|insert.*|copy|call)|linalg.*")
                    && !visited.contains(op))
        .findFirst();
  }

  private List<Grid> arguments(SymbolicRun run, Signature shaped, boolean aligned) {
    Iterator<Node> next = inputs.iterator();
    List<Grid> arguments = new ArrayList<>();
    for (ShapedType type : shaped.inputs()) {
      Shape shape = type.shape();
      if (shape.count() > Integer.MAX_VALUE) {
        throw new UnsupportedException(
            run.module.entry().location(), "an argument of 2^31 elements or more is not supported");
      }
      IntFunction<Val> element =
          position ->
              Recasting.convert(run, new Cell(next.next(), position), Layout.of(type.element()));
      arguments.add(
          aligned
              ? Grid.uniform(shape, element.apply(shape.isScalar() ? Cell.ANYWHERE : Cell.EVERY))
              : new Grid(
                  shape,
                  LongStream.range(0, shape.count())
                      .mapToObj(i -> element.apply(Cell.ANYWHERE))
                      .toList()));
    }
    return arguments;
  }

  private static List<Grid> poison(SymbolicRun run, Signature shaped) {
    return shaped.results().stream()
        .map(
            type ->
                Grid.uniform(
                    type.shape().isStatic() ? type.shape() : Shape.SCALAR,
                    run.scalars.poison(type.element())))
        .toList();
  }

  /** A program whose behaviour is undefined for every input, as a fault makes it. */
  ModuleOp undefined(Signature signature, SymbolicRun.Fault fault) {
    SymbolicRun run = start(false);
    run.op = fault.op;
    run.scalars.op(RaisedOps.ASSUME, run.scalars.bool(false));
    return program(signature, nodes(poison(run, signature)), run.scalars.hazards);
  }

  static List<Node> nodes(List<Grid> grids) {
    return grids.stream()
        .flatMap(grid -> grid.items().stream())
        .map(item -> ((Cell) item).node())
        .toList();
  }

  ModuleOp program(Signature signature, List<Node> results) {
    return program(signature, results, hazards);
  }

  private ModuleOp program(Signature signature, List<Node> results, Set<Node> effects) {
    Location at = function.location();
    Map<Node, Value> values = new HashMap<>();
    List<Value> arguments = new ArrayList<>();
    List<Op> ops = new ArrayList<>();
    List<Value> named = function.body().arguments();
    for (ShapedType type : signature.inputs()) {
      boolean keepsName = named.size() == signature.inputs().size();
      Value argument =
          new Value(
              keepsName ? named.get(arguments.size()).name() : "arg" + arguments.size(), type);
      arguments.add(argument);
      List<Value> elements = List.of(argument);
      if (type.container() != ShapedType.Container.NONE) {
        elements =
            Stream.generate(() -> Graph.scalar("", type.element()))
                .limit(type.shape().count())
                .toList();
        ops.add(
            new Op(RaisedOps.TO_ELEMENTS, List.of(argument), elements, Map.of(), List.of(), at));
      }
      elements.forEach(element -> values.put(inputs.get(values.size()), element));
    }
    ops.addAll(Graph.ops(Stream.concat(results.stream(), effects.stream()).toList(), values));
    List<Value> returned = new ArrayList<>();
    Iterator<Node> next = results.iterator();
    for (ShapedType type : signature.results()) {
      List<Value> elements =
          Stream.generate(next::next).limit(type.shape().count()).map(values::get).toList();
      if (type.container() != ShapedType.Container.NONE) {
        List<Value> whole = List.of(new Value("", type));
        ops.add(new Op(RaisedOps.FROM_ELEMENTS, elements, whole, Map.of(), List.of(), at));
        elements = whole;
      }
      returned.addAll(elements);
    }
    ops.add(new Op("func.return", returned, List.of(), Map.of(), List.of(), at));
    Type.Signature type = new Type.Signature(Value.types(arguments), Value.types(returned));
    FuncOp raised = new FuncOp(function.name(), type, Map.of(), new Region(arguments, ops), at);
    return new ModuleOp(
        Map.of(),
        Map.of(raised.name(), raised),
        List.of(),
        List.of(),
        at,
        module.limits(),
        raised.name());
  }

  /** A program of the inputs that tells whether any of some conditions holds. */
  private ModuleOp test(Set<Node> conditions) {
    Emitter s = start(false).scalars;
    Val any =
        conditions.stream()
            .<Val>map(node -> new Cell(node, Cell.ANYWHERE))
            .reduce(s.bool(false), s::or);
    Node holds = s.cell(s.op(RaisedOps.FREEZE, any, s.bool(false))).node();
    List<ShapedType> types = inputs.stream().map(input -> ShapedType.scalar(input.type)).toList();
    return program(
        new Signature(types, List.of(ShapedType.scalar(ElementType.BOOL))),
        List.of(holds),
        Set.of());
  }

  /** Whether any of some inputs of all sizes meets one of the conditions. */
  private boolean isMet(Set<Node> conditions) {
    ModuleOp test = test(conditions);
    List<Shape> shapes = Collections.nCopies(inputs.size(), Shape.SCALAR);
    Kernel kernel = UnrolledFunction.of(test, test.entry(), shapes).elements().kernel();
    Random random = new Random(0);
    for (int probe = 0; probe < PROBES; probe++) {
      long[] bits =
          kernel.inputTypes().stream()
              .mapToLong(type -> pattern(random, type.width()) & type.mask())
              .toArray();
      if (kernel.evaluate(bits)[0] != 0) {
        return true;
      }
    }
    return false;
  }

  /** Any length, or the complement of that, with or without its top bit turned. */
  private static long pattern(Random random, int width) {
    long bits = random.nextLong() >>> (Long.SIZE - 1 - random.nextInt(width));
    return (random.nextBoolean() ? bits : ~bits) ^ (random.nextBoolean() ? 1L << (width - 1) : 0);
  }

  /** If some paths were given up, the pair that passes only if no input takes one. */
  Optional<Raised.Body> bound() {
    String note =
        function.location()
            + ": a loop on the data was followed for "
            + maxForks
            + " steps, and some inputs need more";
    return overruns.isEmpty()
        ? Optional.empty()
        : Optional.of(new Raised.Body(test(Set.of()), test(overruns), note, true));
  }
}
