package org.ulpgate.interpreter.lowering.accurate;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.ulpgate.interpreter.lowering.Lowering;

/** Ops on complex numbers, in real arithmetic. */
final class ComplexFunctions {
  private ComplexFunctions() {}

  static Map<String, Lowering> table() {
    Map<String, Lowering> table = new HashMap<>();
    put(table, binary(ComplexArithmetic::multiply), "stablehlo.multiply", "complex.mul");
    put(table, binary(ComplexArithmetic::divide), "stablehlo.divide", "complex.div");
    put(
        table,
        (op, builder, z) -> ComplexArithmetic.abs(ComplexTerm.of(z.get(0))),
        "stablehlo.abs",
        "complex.abs");
    put(table, unary(ComplexArithmetic::sqrt), "stablehlo.sqrt", "complex.sqrt");
    put(table, unary(ComplexExponentials::exp), "stablehlo.exponential", "complex.exp");
    put(table, unary(ComplexExponentials::sinh), "chlo.sinh");
    put(table, unary(ComplexExponentials::cosh), "chlo.cosh");
    put(table, unary(ComplexLogarithms::log), "stablehlo.log", "complex.log");
    put(table, unary(ComplexLogarithms::log1p), "stablehlo.log_plus_one", "complex.log1p");
    put(table, unary(ComplexLogarithms::acos), "chlo.acos");
    put(table, unary(ComplexLogarithms::acosh), "chlo.acosh");
    put(table, unary(ComplexLogarithms::asin), "chlo.asin");
    put(table, unary(z -> ComplexLogarithms.asin(z.timesI()).overI()), "chlo.asinh");
    put(table, unary(ComplexLogarithms::atanh), "chlo.atanh");
    put(table, unary(z -> ComplexLogarithms.atanh(z.timesI()).overI()), "chlo.atan");
    return table;
  }

  private static void put(Map<String, Lowering> table, Lowering lowering, String... names) {
    for (String name : names) {
      table.put(name, lowering);
    }
  }

  private static Lowering unary(UnaryOperator<ComplexTerm> formula) {
    return (op, builder, z) -> formula.apply(ComplexTerm.of(z.get(0))).joined();
  }

  private static Lowering binary(BinaryOperator<ComplexTerm> formula) {
    return (op, builder, z) ->
        formula.apply(ComplexTerm.of(z.get(0)), ComplexTerm.of(z.get(1))).joined();
  }
}
