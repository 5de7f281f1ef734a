package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Contraction;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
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
   * @param checked where the check ops that ran are
   * @param failures a located message for each check op that failed
   * @param work a measure of its time that is the same on every machine: about 10 for a microsecond
   */
  public record Outcome(
      List<Tensor> results, long checks, Set<Location> checked, List<String> failures, long work) {}

  /** In a loop, building a fused kernel anew costs more than it saves on so few elements. */
  private static final int MAX_UNFUSED = 32;

  private final Splats splats = new Splats();
  private final Splats trackedSplats = new Splats();
  private final Poison poison = new Poison();
  private final Map<Shape, Fusion> fusions = new HashMap<>();
  private final IdentityHashMap<Op, String> failed = new IdentityHashMap<>();
  private final IdentityHashMap<Op, Steering> steerings = new IdentityHashMap<>();
  private final IdentityHashMap<Region, Optional<Kernel>> kernels = new IdentityHashMap<>();
  private final List<String> failures = new ArrayList<>();
  private final Set<Location> checked = new HashSet<>();
  private final @Nullable Observer observer;
  private long checks;
  private boolean looping;
  private boolean lookingAhead;

  private Evaluator(ModuleOp module, Limits limits, @Nullable Observer observer) {
    super(module, limits);
    this.observer = observer;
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
    return run(module, function, arguments, limits, null);
  }

  /** The same, watched. That gives the same bits, but fuses nothing. */
  public static Outcome run(
      ModuleOp module,
      FuncOp function,
      List<Tensor> arguments,
      Limits limits,
      @Nullable Observer observer) {
    return limits.withStack(
        () -> new Evaluator(module, limits, observer).outcome(function, arguments));
  }

  private Outcome outcome(FuncOp function, List<Tensor> arguments) {
    requireSupported(module, function);
    List<Datum> bound = Signatures.bind(function, arguments, limits);
    try {
      List<Tensor> results = new ArrayList<>();
      flatten(computed(enter(function, bound)), results);
      return new Outcome(results, checks, checked, failures, work);
    } catch (OutOfMemoryError e) {
      throw BadInputException.outOfMemory(
          function.location(), "the tensors of @" + function.name());
    }
  }

  /** Refuses a function that could reach an unsupported op, before any of it runs. */
  public static void requireSupported(ModuleOp module, FuncOp entry) {
    UnsupportedOps unsupported = new UnsupportedOps();
    unsupported.add(module, entry);
    unsupported.requireNone();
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
    private @Nullable LoopWatch watch;
    private @Nullable Boolean tracking;

    RunningStep(Op op, List<Datum> operands, Shape resultShape, Map<Value, Datum> scope) {
      super(op, operands, resultShape, scope);
    }

    @Override
    List<Datum> finish(List<Datum> results) {
      for (Datum result : results) {
        limits.elements(result.shape(), op().location());
      }
      for (int i = 0; observer != null && !lookingAhead && i < op().results().size(); i++) {
        Value result = op().results().get(i);
        Datum value =
            results.get(i) instanceof Poison.Tainted tainted ? tainted.values() : results.get(i);
        if (!result.name().isEmpty() && result.type() instanceof ShapedType) {
          observer.see(running(), op(), result, read(value));
        }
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

    private List<Datum> map(Elementwise formula, List<Datum> operands, Splats direct) {
      Shape shape = resultShape();
      boolean small = looping && shape.count() <= MAX_UNFUSED;
      List<Tensor> ready = new ArrayList<>(operands.size());
      for (Datum operand : operands) {
        if (small || (operand instanceof Tensor tensor && tensor.isSplat())) {
          ready.add(read(operand));
        }
      }
      if (ready.size() == operands.size()) {
        return List.copyOf(direct.map(op(), formula, ready, shape));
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
      List<Datum> next = computed(super.iterate(state));
      if (watch == null) {
        watch = new LoopWatch(steerings.computeIfAbsent(op(), Steering::of), this::lookAhead);
      }
      watch.see(next);
      return next;
    }

    private void lookAhead(Op loop, List<Datum> state) {
      boolean outer = lookingAhead;
      lookingAhead = true;
      tentatively(() -> Dialects.of(loop).meaning().run(start(loop, state, Shape.UNRANKED, scope)));
      lookingAhead = outer;
    }

    /** Whether poison may come in or arise, so that each handle needs its origin as a last part. */
    private boolean tracksPoison() {
      if (tracking == null) {
        tracking =
            operands().stream().anyMatch(Poison.Tainted.class::isInstance)
                || op().regions().stream().anyMatch(region -> kernel(region).isEmpty());
      }
      return tracking;
    }

    @Override
    public Tensor handles(Datum datum) {
      if (datum instanceof Poison.Tainted tainted) {
        return Poison.handles(tainted.values(), tainted.origins());
      }
      return tracksPoison() ? Poison.handles(read(datum), Poison.NO_ORIGIN) : read(datum);
    }

    @Override
    public Tensor allocateHandles(ElementType element, Shape shape) {
      Tensor values = allocate(element, shape);
      return tracksPoison() ? Poison.blankHandles(values) : values;
    }

    @Override
    public Datum fromHandles(ElementType element, Tensor handles) {
      return tracksPoison() ? Poison.fromHandles(handles) : handles;
    }

    @Override
    public UnaryOperator<long[]> perElement(ElementType from, UnaryOperator<Element> f) {
      Element x = Element.input(from);
      List<Element> origin = tracksPoison() ? List.of(Element.input(ElementType.I32)) : List.of();
      List<Element> inputs = new ArrayList<>(List.of(x));
      List<Element> outputs = new ArrayList<>(List.of(f.apply(x)));
      inputs.addAll(origin);
      outputs.addAll(origin);
      return Kernel.of(Element.flatten(inputs), Element.flatten(outputs))::evaluate;
    }

    @Override
    public UnaryOperator<long[]> perElement(Region region) {
      return tracksPoison()
          ? bits -> interpret(region, bits)
          : kernel(region).orElseThrow()::evaluate;
    }

    @Override
    public Datum contract(Contraction products, ElementType type, Datum initial) {
      work +=
          products.shape().count() * products.terms() / (type.equals(ElementType.F32) ? 100 : 10);
      if (tracksPoison() || type.isComplex() || type.isBool() || products.terms() == 0) {
        return products.fold(this, type, initial);
      }
      return DotProducts.of(
          products, read(products.left().rows()), read(products.right().rows()), read(initial));
    }

    private Optional<Kernel> kernel(Region region) {
      return kernels.computeIfAbsent(
          region, same -> Tracer.safeKernel(module, region, op().location()));
    }

    /** The slow way, for a region that branches, uses values from outside or may meet poison. */
    private long[] interpret(Region region, long[] bits) {
      List<Tensor> arguments = new ArrayList<>();
      for (Value argument : region.arguments()) {
        arguments.add(allocateHandles(((ShapedType) argument.type()).element(), Shape.SCALAR));
      }
      Tensor.scatter(bits, arguments, 0);
      List<Tensor> results = new ArrayList<>();
      for (Datum result : run(region, arguments.stream().map(Poison::fromHandles).toList())) {
        results.add(handles(result));
      }
      long[] outputs = new long[Tensor.partCount(results)];
      Tensor.gather(results, 0, outputs, 0);
      return outputs;
    }

    @Override
    public void check(Optional<String> failure) {
      if (lookingAhead) {
        return;
      }
      checks++;
      checked.add(op().location());
      if (failure.isPresent() && failed.putIfAbsent(op(), failure.get()) == null) {
        failures.add(failure.get());
      }
    }
  }
}
