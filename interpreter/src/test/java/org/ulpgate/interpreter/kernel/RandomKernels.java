package org.ulpgate.interpreter.kernel;

import static org.ulpgate.interpreter.kernel.Primitive.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.RealFunction;

/** Makes well-typed kernels from every primitive, and awkward values to run them on. */
public final class RandomKernels {
  public static final List<ScalarType> FLOATS =
      Stream.of(FloatFormat.values()).map(ScalarType::of).toList();
  public static final List<ScalarType> INTEGERS =
      Stream.of(1, 2, 4, 6, 8, 16, 31, 32, 33, 48, 64).map(ScalarType::integer).toList();

  private static final List<Primitive> FLOAT_UNARY =
      List.of(SQRT, FLOOR, CEIL, ROUND_EVEN, ROUND_AWAY, NEGATE, ABS);
  private static final List<Primitive> FLOAT_BINARY =
      List.of(
          FLOAT_ADD,
          FLOAT_SUBTRACT,
          FLOAT_MULTIPLY,
          FLOAT_DIVIDE,
          FLOAT_REMAINDER,
          MINIMUM,
          MAXIMUM,
          COPY_SIGN);
  private static final List<Primitive> INTEGER_BINARY =
      List.of(
          ADD,
          SUBTRACT,
          MULTIPLY,
          MULTIPLY_HIGH_SIGNED,
          MULTIPLY_HIGH_UNSIGNED,
          DIVIDE_SIGNED,
          DIVIDE_UNSIGNED,
          REMAINDER_SIGNED,
          REMAINDER_UNSIGNED,
          AND,
          OR,
          XOR,
          SHIFT_LEFT,
          SHIFT_RIGHT_SIGNED,
          SHIFT_RIGHT_UNSIGNED);
  private static final List<RealFunction> FUNCTIONS =
      Stream.of(RealFunction.values()).filter(f -> f.compareTo(RealFunction.ERF) <= 0).toList();

  private final Random random;
  private final List<Expr> pool = new ArrayList<>();

  public RandomKernels(long seed) {
    this.random = new Random(seed);
  }

  public ScalarType anyType() {
    return switch (random.nextInt(4)) {
      case 0 -> ScalarType.F32;
      case 1 -> ScalarType.F64;
      case 2 -> pick(FLOATS);
      default -> pick(INTEGERS);
    };
  }

  public ScalarType anyFloat() {
    return pick(FLOATS);
  }

  /** The last few values made are the outputs, and one comparison is a tally. */
  public Kernel mixed(List<ScalarType> inputTypes, int size) {
    List<Expr> inputs = inputTypes.stream().map(Expr::input).toList();
    pool.clear();
    pool.addAll(inputs);
    for (int i = 0; i < size; i++) {
      Expr x = recent();
      pool.add(
          switch (random.nextInt(8)) {
            case 0 -> Expr.select(comparison(pick(pool)), x, operand(x.type()));
            case 1 -> comparison(x);
            case 2 -> conversion(x);
            default -> x.type().isFloat() ? floatStep(x) : integerStep(x);
          });
    }
    return Kernel.of(
        inputs,
        List.of(recent(), recent(), pool.get(pool.size() - 1)),
        List.of(comparison(recent())));
  }

  /** One float in and out, in one format, as a formula would be. */
  public Kernel formula(ScalarType type, int size) {
    Expr input = Expr.input(type);
    pool.clear();
    pool.add(input);
    for (int i = 0; i < size; i++) {
      Expr x = recent();
      pool.add(
          random.nextInt(6) == 0
              ? Expr.select(comparison(pick(pool)), x, operand(type))
              : floatStep(x));
    }
    return Kernel.of(List.of(input), List.of(pool.get(pool.size() - 1)));
  }

  public long value(ScalarType type) {
    long small =
        type.isFloat()
            ? type.format().encode((random.nextInt(33) - 16) / 4.0)
            : random.nextInt(70) - 3;
    long edge =
        type.isFloat()
            ? type.format()
                .encode(
                    pick(
                        List.of(
                            0.0,
                            -0.0,
                            Double.POSITIVE_INFINITY,
                            Double.NEGATIVE_INFINITY,
                            Double.NaN,
                            0x1p31,
                            -0x1p31,
                            0x1p63)))
            : 1L << random.nextInt(type.width());
    long bits =
        switch (random.nextInt(6)) {
          case 0 -> small;
          case 1 -> edge;
          case 2 -> (random.nextBoolean() ? small : edge) + random.nextInt(5) - 2;
          case 3 -> type.isFloat() ? type.format().encode(random.nextGaussian() * 4) : ~edge;
          case 4 -> random.nextLong() << random.nextInt(type.width());
          default -> random.nextLong();
        };
    return bits & type.mask();
  }

  /** A range around an awkward value, of any length. */
  public Range range(ScalarType type) {
    long low = type.ordinal(value(type));
    long length = random.nextLong() >>> 1 >>> (63 - random.nextInt(type.width()));
    long top = Range.all(type).high();
    return new Range(type, low, low > top - length ? top : low + length);
  }

  public long valueIn(Range range) {
    long span = range.high() - range.low();
    long offset =
        random.nextInt(8) == 0
            ? span * random.nextInt(2)
            : Long.remainderUnsigned(random.nextLong(), span + 1);
    return range.type().fromOrdinal(range.low() + offset);
  }

  private Expr floatStep(Expr x) {
    RealFunction function = pick(FUNCTIONS);
    return switch (random.nextInt(10)) {
      case 0 -> x.fma(operand(x.type()), operand(x.type()));
      case 1 ->
          function.arity() == 1
              ? Expr.call(function, x)
              : Expr.call(function, x, operand(x.type()));
      case 2, 3 -> x.apply(pick(FLOAT_UNARY));
      case 4 -> operand(x.type()).apply(pick(FLOAT_BINARY), x);
      default -> x.apply(pick(FLOAT_BINARY), operand(x.type()));
    };
  }

  private Expr integerStep(Expr x) {
    return random.nextInt(10) == 0
        ? x.apply(pick(List.of(LEADING_ZEROS, POPULATION_COUNT)))
        : x.apply(pick(INTEGER_BINARY), operand(x.type()));
  }

  private Expr comparison(Expr x) {
    List<Primitive> kinds =
        x.type().isFloat()
            ? List.of(FLOAT_LESS, FLOAT_LESS_EQUAL, FLOAT_EQUAL)
            : List.of(EQUAL, LESS_SIGNED, LESS_UNSIGNED);
    return Expr.of(pick(kinds), ScalarType.BOOL, x, operand(x.type()));
  }

  private Expr conversion(Expr x) {
    ScalarType to = anyType();
    if (to.width() == x.type().width() && random.nextBoolean()) {
      return x.bitcast(to);
    }
    if (x.type().isFloat() && random.nextInt(4) == 0) {
      return x.asInteger();
    }
    List<Primitive> kinds =
        x.type().isFloat()
            ? to.isFloat() ? List.of(CONVERT) : List.of(TO_SIGNED, TO_UNSIGNED)
            : to.isFloat()
                ? List.of(FROM_SIGNED, FROM_UNSIGNED)
                : List.of(RESIZE_SIGNED, RESIZE_UNSIGNED);
    return x.to(pick(kinds), to);
  }

  private Expr operand(ScalarType type) {
    List<Expr> alike = pool.stream().filter(expr -> expr.type() == type).toList();
    return random.nextInt(3) == 0 ? Expr.bits(type, value(type)) : pick(alike);
  }

  private Expr recent() {
    return pool.get(Math.max(0, pool.size() - 1 - random.nextInt(3)));
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
