package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;

/**
 * Runs a function on stand-ins that tell each element as an expression of the arguments' elements
 * at the same index. It is sound by default: a stand-in has no elements to read, so an op that is
 * not known to keep to one index ends the trace.
 */
final class Tracer extends Machine {
  /** Loops on constants are unrolled and lists of extents computed, but only small ones. */
  private static final int MAX_ELEMENTS = 4096;

  private static final int MAX_STEPS = 10_000;

  /** What a value depends on, from least to most. */
  enum Source {
    CONSTANTS,
    /** Extents, or constants, that were moved but not computed with. */
    EXTENTS,
    /** Arithmetic on extents, which probing some shapes cannot vouch for. */
    COMPUTED_EXTENTS,
    SCALAR_ARGUMENTS,
    ARGUMENTS
  }

  /**
   * A stand-in.
   *
   * @param element every element, if one expression tells them all whatever the shapes
   * @param known the elements at the shapes being probed, if they depend on no argument's
   */
  record Traced(Shape shape, Source source, @Nullable Element element, @Nullable Tensor known)
      implements Datum {}

  /** The function is not elementwise; the message says where and why. */
  static final class NotElementwise extends RuntimeException {
    NotElementwise(String reason) {
      super(reason, null, false, false);
    }
  }

  private final Splats splats = new Splats();

  private final List<Listing.Entry> entries = new ArrayList<>();
  private Expr undefined = Conditions.NEVER;

  Tracer(ModuleOp module) {
    super(
        module,
        module
            .limits()
            .with(Limit.TENSOR_ELEMENTS, MAX_ELEMENTS)
            .with(
                Limit.LOOP_STEPS,
                Math.min(scaled(MAX_STEPS, module.limits()), module.limits().loopSteps())));
  }

  static Traced argument(Element element, Shape shape) {
    return new Traced(
        shape, shape.isScalar() ? Source.SCALAR_ARGUMENTS : Source.ARGUMENTS, element, null);
  }

  /**
   * A region of scalars as a kernel, if it is a closed formula that is never poison or undefined.
   */
  static Optional<Kernel> safeKernel(ModuleOp module, Region region, Location at) {
    List<Element> inputs = new ArrayList<>();
    List<Datum> standIns = new ArrayList<>();
    for (Value argument : region.arguments()) {
      inputs.add(Element.input(((ShapedType) argument.type()).element()));
      standIns.add(argument(inputs.get(inputs.size() - 1), Shape.SCALAR));
    }
    try {
      Tracer tracer = new Tracer(module);
      List<Element> outputs =
          elements(tracer.walk(region, standIns, new HashMap<>(), at), Shape.SCALAR, at);
      return Element.areSafe(outputs) && Conditions.isNever(tracer.undefined)
          ? Optional.of(Kernel.of(Element.flatten(inputs), Element.flatten(outputs)))
          : Optional.empty();
    } catch (NotElementwise | BadInputException e) {
      return Optional.empty();
    }
  }

  /** The elements of results that all have a given shape. */
  static List<Element> elements(List<Datum> results, Shape shape, Location at) {
    List<Element> elements = new ArrayList<>();
    for (Datum result : results) {
      if (!(result instanceof Traced traced
          && traced.element != null
          && traced.shape.equals(shape))) {
        throw new NotElementwise(
            at + ": a result does not follow the arguments element by element");
      }
      elements.add(traced.element);
    }
    return elements;
  }

  /** Where any op run so far is undefined, whether or not its results are used. */
  Expr undefined() {
    return undefined;
  }

  /** The ops run so far, constants and data movement aside. */
  List<Listing.Entry> entries() {
    return entries;
  }

  @Override
  Datum lookUp(Value value, Map<Value, Datum> scope) {
    if (!scope.containsKey(value)) {
      throw new NotElementwise(value + " comes from outside the region");
    }
    return super.lookUp(value, scope);
  }

  @Override
  Activation start(Op op, List<Datum> operands, Shape resultShape, Map<Value, Datum> scope) {
    return new TracedStep(op, operands, resultShape, scope);
  }

  private static Source most(Source a, Source b) {
    return a.compareTo(b) < 0 ? b : a;
  }

  private final class TracedStep extends Activation {
    /** The most that the elements read so far depend on. */
    private Source consulted = Source.CONSTANTS;

    private boolean branched;

    TracedStep(Op op, List<Datum> operands, Shape resultShape, Map<Value, Datum> scope) {
      super(op, operands, resultShape, scope);
    }

    private NotElementwise refusal() {
      return new NotElementwise(op().location() + ": " + op().name() + " is not elementwise here");
    }

    /** A tensor that an op made from operands may hold their extents, so it is no constant. */
    @Override
    List<Datum> finish(List<Datum> results) {
      // A branch that extents choose could go the other way at a shape that is not probed.
      if ((branched && consulted != Source.CONSTANTS)
          || (consulted == Source.COMPUTED_EXTENTS && !results.isEmpty())) {
        throw refusal();
      }
      List<Datum> traced = new ArrayList<>();
      for (Datum result : results) {
        traced.add(
            result instanceof Tensor tensor && !operands().isEmpty()
                ? new Traced(tensor.shape(), Source.EXTENTS, null, tensor)
                : result instanceof Tensor ? traced(result) : result);
      }
      return traced;
    }

    private Traced traced(Datum datum) {
      if (datum instanceof Tensor tensor) {
        return tensor.isSplat()
            ? new Traced(tensor.shape(), Source.CONSTANTS, Element.constant(tensor), tensor)
            : new Traced(tensor.shape(), Source.EXTENTS, null, tensor);
      }
      return (Traced) datum;
    }

    @Override
    public Tensor read(Datum datum) {
      Traced traced = traced(datum);
      if (traced.known == null) {
        throw refusal();
      }
      requireSmall(traced.shape);
      consulted = most(consulted, traced.source);
      return traced.known;
    }

    @Override
    public Tensor allocate(ElementType element, Shape shape) {
      requireSmall(shape);
      return super.allocate(element, shape);
    }

    private void requireSmall(Shape shape) {
      if (shape.count() > limits.tensorElements()) {
        throw refusal();
      }
    }

    @Override
    public Datum view(Datum datum, View view) {
      Traced source = traced(datum);
      if (source.source == Source.ARGUMENTS
          && !(view.shape().equals(source.shape) && view.isRowMajor())) {
        throw refusal();
      }
      if (source.known != null && !source.known.isSplat()) {
        requireSmall(view.shape());
      }
      Tensor known = source.known == null ? null : source.known.gather(view);
      return new Traced(view.shape(), source.source, source.element, known);
    }

    @Override
    public List<Datum> map(Elementwise formula, List<Datum> operands) {
      Source source = Source.CONSTANTS;
      List<Element> elements = new ArrayList<>();
      List<Tensor> known = new ArrayList<>();
      for (Datum operand : operands) {
        Traced traced = traced(operand);
        source = most(source, traced.source);
        if (traced.element != null) {
          elements.add(traced.element);
        }
        if (traced.known != null && traced.known.isSplat()) {
          known.add(traced.known);
        }
      }
      Shape shape = resultShape();
      List<Tensor> values =
          known.size() == operands.size() ? splats.map(op(), formula, known, shape) : List.of();
      List<Datum> results = new ArrayList<>();
      if (elements.size() == operands.size()) {
        List<Element> computed = formula.apply(op(), elements);
        boolean exact = formula.isExactFor(elements);
        entries.add(
            new Listing.Entry(op(), formula, elements, computed, entries.size(), exact, false));
        for (Element result : computed) {
          undefined = Conditions.or(undefined, result.undefined());
          results.add(
              new Traced(
                  shape, source, result, values.isEmpty() ? null : values.get(results.size())));
        }
      } else if (values.isEmpty()) {
        throw new NotElementwise(
            op().location() + ": " + op().name() + " takes elements that differ by index or shape");
      } else {
        for (Tensor value : values) {
          results.add(new Traced(shape, Source.COMPUTED_EXTENTS, null, value));
        }
      }
      return results;
    }

    @Override
    public List<Datum> run(Region region, List<Datum> arguments) {
      branched = true;
      return super.run(region, arguments);
    }

    @Override
    public List<Datum> iterate(List<Datum> state) {
      try {
        return super.iterate(state);
      } catch (BadInputException e) {
        throw refusal();
      }
    }

    @Override
    public UnaryOperator<long[]> perElement(Region region) {
      throw refusal();
    }

    @Override
    public void check(Optional<String> failure) {
      throw refusal();
    }
  }
}
