package org.ulpgate.interpreter.dialect.arith;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.kernel.ScalarType;

/** Holds the integer ops to their definitions over unbounded integers. */
class IntegersTest {
  private static final List<String> TYPES =
      List.of("i1", "i2", "i3", "i8", "i32", "i33", "i63", "i64", "index");
  private static final String POISON = "poison";
  private static final String UNDEFINED = "undefined";

  /** Two bit patterns, read as signed (a, b) and as unsigned (ua, ub). */
  record Operands(int width, BigInteger a, BigInteger b, BigInteger ua, BigInteger ub) {
    String wrapped(BigInteger value) {
      return value.mod(ONE.shiftLeft(width)).toString();
    }

    String signed(BigInteger value) {
      return value.bitLength() < width ? wrapped(value) : POISON;
    }

    String unsigned(BigInteger value) {
      return value.signum() >= 0 && value.bitLength() <= width ? wrapped(value) : POISON;
    }

    String dividing(boolean signed, BinaryOperator<BigInteger> f) {
      boolean traps = b.signum() == 0 || (signed && a.divide(b).bitLength() >= width);
      return traps ? UNDEFINED : wrapped(signed ? f.apply(a, b) : f.apply(ua, ub));
    }

    String exactlyDividing(boolean signed) {
      String rest = dividing(signed, BigInteger::remainder);
      return rest.equals("0") || rest.equals(UNDEFINED)
          ? dividing(signed, BigInteger::divide)
          : POISON;
    }

    String shifting(IntFunction<String> f) {
      return ub.compareTo(BigInteger.valueOf(width)) >= 0 ? POISON : f.apply(ub.intValue());
    }

    String exactlyShifting(BigInteger x) {
      return shifting(
          n -> x.shiftRight(n).shiftLeft(n).equals(x) ? wrapped(x.shiftRight(n)) : POISON);
    }

    String halves(BigInteger product) {
      return wrapped(product) + " " + wrapped(product.shiftRight(width));
    }
  }

  private static BinaryOperator<BigInteger> quotient(RoundingMode mode) {
    return (a, b) -> new BigDecimal(a).divide(new BigDecimal(b), 0, mode).toBigInteger();
  }

  static Stream<Arguments> definitions() {
    return Stream.of(
        define("addi", x -> x.wrapped(x.a.add(x.b))),
        define("addi overflow<nsw>", x -> x.signed(x.a.add(x.b))),
        define("addi overflow<nuw>", x -> x.unsigned(x.ua.add(x.ub))),
        define("subi", x -> x.wrapped(x.a.subtract(x.b))),
        define("subi overflow<nsw>", x -> x.signed(x.a.subtract(x.b))),
        define("subi overflow<nuw>", x -> x.unsigned(x.ua.subtract(x.ub))),
        define("muli", x -> x.wrapped(x.a.multiply(x.b))),
        define("muli overflow<nsw>", x -> x.signed(x.a.multiply(x.b))),
        define("muli overflow<nuw>", x -> x.unsigned(x.ua.multiply(x.ub))),
        define("divsi", x -> x.dividing(true, BigInteger::divide)),
        define("divui", x -> x.dividing(false, BigInteger::divide)),
        define("divsi exact", x -> x.exactlyDividing(true)),
        define("divui exact", x -> x.exactlyDividing(false)),
        define("remsi", x -> x.dividing(true, BigInteger::remainder)),
        define("remui", x -> x.dividing(false, BigInteger::remainder)),
        define("ceildivsi", x -> x.dividing(true, quotient(RoundingMode.CEILING))),
        define("ceildivui", x -> x.dividing(false, quotient(RoundingMode.CEILING))),
        define("floordivsi", x -> x.dividing(true, quotient(RoundingMode.FLOOR))),
        define("shli", x -> x.shifting(n -> x.wrapped(x.a.shiftLeft(n)))),
        define("shli overflow<nsw>", x -> x.shifting(n -> x.signed(x.a.shiftLeft(n)))),
        define("shli overflow<nuw>", x -> x.shifting(n -> x.unsigned(x.ua.shiftLeft(n)))),
        define("shrsi", x -> x.shifting(n -> x.wrapped(x.a.shiftRight(n)))),
        define("shrui", x -> x.shifting(n -> x.wrapped(x.ua.shiftRight(n)))),
        define("shrsi exact", x -> x.exactlyShifting(x.a)),
        define("shrui exact", x -> x.exactlyShifting(x.ua)),
        define("maxsi", x -> x.wrapped(x.a.max(x.b))),
        define("minsi", x -> x.wrapped(x.a.min(x.b))),
        define("maxui", x -> x.wrapped(x.ua.max(x.ub))),
        define("minui", x -> x.wrapped(x.ua.min(x.ub))),
        define("mulsi_extended", x -> x.halves(x.a.multiply(x.b))),
        define("mului_extended", x -> x.halves(x.ua.multiply(x.ub))),
        define("addui_extended", x -> x.halves(x.ua.add(x.ub))));
  }

  private static Arguments define(String op, Function<Operands, String> definition) {
    return Arguments.of(op, definition);
  }

  @ParameterizedTest
  @MethodSource("definitions")
  void valuesPoisonAndUndefinedBehaviourFollowTheDefinition(
      String op, Function<Operands, String> definition) throws Exception {
    for (String name : TYPES) {
      ScalarType type = ElementType.named(name).orElseThrow().scalar();
      ScalarFunction function = trace(op, name);
      for (long a : samples(type)) {
        for (long b : samples(type)) {
          Operands x =
              new Operands(
                  type.width(),
                  BigInteger.valueOf(type.signed(a)),
                  BigInteger.valueOf(type.signed(b)),
                  unsigned(a),
                  unsigned(b));
          assertThat(outcome(function, a, b)).as("%s %s", op, x).isEqualTo(definition.apply(x));
        }
      }
    }
  }

  private static ScalarFunction trace(String op, String type) throws Exception {
    String[] words = (op + " ").split(" ", 2);
    String results = op.startsWith("addui") ? "T, i1" : op.endsWith("extended") ? "T, T" : "T";
    String names = results.equals("T") ? "%r" : "%r, %s";
    String text =
        String.format(
            "func.func @f(%%a: T, %%b: T) -> (%s) { %s = arith.%s %%a, %%b %s : %s return %s : %s }",
            results,
            names,
            words[0],
            words[1],
            op.startsWith("addui") ? results : "T",
            names,
            results);
    ModuleOp module = Modules.parse(op, text.replace("T", type));
    return ScalarFunction.of(module, module.entry());
  }

  private static String outcome(ScalarFunction function, long a, long b) {
    long[] flags = function.flags().evaluate(a, b);
    if (flags[flags.length - 1] != 0) {
      return UNDEFINED;
    }
    return flags[0] != 0
        ? POISON
        : LongStream.of(function.kernel().evaluate(a, b))
            .mapToObj(Long::toUnsignedString)
            .collect(Collectors.joining(" "));
  }

  private static BigInteger unsigned(long bits) {
    return new BigInteger(Long.toUnsignedString(bits));
  }

  /** Every value of the narrowest types; else the edges and some others. */
  private static long[] samples(ScalarType type) {
    long half = 1L << (type.width() / 2);
    return LongStream.of(0, 3, type.width(), half, -half, type.mask() >>> 1, 0x9e3779b97f4a7c15L)
        .flatMap(centre -> LongStream.of(centre - 2, centre - 1, centre, centre + 1, centre + 2))
        .map(bits -> bits & type.mask())
        .distinct()
        .toArray();
  }
}
