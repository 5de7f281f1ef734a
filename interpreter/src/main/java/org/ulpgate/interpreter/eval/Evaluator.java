package org.ulpgate.interpreter.eval;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.ulpgate.interpreter.dialect.Conditions;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.kernel.Kernel;

/** Runs a function on tensors. Runs of elementwise ops are fused, also across calls. */
public final class Evaluator extends Machine {
  /**
   * What a run gave.
   *
   * @param results in order, with tuples flattened
   * @param checks how many checks ran
   * @param failures a located message for each check op that failed
   */
  public record Outcome(List<Tensor> results, long checks, List<String> failures) {}

  private final Splats splats = new Splats();
  private final Splats trackedSplats = new Splats();
  private final Poison poison = new Poison();
  private final Map<Shape, Fusion> fusions = new HashMap<>();
  private final IdentityHashMap<Op, String> failed = new IdentityHashMap<>();
  private final List<String> failures = new ArrayList<>();
  private long checks;
  private boolean looping;

  private Evaluator(ModuleOp module, Limits limits) {
    super(module, limits);
  }

  /**
   * Runs a function of a verified module.
   *
   * @param arguments in order, with tuples flattened
   * @throws BadInputException for wrong arguments, shapes that do not fit, a limit passed, poison
   *     in a result, or undefined behaviour
   * @throws UnsupportedException before anything runs, if an unsupported op is within reach
   */
  public static Outcome run(
      ModuleOp module, FuncOp function, List<Tensor> arguments, Limits limits) {
    Evaluator evaluator = new Evaluator(module, limits);
    requireSupported(module, function);
    List<Datum> bound = Signatures.bind(function, arguments, limits);
    try {
      List<Tensor> results = new ArrayList<>();
      evaluator.flatten(
          evaluator.computed(evaluator.invoke(function, bound, function.location())), results);
      return new Outcome(results, evaluator.checks, evaluator.failures);
    } catch (OutOfMemoryError e) {
      throw new BadInputException(
          function.location(), "the tensors of @" + function.name() + " do not fit in memory");
    }
  }

  /** Refuses a function that could reach an unsupported op, before any of it runs. */
  public static void requireSupported(ModuleOp module, FuncOp entry) {
    Set<String> seen = new HashSet<>(Set.of(entry.name()));
    Deque<FuncOp> pending = new ArrayDeque<>(List.of(entry));
    while (!pending.isEmpty()) {
      FuncOp function = pending.remove();
      if (function.isDeclaration()) {
        throw new UnsupportedException(function.location(), "@" + function.name() + " has no body");
      }
      for (Op op : function.body().allOps()) {
        Dialects.of(op);
        for (Attribute attribute : op.attributes().values()) {
          if (attribute instanceof Attribute.Symbol symbol && seen.add(symbol.name())) {
            pending.add(module.function(symbol.name(), op.location()));
          }
        }
      }
    }
  }

  private void flatten(List<Datum> data, List<Tensor> tensors) {
    for (Datum datum : data) {
      if (datum instanceof Datum.Tuple tuple) {
        flatten(tuple.members(), tensors);
      } else if (datum instanceof Poison.Tainted tainted) {
        throw poison.used(tainted, "reaches a result");
      } else {
        tensors.add(tensor(datum));
      }
    }
  }

  private static Tensor tensor(Datum datum) {
    return datum instanceof Fusion.Pending pending ? pending.tensor() : (Tensor) datum;
  }

  /** Computes data together, so that the steps they share run once. */
  private List<Datum> computed(List<Datum> data) {
    List<Datum> computed = new ArrayList<>(data.size());
    for (Datum datum : data) {
      named(datum, 1);
    }
    for (Datum datum : data) {
      computed.add(
          datum instanceof Datum.Tuple tuple
              ? new Datum.Tuple(computed(tuple.members()))
              : datum instanceof Poison.Tainted ? datum : tensor(datum));
      named(datum, -1);
    }
    return computed;
  }

  @Override
  void named(Datum datum, int change) {
    if (datum instanceof Fusion.Pending pending) {
      pending.names += change;
    }
  }

  @Override
  Activation start(Op op, List<Datum> operands, Shape resultShape, Map<Value, Datum> scope) {
    return new RunningStep(op, operands, resultShape, scope);
  }

  private final class RunningStep extends Activation {
    RunningStep(Op op, List<Datum> operands, Shape resultShape, Map<Value, Datum> scope) {
      super(op, operands, resultShape, scope);
    }

    @Override
    List<Datum> finish(List<Datum> results) {
      for (Datum result : results) {
        limits.elements(result.shape(), op().location());
      }
      return results;
    }

    @Override
    public Tensor read(Datum datum) {
      if (datum instanceof Poison.Tainted tainted) {
        throw poison.used(tainted, op().name() + " on line " + op().location().line() + " reads");
      }
      return Evaluator.tensor(datum);
    }

    @Override
    public Datum view(Datum source, View view) {
      limits.elements(view.shape(), op().location());
      if (source instanceof Poison.Tainted tainted) {
        return Poison.tainted(tainted.values().gather(view), tainted.origins().gather(view));
      }
      boolean unchanged = view.shape().equals(source.shape()) && view.isRowMajor();
      return unchanged ? source : read(source).gather(view);
    }

    @Override
    public List<Datum> map(Elementwise formula, List<Datum> operands) {
      return poison.concerns(op(), formula, operands)
          ? poison.map(op(), formula, operands, this::mapNow)
          : map(formula, operands, splats);
    }

    private List<Tensor> mapNow(Elementwise formula, List<Datum> operands) {
      List<Tensor> results = new ArrayList<>();
      flatten(computed(map(formula, operands, trackedSplats)), results);
      return results;
    }

    private List<Datum> map(Elementwise formula, List<Datum> operands, Splats kernels) {
      Shape shape = resultShape();
      List<Tensor> splatOperands = new ArrayList<>();
      for (Datum operand : operands) {
        if (operand instanceof Tensor tensor && tensor.isSplat()) {
          splatOperands.add(tensor);
        }
      }
      if (splatOperands.size() == operands.size()) {
        return List.copyOf(kernels.map(op(), formula, splatOperands, shape));
      }
      Fusion fusion = fusions.get(shape);
      if (fusion == null || !fusion.isOpen()) {
        fusion = new Fusion(shape);
        fusions.put(shape, fusion);
      }
      List<Element> elements = new ArrayList<>();
      for (Datum operand : operands) {
        elements.add(
            operand instanceof Fusion.Pending pending && pending.fusion == fusion
                ? pending.element
                : fusion.leaf(read(operand), looping));
      }
      List<Datum> results = new ArrayList<>();
      for (Element result : formula.apply(op(), elements)) {
        results.add(fusion.defer(result));
      }
      return results;
    }

    @Override
    public List<Datum> iterate(List<Datum> state) {
      looping = true;
      return computed(super.iterate(state));
    }

    @Override
    public UnaryOperator<long[]> perElement(Region region) {
      List<Element> inputs = new ArrayList<>();
      List<Datum> standIns = new ArrayList<>();
      for (Value argument : region.arguments()) {
        inputs.add(Element.input(((ShapedType) argument.type()).element()));
        standIns.add(Tracer.argument(inputs.get(inputs.size() - 1), Shape.SCALAR));
      }
      try {
        Location at = op().location();
        Tracer tracer = new Tracer(module);
        List<Datum> results = tracer.walk(region, standIns, new HashMap<>(), at);
        List<Element> outputs = Tracer.elements(results, Shape.SCALAR, at);
        return Element.areSafe(outputs) && Conditions.isNever(tracer.undefined())
            ? Kernel.of(Element.flatten(inputs), Element.flatten(outputs))::evaluate
            : bits -> interpret(region, inputs, bits);
      } catch (Tracer.NotElementwise | BadInputException e) {
        return bits -> interpret(region, inputs, bits);
      }
    }

    /** The slow way, for a region that branches, uses values from outside or may be poison. */
    private long[] interpret(Region region, List<Element> inputs, long[] bits) {
      List<Datum> arguments = new ArrayList<>();
      int next = 0;
      for (Element input : inputs) {
        Tensor scalar = Tensor.allocate(input.type(), Shape.SCALAR);
        next = scalar.set(0, bits, next);
        arguments.add(scalar);
      }
      List<Tensor> results = new ArrayList<>();
      flatten(run(region, arguments), results);
      return Splats.bits(results);
    }

    @Override
    public void check(Optional<String> failure) {
      checks++;
      if (failure.isPresent() && failed.putIfAbsent(op(), failure.get()) == null) {
        failures.add(failure.get());
      }
    }
  }
}
