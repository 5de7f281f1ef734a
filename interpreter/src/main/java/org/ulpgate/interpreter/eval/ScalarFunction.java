package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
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

/** What an elementwise function does to one element, whatever its shapes. */
public final class ScalarFunction {

  /** Dynamic extents are probed at 1, and at this and the numbers after it. */
  private static final long LARGE_EXTENT = 1_000_003;

  private final Listing whole;
  private final Listing listing;
  private final Expr undefined;
  private final Kernel kernel;
  private final Kernel flags;

  ScalarFunction(Listing whole, Expr undefined) {
    this(whole, whole.slice(0, whole.outputs().size()), undefined);
  }

  private ScalarFunction(Listing whole, Listing listing, Expr undefined) {
    this.whole = whole;
    this.listing = listing;
    this.undefined = undefined;
    List<Expr> inputs = Element.flatten(listing.inputs());
    Stream<Expr> poison = listing.outputs().stream().map(Element::poison);
    this.kernel = Kernel.of(inputs, Element.flatten(listing.outputs()));
    this.flags = Conditions.kernel(inputs, Stream.concat(poison, Stream.of(undefined)).toList());
  }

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

  /** The function of only some results, with only the ops that these depend on. */
  public ScalarFunction only(int from, int to) {
    return to - from == whole.outputs().size()
        ? this
        : new ScalarFunction(whole, whole.slice(from, to), undefined);
  }

  /**
   * Its inputs and outputs are the parts of the arguments and results in turn. No constant is
   * folded, so that its exact reading is the function's.
   */
  public Kernel kernel() {
    return kernel;
  }

  /**
   * Over the same inputs: for each result whether it is poison, and then whether the function's
   * behaviour is undefined or one of its preconditions broken.
   */
  public Kernel flags() {
    return flags;
  }

  /** The ops that the results depend on, constants and data movement aside. */
  public Listing listing() {
    return listing;
  }

  public List<ElementType> arguments() {
    return listing.inputs().stream().map(Element::type).toList();
  }

  public List<ElementType> results() {
    return listing.outputs().stream().map(Element::type).toList();
  }

  /** Whether every op that the results depend on is exactly specified. */
  public boolean exact() {
    return listing.entries().stream().allMatch(Listing.Entry::exact);
  }

  /** How many runs of ops the results depend on. */
  public int computingOps() {
    return (int) listing.entries().stream().mapToInt(Listing.Entry::run).distinct().count();
  }

  /**
   * All that the function may do, on a machine that fuses multiply-adds or on one that does not.
   */
  public Behaviours behaviours(boolean fused) {
    return new Behaviours(listing, undefined, Element.flatten(whole.outputs()), fused);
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
    return new ScalarFunction(list(tracer, function, shape), tracer.undefined());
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
