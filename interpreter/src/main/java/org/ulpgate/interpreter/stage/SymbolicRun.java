package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.dialect.arith.Flags;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.stage.Val.Cell;
import org.ulpgate.interpreter.stage.Val.Grid;
import org.ulpgate.interpreter.text.Items;

/**
 * One symbolic run of a function at given shapes. Indices and addresses are computed, and all that
 * depends on the arguments' elements is left in a {@link Graph}.
 */
final class SymbolicRun {
  /** How many lanes, bytes and ops a run may touch for each loop step that the limits allow. */
  private static final int WORK_PER_STEP = 60;

  /** Behaviour is undefined whatever the elements are. */
  static final class Fault extends RuntimeException {
    final transient Op op;

    Fault(Op op, String problem) {
      super(op.location() + ": " + problem, null, false, false);
      this.op = op;
    }
  }

  /** Elements at different positions meet. */
  static final class NotElementwise extends RuntimeException {
    NotElementwise() {
      super(null, null, false, false);
    }
  }

  /**
   * How a run settles what the program leaves open.
   *
   * @param isSource whether an open choice permits rather than demands
   * @param second whether each open choice goes the second of two ways
   * @param maxForks how often a path may fork before it is given up
   */
  record Mode(boolean isSource, boolean second, int maxForks) {}

  final ModuleOp module;
  final Mode mode;
  final TrialSizes thresholds;
  final Emitter scalars;
  final Memory memory;
  final Forks forks;

  /** The op that is running. */
  Op op;

  /** What was left open, in words. */
  final Set<String> choices = new TreeSet<>();

  /** What else was taken for granted, in words. */
  final Set<String> assumptions = new TreeSet<>();

  /** Whether the two ways of choosing fall short of all that the program permits. */
  boolean samplesChoices;

  /** Whether sums are part of a reduction, which has no order. */
  boolean reducing;

  private final Graph graph;
  private final Map<String, Val> globals = new HashMap<>();
  private final IdentityHashMap<Op, Site> sites = new IdentityHashMap<>();
  private final IdentityHashMap<Region, Optional<Blocks>> blocks = new IdentityHashMap<>();
  private long iterations;
  private long work;
  private int depth;

  SymbolicRun(ModuleOp module, Graph graph, TrialSizes thresholds, Mode mode, Op entry) {
    this.module = module;
    this.graph = graph;
    this.thresholds = thresholds;
    this.mode = mode;
    this.op = entry;
    this.scalars = new Emitter(this, graph);
    this.memory = new Memory(this);
    this.forks = new Forks(this, mode.maxForks);
  }

  static Cell unmixed(Cell cell) {
    if (cell.position() == Cell.MIXED) {
      throw new NotElementwise();
    }
    return cell;
  }

  void count(long amount) {
    work += Math.min(amount, Integer.MAX_VALUE);
    long steps = module.limits().loopSteps();
    if (iterations > steps || work / WORK_PER_STEP > steps || graph.size() / 4 > steps) {
      throw module.limits().refusal(Limit.LOOP_STEPS, op.location(), "loops and calls run");
    }
  }

  void countIteration() {
    iterations++;
    count(1);
  }

  /** Whether an open choice goes the second way. */
  boolean choice(String what) {
    choices.add(what);
    return mode.second;
  }

  Map<String, Attribute> sumFlags(Map<String, Attribute> own) {
    return reducing && mode.isSource && own.isEmpty()
        ? Map.of(Flags.FAST_MATH, Flags.of(Flags.FAST_MATH, List.of("reassoc")))
        : own;
  }

  Layout layout(Type type) {
    return Layout.of(type, op.location(), module.limits());
  }

  Site site(Op next) {
    op = next;
    return sites.computeIfAbsent(next, same -> new Site(this, next));
  }

  /** Every op that has run. */
  Set<Op> visited() {
    return sites.keySet();
  }

  Val lookUp(Value value) {
    Val found = forks.state.values.get(value.name());
    if (found == null) {
      throw op.error("uses " + value + " where it is not defined");
    }
    return found;
  }

  void bind(List<Value> names, List<Val> values) {
    op.require(
        names.size() <= values.size(), "gives ", values.size(), " values for ", names.size());
    for (int i = 0; i < names.size(); i++) {
      forks.state.values.put(names.get(i).name(), values.get(i));
    }
  }

  Grid grid(Val value) {
    if (value instanceof Grid grid) {
      return grid;
    }
    throw op.unsupported("on a value of this kind");
  }

  List<Val> call(FuncOp function, List<Val> arguments) {
    op.require(
        arguments.size() == function.type().inputs().size(), "has the wrong number of arguments");
    countIteration();
    Map<String, Val> outer = forks.state.values;
    forks.state.values = new HashMap<>();
    List<Val> results = region(function.body(), arguments);
    forks.state.values = outer;
    return results;
  }

  /** The operands of its terminator, if it has one. */
  List<Val> region(Region region, List<Val> arguments) {
    Op owner = op;
    if (++depth > module.limits().callDepth()) {
      throw module.limits().refusal(Limit.CALL_DEPTH, op.location(), "calls nest");
    }
    try {
      bind(region.arguments(), arguments);
      Optional<Blocks> several = blocks.computeIfAbsent(region, SymbolicRun::blocksOf);
      return several.isPresent() ? several.get().run(this) : sequence(region.ops());
    } finally {
      depth--;
      op = owner;
    }
  }

  private static Optional<Blocks> blocksOf(Region region) {
    return region.ops().stream()
            .anyMatch(op -> Items.of(op).words().stream().anyMatch(w -> w.startsWith("^")))
        ? Optional.of(new Blocks(region))
        : Optional.empty();
  }

  List<Val> sequence(List<Op> ops) {
    for (Op next : ops) {
      Site site = site(next);
      count(1);
      try {
        if (site.isTerminator) {
          return site.operands();
        }
        List<Val> results = site.rule.run(site);
        op = next;
        bind(next.results(), results);
      } catch (IndexOutOfBoundsException | ArithmeticException | NumberFormatException e) {
        // Ops are read without their grammars, so a part that a rule asks for may be missing.
        throw next.unsupported("in this form");
      }
    }
    return List.of();
  }

  /** One of two values, each computed only where it is chosen. */
  Val choose(Val condition, Supplier<Val> whenTrue, Supplier<Val> whenFalse) {
    return forks
        .branch(condition, () -> List.of(whenTrue.get()), () -> List.of(whenFalse.get()))
        .get(0);
  }

  void when(Val condition, Runnable work) {
    Supplier<List<Val>> arm =
        () -> {
          work.run();
          return List.of();
        };
    forks.branch(condition, arm, List::of);
  }

  /** Applies a function of scalars lane by lane. A scalar beside grids goes to every lane. */
  List<Val> lanewise(List<Val> operands, UnaryOperator<List<Val>> f) {
    Shape shape = null;
    List<Val> each = new ArrayList<>();
    for (Val operand : operands) {
      if (operand instanceof Grid grid && (shape == null || !grid.shape().isScalar())) {
        if (shape != null && !shape.isScalar() && !shape.equals(grid.shape())) {
          throw forks.undefined("mixes the shapes " + shape + " and " + grid.shape());
        }
        shape = grid.shape();
      }
      each.add(operand instanceof Grid grid && grid.each() != null ? grid.each() : operand);
    }
    if (shape == null) {
      return f.apply(operands);
    }
    Shape whole = shape;
    if (whole.count() == 0) {
      return Collections.nCopies(2, new Grid(whole, List.of()));
    }
    if (each.stream().noneMatch(Grid.class::isInstance)) {
      List<Val> results = f.apply(each);
      if (results.stream().allMatch(SymbolicRun::isUniform)) {
        return results.stream().<Val>map(result -> Grid.uniform(whole, result)).toList();
      }
    }
    List<List<Val>> lanes = new ArrayList<>();
    count(whole.count());
    for (int i = 0; i < whole.count(); i++) {
      int position = i;
      lanes.add(f.apply(operands.stream().map(operand -> lane(operand, position)).toList()));
    }
    return IntStream.range(0, lanes.get(0).size())
        .<Val>mapToObj(r -> new Grid(whole, lanes.stream().map(lane -> lane.get(r)).toList()))
        .toList();
  }

  /** Whether a value that was computed for every position at once holds at each. */
  static boolean isUniform(Val value) {
    return value instanceof Cell cell && cell.position() != Cell.MIXED;
  }

  private static Val lane(Val operand, int position) {
    return operand instanceof Grid grid
        ? grid.items().get(grid.shape().isScalar() ? 0 : position)
        : operand;
  }

  /** The memory of a global, which is filled on its first use. */
  Val global(String symbol) {
    Val known = globals.get(symbol);
    if (known != null) {
      return known;
    }
    Op user = op;
    Op definition =
        module.others().stream()
            .filter(other -> Items.of(other).words().contains(symbol))
            .findFirst()
            .orElseThrow(() -> user.unsupported("of " + symbol + ", which is no global here,"));
    Forks.State outer = forks.state;
    forks.state = new Forks.State();
    Val made = MemoryOps.define(site(definition), place -> globals.put(symbol, place));
    forks.state = outer;
    op = user;
    return made;
  }
}
