package org.ulpgate.conformance.spec;

import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.spec.Problem.Part;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.oracle.ComplexFunction;
import org.ulpgate.numerics.oracle.RealFunction;

/** Subjects made from kernels, and random ones over every format with a fault or without. */
public final class KernelPairs {
  public static final List<ScalarType> FLOATS =
      Stream.of(FloatFormat.values()).map(ScalarType::of).toList();

  private static final List<RealFunction> FUNCTIONS =
      Stream.of(RealFunction.values()).filter(f -> f.compareTo(RealFunction.ERF) <= 0).toList();
  private static final List<Primitive> ARITHMETIC =
      List.of(
          Primitive.FLOAT_ADD,
          Primitive.FLOAT_SUBTRACT,
          Primitive.FLOAT_MULTIPLY,
          Primitive.FLOAT_DIVIDE);
  private static final List<Double> LANDMARKS =
      List.of(0.0, -0.0, 1.0, -1.0, 0.5, 3.0, 512.0, 1e-30, 1e30, 1 / 0.0, -1 / 0.0, Double.NaN);

  private final Random random;

  public KernelPairs(long seed) {
    this.random = new Random(seed);
  }

  /** A pair with one real result for each output. */
  public static Problem problem(Kernel source, Kernel lowered) {
    return problem(source, lowered, Collections.nCopies(source.outputs().size(), Part.WHOLE));
  }

  private static Problem problem(Kernel source, Kernel lowered, List<Part> parts) {
    List<Primitive> steps = source.steps().stream().map(Step::primitive).toList();
    boolean complex = parts.contains(Part.REAL);
    long ops = steps.stream().filter(each -> !each.isInput() && each != Primitive.CONSTANT).count();
    return new Problem(
        source,
        source,
        lowered,
        parts,
        !complex && !steps.contains(Primitive.CALL),
        !complex && ops > 1);
  }

  public static Kernel unary(ScalarType type, UnaryOperator<Expr> formula) {
    Expr x = Expr.input(type);
    return Kernel.of(List.of(x), List.of(formula.apply(x)));
  }

  /** A formula of a few steps that ends in a conversion now and then, and may have two results. */
  public Grader real(List<ScalarType> types) {
    List<Expr> inputs = types.stream().map(Expr::input).toList();
    List<Expr> pool = new ArrayList<>(inputs);
    for (int steps = random.nextInt(1, 5); steps > 0; steps--) {
      pool.add(step(pool.get(pool.size() - 1), pool));
    }
    List<Expr> outputs = new ArrayList<>(List.of(ending(pool.get(pool.size() - 1))));
    if (random.nextInt(6) == 0) {
      outputs.add(pick(pool));
    }
    Kernel source = Kernel.of(inputs, outputs);
    return grader(problem(source, lowered(source)));
  }

  /** One complex op. */
  public Grader complex(ScalarType type, ComplexFunction function) {
    Expr[] z =
        Stream.generate(() -> Expr.input(type)).limit(2L * function.arity()).toArray(Expr[]::new);
    return complex(z, Expr.call(function.real(), z), Expr.call(function.imag(), z));
  }

  public Grader complexProduct(ScalarType type) {
    Expr[] z = Stream.generate(() -> Expr.input(type)).limit(4).toArray(Expr[]::new);
    return complex(z, z[0].mul(z[2]).sub(z[1].mul(z[3])), z[0].mul(z[3]).add(z[1].mul(z[2])));
  }

  private Grader complex(Expr[] inputs, Expr real, Expr imaginary) {
    Kernel source = Kernel.of(List.of(inputs), List.of(real, imaginary));
    return grader(problem(source, lowered(source), List.of(Part.REAL, Part.IMAGINARY)));
  }

  /** Under any budget, and now and then with some inputs left out. */
  public Grader grader(Problem problem) {
    Budget budget =
        random.nextInt(4) == 0
            ? Budget.DEFAULT
            : new Budget(
                OptionalDouble.of(pick(List.of(0.25, 0.5, 1.0, 2.0, 4.0))),
                random.nextInt(6) == 0 ? 1e-7 : 0,
                random.nextInt(6) == 0 ? Set.of(pick(List.of(Defect.values()))) : Set.of());
    return new Grader(
        random.nextInt(8) == 0 ? problem.onlyWhere(x -> seldom(x.get(0)).not()) : problem, budget);
  }

  /** The source itself, or a more accurate twin, as it is or with a slight or a gross fault. */
  public Kernel lowered(Kernel source) {
    List<Expr> inputs = source.freshInputs();
    Kernel sound = random.nextInt(3) == 0 ? inDoubles(source) : source;
    List<Expr> outputs = new ArrayList<>(sound.inline(inputs));
    int output = random.nextInt(outputs.size());
    Expr y = outputs.get(output).convert(source.outputTypes().get(output));
    Expr moved = y.asInteger().add(y.asInteger().like(random.nextInt(-4, 5))).bitcast(y.type());
    for (int i = 0; i < outputs.size(); i++) {
      outputs.set(i, outputs.get(i).convert(source.outputTypes().get(i)));
    }
    outputs.set(
        output,
        switch (random.nextInt(7)) {
          case 0, 1 -> y;
          case 2 -> moved;
          case 3 -> Expr.select(seldom(inputs.get(0)), moved, y);
          case 4 -> Expr.select(seldom(inputs.get(0)), constant(y.type()), y);
          case 5 -> constant(y.type());
          default -> y.like(pick(List.of(0.0, Double.NaN, Double.POSITIVE_INFINITY)));
        });
    return Kernel.of(inputs, outputs);
  }

  private static Kernel inDoubles(Kernel source) {
    return source.rewrite(
        (op, operands) -> {
          boolean widens = op.primitive().rounds();
          ScalarType type = widens ? F64 : op.operandType();
          return Expr.of(
              widens ? new Operation(op.primitive(), F64, F64, 0, op.callee()) : op,
              operands.stream().map(x -> x.type().isFloat() ? x.convert(type) : x).toList());
        });
  }

  private Expr seldom(Expr x) {
    Expr bits = x.asInteger();
    return bits.and(bits.like(13)).eq(bits.like(random.nextInt(2)));
  }

  private Expr step(Expr x, List<Expr> pool) {
    Expr y = random.nextBoolean() ? constant(x.type()) : pick(pool).convert(x.type());
    RealFunction function = pick(FUNCTIONS);
    return switch (random.nextInt(14)) {
      case 0, 1, 2, 3 -> function.arity() == 1 ? Expr.call(function, x) : Expr.call(function, x, y);
      case 4 ->
          x.apply(pick(List.of(Primitive.NEGATE, Primitive.ABS, Primitive.SQRT, Primitive.FLOOR)));
      case 5 ->
          x.apply(pick(List.of(Primitive.MINIMUM, Primitive.MAXIMUM, Primitive.COPY_SIGN)), y);
      case 6 -> Expr.select(pick(pool).convert(x.type()).lt(constant(x.type())), x, y);
      case 7 -> x.fma(y, constant(x.type()));
      case 8 -> x.convert(pick(FLOATS));
      case 9 -> y.apply(pick(ARITHMETIC), x);
      default -> x.apply(pick(ARITHMETIC), y);
    };
  }

  private Expr ending(Expr x) {
    ScalarType integer = ScalarType.integer(pick(List.of(1, 8, 32, 64)));
    return switch (random.nextInt(12)) {
      case 0, 1, 2 -> x.convert(pick(FLOATS));
      case 3 -> x.to(pick(List.of(Primitive.TO_SIGNED, Primitive.TO_UNSIGNED)), integer);
      case 4 -> random.nextBoolean() ? x.asInteger() : x.le(constant(x.type()));
      default -> x;
    };
  }

  private Expr constant(ScalarType type) {
    return Expr.number(type, random.nextBoolean() ? pick(LANDMARKS) : moderate());
  }

  private double moderate() {
    return Math.scalb(random.nextGaussian(), random.nextInt(-4, 8));
  }

  /** A landmark or its neighbour, a moderate number, or any pattern. */
  public long value(ScalarType type) {
    long bits =
        switch (random.nextInt(6)) {
          case 0 -> type.format().encode(pick(LANDMARKS)) + random.nextInt(-1, 2);
          case 1, 2 -> random.nextLong();
          default -> type.format().encode(moderate());
        };
    return bits & type.mask();
  }

  public <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
