package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Decomposition;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;

/**
 * Walks functions and regions, and runs each op's meaning within the limits. What stands for a
 * tensor, and so what it is to read, view or map one, is up to the subclass.
 */
abstract class Machine {
  /** What it takes to start an op, in steps of about a tenth of a microsecond. */
  private static final int OP_WORK = 20;

  final ModuleOp module;
  final Limits limits;
  private final IdentityHashMap<Region, List<Plan.Entry>> plans = new IdentityHashMap<>();
  private final IdentityHashMap<Op, Map<List<?>, Region>> built = new IdentityHashMap<>();

  /** A measure of the time taken so far that is the same on every machine. */
  long work;

  private int depth;
  private @Nullable FuncOp running;
  private long steps;

  Machine(ModuleOp module, Limits limits) {
    this.module = module;
    this.limits = limits;
  }

  /** A bound on unrolling, grown as much as the limit on loop steps was raised. */
  static long scaled(int bound, Limits limits) {
    return Math.max(bound, limits.loopSteps() / (Limits.DEFAULT.loopSteps() / bound));
  }

  /** The execution of one op, in a function whose values are in a scope. */
  abstract Activation start(
      Op op, List<Datum> operands, Shape resultShape, Map<Value, Datum> scope);

  /** Told when a datum gets one more name (+1) or loses one (-1). */
  void named(Datum datum, int change) {}

  /** The function whose ops are being run. */
  final FuncOp running() {
    return Objects.requireNonNull(running);
  }

  /** Runs a function from the outside. */
  final List<Datum> enter(FuncOp function, List<Datum> arguments) {
    return limits.withStack(() -> invoke(function, arguments, function.location()));
  }

  private List<Datum> invoke(FuncOp function, List<Datum> arguments, Location caller) {
    countStep(caller);
    FuncOp outer = running;
    running = function;
    List<Datum> results = walk(function.body(), arguments, new HashMap<>(), caller);
    running = outer;
    for (int i = 0; i < results.size(); i++) {
      requireShape(results.get(i), function.type().results().get(i), function.location());
    }
    return results;
  }

  final List<Datum> walk(
      Region region, List<Datum> arguments, Map<Value, Datum> scope, Location at) {
    if (++depth > limits.callDepth()) {
      throw limits.refusal(Limit.CALL_DEPTH, at, "calls nest");
    }
    List<Plan.Entry> plan = plans.get(region);
    if (plan == null) {
      plan = Plan.of(region);
      plans.put(region, plan);
    }
    bind(region.arguments(), arguments, scope, at);
    List<Datum> results = List.of();
    for (Plan.Entry entry : plan) {
      results = execute(entry, scope);
      for (Value value : entry.dying()) {
        named(Objects.requireNonNull(scope.remove(value)), -1);
      }
    }
    depth--;
    return results;
  }

  private List<Datum> execute(Plan.Entry entry, Map<Value, Datum> scope) {
    Op op = entry.op();
    List<Datum> operands = new ArrayList<>(op.operands().size());
    for (Value operand : op.operands()) {
      operands.add(lookUp(operand, scope));
    }
    if (entry.definition().isTerminator()) {
      return operands;
    }
    Activation step = start(op, operands, resultShape(entry, operands), scope);
    Shape largest =
        op.regions().isEmpty() || operands.isEmpty() ? step.resultShape : operands.get(0).shape();
    work += OP_WORK + Math.min(Math.abs(largest.count()), Integer.MAX_VALUE) / 2;
    bind(op.results(), step.finish(entry.definition().meaning().run(step)), scope, op.location());
    return List.of();
  }

  Datum lookUp(Value value, Map<Value, Datum> scope) {
    return Objects.requireNonNull(scope.get(value));
  }

  /** Where types left shapes open, the type rule runs again on the real ones. */
  private Shape resultShape(Plan.Entry entry, List<Datum> operands) {
    Op op = entry.op();
    Shape declared = entry.declared();
    if (!entry.dynamic()) {
      return declared;
    }
    List<Type> types = Value.types(op.operands());
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i) instanceof ShapedType type) {
        types.set(i, type.with(operands.get(i).shape()));
      }
    }
    return Plan.firstShape(Typing.check(entry.definition(), op, types, module))
        .merge(declared)
        .orElseThrow();
  }

  private void bind(List<Value> values, List<Datum> data, Map<Value, Datum> scope, Location at) {
    for (int i = 0; i < values.size(); i++) {
      requireShape(data.get(i), values.get(i).type(), at);
      scope.put(values.get(i), data.get(i));
      named(data.get(i), 1);
    }
  }

  private static void requireShape(Datum datum, Type type, Location at) {
    if (type instanceof ShapedType shaped && shaped.shape().merge(datum.shape()).isEmpty()) {
      throw new BadInputException(at, "a value of shape " + datum.shape() + " is not a " + type);
    }
  }

  /** Does work whose steps count against the limit only while it runs. */
  final void tentatively(Runnable work) {
    long before = steps;
    work.run();
    steps = before;
  }

  private void countStep(Location at) {
    if (++steps > limits.loopSteps()) {
      throw limits.refusal(Limit.LOOP_STEPS, at, "loops and calls run");
    }
  }

  /** The part of an execution that all machines share. */
  abstract class Activation implements Execution {
    private final Op op;
    private final List<Datum> operands;
    private final Shape resultShape;
    final Map<Value, Datum> scope;

    Activation(Op op, List<Datum> operands, Shape resultShape, Map<Value, Datum> scope) {
      this.op = op;
      this.operands = operands;
      this.resultShape = resultShape;
      this.scope = scope;
    }

    /** What the op's results are bound to, given what its meaning returned. */
    abstract List<Datum> finish(List<Datum> results);

    @Override
    public Op op() {
      return op;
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
    public Tensor allocate(ElementType element, Shape shape) {
      limits.elements(shape, op.location());
      return Tensor.allocate(element, shape);
    }

    @Override
    public List<Datum> run(Region region, List<Datum> arguments) {
      return walk(region, arguments, scope, op.location());
    }

    @Override
    public int count(Shape shape) {
      return limits.elements(shape, op.location());
    }

    @Override
    public Region region(String purpose, List<? extends Type> arguments, Decomposition.Body body) {
      return built
          .computeIfAbsent(op, same -> new HashMap<>())
          .computeIfAbsent(
              List.of(purpose, arguments),
              key -> Decomposition.region(op.location(), arguments, body));
    }

    @Override
    public List<Datum> call(String function, List<Datum> arguments) {
      return invoke(module.function(function, op.location()), arguments, op.location());
    }

    @Override
    public List<Datum> iterate(List<Datum> state) {
      countStep(op.location());
      return state;
    }
  }
}
