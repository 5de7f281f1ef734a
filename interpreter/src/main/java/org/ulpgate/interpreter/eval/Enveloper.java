package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Contraction;
import org.ulpgate.interpreter.dialect.Decomposition;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Element.Freedom;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.arith.Flags;
import org.ulpgate.interpreter.eval.TensorReading.Envelopes;
import org.ulpgate.interpreter.exact.Envelope;
import org.ulpgate.interpreter.exact.Envelope.Standing;
import org.ulpgate.interpreter.exact.EnvelopeKernel;
import org.ulpgate.interpreter.exact.EnvelopeProducts;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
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
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.numerics.precise.Tier;

/** Runs a function on an {@link Envelope} for each scalar. */
final class Enveloper extends Machine {
  /** An envelope takes some 200 bytes. */
  private static final int MAX_ELEMENTS = 1 << 24;

  private static final int PRODUCTS_PER_STEP = 24;

  /** Of rows with NaN, an infinity or an extreme f64. Past so many, such results go unjudged. */
  private static final int MAX_SLOW_PRODUCTS = 1 << 18;

  private static final List<String> LOOSENING = List.of("reassoc", "contract", "arcp", "afn");

  /** Beside the parts of each result, its kernel gives whether it is open, and then two more. */
  private record Formula(EnvelopeKernel kernel, List<ElementType> results) {}

  private final Tier tier;
  private final EnvelopeKernel.Narrowing narrowing;
  private final TensorReading.@Nullable Watcher watcher;
  private final IdentityHashMap<Op, Formula> formulas = new IdentityHashMap<>();
  private final IdentityHashMap<Region, Optional<Kernel>> kernels = new IdentityHashMap<>();
  private boolean reducing;

  Enveloper(
      ModuleOp module,
      Tier tier,
      EnvelopeKernel.Narrowing narrowing,
      TensorReading.@Nullable Watcher watcher) {
    super(module, module.limits());
    this.tier = tier;
    this.narrowing = narrowing;
    this.watcher = watcher;
  }

  @Override
  Activation start(Op op, List<Datum> operands, Shape resultShape, Map<Value, Datum> scope) {
    return new EnvelopedStep(op, operands, resultShape, scope);
  }

  private static boolean mayHold(Envelope condition) {
    return condition.runs().low() != 0 || condition.runs().high() != 0;
  }

  private final class EnvelopedStep extends Activation {
    /** What this op's handles stand for. */
    private final List<Envelope> table = new ArrayList<>();

    EnvelopedStep(Op op, List<Datum> operands, Shape resultShape, Map<Value, Datum> scope) {
      super(op, operands, resultShape, scope);
    }

    @Override
    List<Datum> finish(List<Datum> results) {
      for (int i = 0; watcher != null && i < op().results().size(); i++) {
        Value result = op().results().get(i);
        if (!result.name().isEmpty() && result.type() instanceof ShapedType) {
          watcher.see(op(), result, envelopes(results.get(i)));
        }
      }
      return results;
    }

    @Override
    public int count(Shape shape) {
      if (shape.count() > MAX_ELEMENTS) {
        throw op().unsupported("on over " + MAX_ELEMENTS + " elements, in the source of a check,");
      }
      return super.count(shape);
    }

    private Envelopes envelopes(Datum datum) {
      count(datum.shape());
      return Envelopes.of(datum);
    }

    @Override
    public Tensor read(Datum datum) {
      if (datum instanceof Tensor tensor && !tensor.element().scalar().isFloat()) {
        return tensor;
      }
      Envelopes values = envelopes(datum);
      if (values.type().scalar().isFloat() && !op().name().endsWith("bitcast_convert")) {
        throw op().unsupported("in the source of a check, as it has no exact reading,");
      }
      long[] bits = new long[values.parts().length];
      for (int i = 0; i < bits.length; i++) {
        if (!values.parts()[i].isCertain()) {
          throw new TensorReading.NoResult();
        }
        bits[i] = values.parts()[i].runs().lowBits();
      }
      return Tensor.of(values.type(), values.shape(), bits);
    }

    @Override
    public Datum view(Datum source, View view) {
      count(view.shape());
      return source instanceof Tensor tensor
              && (tensor.isSplat() || view.shape().count() <= source.shape().count())
          ? tensor.gather(view)
          : envelopes(source).gather(view);
    }

    @Override
    public List<Datum> map(Elementwise formula, List<Datum> operands) {
      List<Envelopes> inputs = operands.stream().map(this::envelopes).toList();
      Formula compiled = formulas.computeIfAbsent(op(), same -> compile(formula, inputs));
      int count = count(resultShape());
      List<Envelopes> results = new ArrayList<>();
      for (ElementType type : compiled.results) {
        results.add(new Envelopes(type, resultShape(), new Envelope[count * type.partCount()]));
      }
      boolean signless = Flags.permits(op(), "nsz");
      EnvelopeKernel kernel = compiled.kernel;
      Envelope[] arguments =
          new Envelope[inputs.stream().mapToInt(input -> input.type().partCount()).sum()];
      for (int i = 0; i < count; i++) {
        if (load(inputs, i, arguments) || i == 0) {
          work += kernel.cost();
          kernel.apply(arguments);
        }
        int next = 0;
        for (Envelopes result : results) {
          int parts = result.type().partCount();
          if (mayHold(kernel.output(next + parts + 2))) {
            throw new TensorReading.NoResult();
          }
          for (int part = 0; part < parts; part++) {
            Envelope value = kernel.output(next + part);
            if (mayHold(kernel.output(next + parts))) {
              value = value.with(value.runs(), Standing.OPEN);
            } else if (signless || mayHold(kernel.output(next + parts + 1))) {
              value = value.withEitherZero();
            }
            result.parts()[i * parts + part] = value;
          }
          next += parts + 3;
        }
      }
      return List.copyOf(results);
    }

    /** Takes the operands at a position, and tells whether they differ from those before. */
    @SuppressWarnings("ReferenceEquality")
    private boolean load(List<Envelopes> inputs, int position, Envelope[] arguments) {
      boolean changed = false;
      int next = 0;
      for (Envelopes input : inputs) {
        for (int part = 0; part < input.type().partCount(); part++) {
          Envelope value = input.at(input.shape().isScalar() ? 0 : position, part);
          changed |= arguments[next] != value;
          arguments[next++] = value;
        }
      }
      return changed;
    }

    private Formula compile(Elementwise formula, List<Envelopes> operands) {
      List<Element> inputs = operands.stream().map(x -> Element.input(x.type())).toList();
      List<Element> results = formula.apply(op(), inputs);
      List<Expr> outputs = new ArrayList<>();
      for (Element result : results) {
        outputs.addAll(result.parts());
        outputs.add(Conditions.or(result.poison(), result.where(Freedom.UNSPECIFIED)));
        outputs.add(result.where(Freedom.ZERO_SIGN));
        outputs.add(result.undefined());
      }
      Kernel kernel = Kernel.of(Element.flatten(inputs), outputs);
      boolean specified =
          formula.isExactFor(inputs) && LOOSENING.stream().noneMatch(f -> Flags.permits(op(), f));
      return new Formula(
          enveloped(kernel, specified, reducing || Flags.permits(op(), "reassoc")),
          results.stream().map(Element::type).toList());
    }

    private EnvelopeKernel enveloped(Kernel kernel, boolean specified, boolean anyOrder) {
      boolean loose =
          !specified
              || (anyOrder && kernel.steps().stream().anyMatch(step -> step.primitive().rounds()));
      return new EnvelopeKernel(
          kernel, tier, narrowing, loose ? Standing.APPROXIMATE : Standing.SPECIFIED, anyOrder);
    }

    @Override
    public Tensor handles(Datum datum) {
      Envelopes values = envelopes(datum);
      Tensor handles = allocateHandles(values.type(), values.shape());
      int parts = values.type().partCount();
      for (int i = 0; i < values.parts().length; i++) {
        handles.part(i % parts).set(i / parts, table.size());
        table.add(values.parts()[i]);
      }
      return handles;
    }

    @Override
    public Tensor allocateHandles(ElementType element, Shape shape) {
      count(shape);
      return Tensor.allocate(
          element.isComplex() ? ElementType.F32.complex() : ElementType.I32, shape);
    }

    @Override
    public Datum fromHandles(ElementType element, Tensor handles) {
      int parts = element.partCount();
      Envelope[] values = new Envelope[handles.count() * parts];
      Arrays.setAll(values, i -> table.get((int) handles.bits(i % parts, i / parts)).closed());
      return new Envelopes(element, handles.shape(), values);
    }

    @Override
    public UnaryOperator<long[]> perElement(ElementType from, UnaryOperator<Element> f) {
      Element x = Element.input(from);
      return onHandles(applying(Kernel.of(x.parts(), f.apply(x).parts()), false), false);
    }

    @Override
    public UnaryOperator<long[]> perElement(Region region) {
      return onHandles(function(region, false), false);
    }

    @Override
    public UnaryOperator<long[]> reducer(Region region) {
      return onHandles(function(region, true), true);
    }

    /** A reducer's results take the places of its earlier ones, which are used up. */
    private UnaryOperator<long[]> onHandles(UnaryOperator<Envelope[]> function, boolean reuses) {
      BitSet own = new BitSet();
      return handles -> {
        Envelope[] arguments = new Envelope[handles.length];
        Arrays.setAll(arguments, i -> table.get((int) handles[i]));
        Envelope[] values = function.apply(arguments);
        long[] results = new long[values.length];
        for (int i = 0; i < results.length; i++) {
          results[i] = reuses && own.get((int) handles[i]) ? handles[i] : table.size();
          if (results[i] == table.size()) {
            own.set(table.size());
            table.add(values[i]);
          } else {
            table.set((int) results[i], values[i]);
          }
        }
        return results;
      };
    }

    private UnaryOperator<Envelope[]> function(Region region, boolean anyOrder) {
      return kernels
          .computeIfAbsent(region, same -> Tracer.safeKernel(module, region, op().location()))
          .map(kernel -> applying(kernel, anyOrder))
          .orElse(arguments -> interpret(region, arguments, anyOrder));
    }

    private UnaryOperator<Envelope[]> applying(Kernel plain, boolean anyOrder) {
      boolean calls = plain.steps().stream().anyMatch(step -> step.primitive() == Primitive.CALL);
      EnvelopeKernel kernel = enveloped(plain, !calls, anyOrder);
      return arguments -> {
        work += 1 + kernel.cost();
        kernel.apply(arguments);
        Envelope[] results = new Envelope[kernel.outputCount()];
        Arrays.setAll(results, kernel::output);
        return results;
      };
    }

    /** The slow way, for a region that branches, uses values from outside or may meet poison. */
    private Envelope[] interpret(Region region, Envelope[] parts, boolean anyOrder) {
      List<Datum> arguments = new ArrayList<>();
      int next = 0;
      for (Value argument : region.arguments()) {
        ElementType type = Decomposition.type(argument).element();
        Envelope[] own = Arrays.copyOfRange(parts, next, next + type.partCount());
        arguments.add(new Envelopes(type, Shape.SCALAR, own));
        next += own.length;
      }
      boolean outer = reducing;
      reducing = anyOrder;
      List<Datum> results = run(region, arguments);
      reducing = outer;
      return results.stream()
          .flatMap(result -> Arrays.stream(envelopes(result).parts()))
          .toArray(Envelope[]::new);
    }

    @Override
    public Datum contract(Contraction products, ElementType type, Datum initial) {
      int terms = products.terms();
      if (terms == 0 || type.isComplex() || type.isBool() || tier.isBig()) {
        return products.fold(this, type, initial);
      }
      Envelopes lhs = envelopes(products.left().rows());
      Envelopes rhs = envelopes(products.right().rows());
      Envelopes first = envelopes(initial);
      if (!type.isFloat()) {
        work += (long) terms * first.parts().length / PRODUCTS_PER_STEP;
        return Stream.of(lhs, rhs, first).allMatch(Envelopes::isCertain)
            ? DotProducts.of(products, read(lhs), read(rhs), read(first))
            : products.fold(this, type, initial);
      }
      EnvelopeProducts plain =
          new EnvelopeProducts(type.scalar(), tier, terms, lhs.parts(), rhs.parts());
      UnaryOperator<Envelope[]> step = function(Contraction.accumulator(this, type, "add"), true);
      Envelope one = Envelope.of(type.scalar(), type.format().encode(1), Standing.GIVEN);
      long slowProducts = MAX_SLOW_PRODUCTS;
      Envelope[] sums = new Envelope[first.parts().length];
      for (int out = 0; out < sums.length; out++) {
        int a = products.left().starts()[out];
        int b = products.right().starts()[out];
        Envelope start = first.parts()[out];
        Envelope sum = plain.of(a, b);
        work += plain.cost(a, b) / PRODUCTS_PER_STEP;
        if (sum == null && (slowProducts -= terms) < 0) {
          sum = Envelope.anything(type.scalar());
        } else if (sum == null) {
          sum = start;
          for (int k = 0; k < terms; k++) {
            sum = step.apply(new Envelope[] {sum, lhs.parts()[a + k], rhs.parts()[b + k]})[0];
          }
        } else if (!start.isCertain() || start.runs().lowValue() != 0) {
          sum = step.apply(new Envelope[] {start, sum, one})[0];
        }
        sums[out] = sum.closed();
      }
      return new Envelopes(type, products.shape(), sums);
    }

    @Override
    public void check(Optional<String> failure) {
      throw op().unsupported("in a function that is itself checked");
    }
  }
}
