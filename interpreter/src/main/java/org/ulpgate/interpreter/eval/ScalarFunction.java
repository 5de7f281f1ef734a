package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.PastLimitException;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;

/**
 * What an elementwise function does to one element, whatever its shapes.
 *
 * @param kernel its inputs and outputs are the parts of the arguments and results in turn; no
 *     constant is folded, so that its exact reading is the function's
 * @param flags over the same inputs: for each result whether it is poison, and then whether the
 *     function's behaviour is undefined or one of its preconditions broken
 * @param signOpen over the same inputs: for each result whether it is a zero that may have either
 *     sign
 * @param exact whether every op is exactly specified
 * @param computingOps the ops that it runs, constants and data movement aside
 */
public record ScalarFunction(
    Kernel kernel,
    Kernel flags,
    Kernel signOpen,
    List<ElementType> arguments,
    List<ElementType> results,
    boolean exact,
    int computingOps) {

  /** Dynamic extents are probed at 1, and at this and the numbers after it. */
  private static final long LARGE_EXTENT = 1_000_003;

  /** The function is not elementwise, or cannot be shown to be. The message says where and why. */
  public static final class NotElementwiseException extends Exception {
    NotElementwiseException(@Nullable String reason) {
      super(reason);
    }
  }

  /**
   * Traces a function whose tensor arguments and results all have one shape; beside them it may
   * take scalars.
   *
   * @throws UnsupportedException if it can reach an op that is not supported
   */
  public static ScalarFunction of(ModuleOp module, FuncOp function) throws NotElementwiseException {
    Evaluator.requireSupported(module, function);
    try {
      List<ShapedType> types = argumentTypes(function);
      Shape common = commonShape(function, types);
      Shape large = probe(common, LARGE_EXTENT, 1);
      ScalarFunction traced = trace(module, function, large);
      if (!common.isStatic()) {
        ScalarFunction small = trace(module, function, probe(common, 1, 0));
        if (!traced.kernel.equals(small.kernel) || !traced.flags.equals(small.flags)) {
          throw new Tracer.NotElementwise(function.location() + ": it depends on its shapes");
        }
        requireNoBroadcast(module, function, large);
      }
      return traced;
    } catch (Tracer.NotElementwise | BadInputException e) {
      // A fault at the shapes probed, such as a failed assertion, leaves other shapes in doubt.
      throw new NotElementwiseException(e.getMessage());
    }
  }

  /** Whether it may give poison or be undefined for some input. */
  public boolean hasFlags() {
    return !flags.inline(flags.freshInputs()).stream().allMatch(Conditions::isNever);
  }

  private static List<ShapedType> argumentTypes(FuncOp function) {
    List<ShapedType> types = new ArrayList<>();
    for (Type type : function.type().inputs()) {
      if (!(type instanceof ShapedType shaped)) {
        throw new Tracer.NotElementwise(function.location() + ": it takes " + type);
      }
      types.add(shaped);
    }
    return types;
  }

  private static Shape commonShape(FuncOp function, List<ShapedType> arguments) {
    List<Type> types = new ArrayList<>(arguments);
    types.addAll(function.type().results());
    Shape common = Shape.SCALAR;
    for (Type type : types) {
      if (type instanceof ShapedType shaped && !shaped.shape().isScalar()) {
        if (!common.isScalar() && !common.equals(shaped.shape())) {
          throw new Tracer.NotElementwise(function.location() + ": its tensors differ in shape");
        }
        common = shaped.shape();
      }
    }
    return common;
  }

  /** A shape whose open extents start at a number and grow by a step. */
  private static Shape probe(Shape shape, long first, long step) {
    long[] extents = (shape.isRanked() ? shape : Shape.dynamic(1 + (int) step)).extents();
    for (int d = 0; d < extents.length; d++) {
      extents[d] = extents[d] == Shape.DYNAMIC ? first + d * step : extents[d];
    }
    return Shape.of(extents);
  }

  /** With one argument shrunk, the function must refuse its shapes rather than broadcast it. */
  private static void requireNoBroadcast(ModuleOp module, FuncOp function, Shape large) {
    for (int i = 0; i < function.type().inputs().size(); i++) {
      try {
        Tracer tracer = new Tracer(module);
        tracer.enter(function, arguments(function, large, i, new ArrayList<>()));
      } catch (PastLimitException e) {
        throw e;
      } catch (BadInputException refused) {
        // As it should.
      }
    }
  }

  private static ScalarFunction trace(ModuleOp module, FuncOp function, Shape shape) {
    Tracer tracer = new Tracer(module);
    Listing listing = list(tracer, function, shape);
    return of(
        listing.inputs(),
        listing.outputs(),
        tracer.undefined(),
        tracer.isExact(),
        listing.entries().size());
  }

  /** The ops of a function that {@link #of} accepts, in the order in which they run. */
  public static Listing listing(ModuleOp module, FuncOp function) {
    Shape shape = probe(commonShape(function, argumentTypes(function)), LARGE_EXTENT, 1);
    return list(new Tracer(module), function, shape);
  }

  private static Listing list(Tracer tracer, FuncOp function, Shape shape) {
    List<Element> inputs = new ArrayList<>();
    List<Datum> results = tracer.enter(function, arguments(function, shape, -1, inputs));
    List<Element> outputs = Tracer.elements(results, shape, function.location());
    return new Listing(inputs, tracer.entries(), outputs);
  }

  static ScalarFunction of(
      List<Element> inputs,
      List<Element> outputs,
      Expr undefined,
      boolean exact,
      int computingOps) {
    List<Expr> parts = Element.flatten(inputs);
    List<Expr> flags = new ArrayList<>();
    List<Expr> signOpen = new ArrayList<>();
    for (Element output : outputs) {
      flags.add(output.poison());
      signOpen.add(output.signOpen());
    }
    flags.add(undefined);
    return new ScalarFunction(
        Kernel.of(parts, Element.flatten(outputs)),
        Conditions.kernel(parts, flags),
        Conditions.kernel(parts, signOpen),
        inputs.stream().map(Element::type).toList(),
        outputs.stream().map(Element::type).toList(),
        exact,
        computingOps);
  }

  /** Stand-ins of a shape, but for one whose open extents are 1. Their elements go in a list. */
  private static List<Datum> arguments(
      FuncOp function, Shape shape, int shrunk, List<Element> inputs) {
    List<Datum> arguments = new ArrayList<>();
    for (ShapedType type : argumentTypes(function)) {
      Element input = Element.input(type.element());
      boolean own = type.shape().isScalar() || arguments.size() == shrunk;
      arguments.add(Tracer.argument(input, own ? probe(type.shape(), 1, 0) : shape));
      inputs.add(input);
    }
    return arguments;
  }
}
