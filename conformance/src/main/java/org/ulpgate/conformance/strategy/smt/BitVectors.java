package org.ulpgate.conformance.strategy.smt;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Step;

/**
 * The exact encoding of the integer primitives. SMT-LIB agrees with them on oversized shifts and on
 * division by zero, but for the signed quotient.
 */
final class BitVectors {
  private final StringBuilder text = new StringBuilder();
  private int names;

  private BitVectors() {}

  /** Satisfied by just the inputs for which a kernel's one output is true. */
  static Query encode(Kernel condition) {
    return new BitVectors().query(condition);
  }

  /** Roughly how many adders and gates the solver would build for a kernel. */
  static long circuitSize(Kernel kernel) {
    long size = 0;
    for (Step step : kernel.steps()) {
      int width = step.operation().operandType().width();
      int rows =
          switch (step.primitive()) {
            case MULTIPLY, LEADING_ZEROS -> width;
            case MULTIPLY_HIGH_SIGNED, MULTIPLY_HIGH_UNSIGNED -> 4 * width;
            case DIVIDE_SIGNED, DIVIDE_UNSIGNED, REMAINDER_SIGNED, REMAINDER_UNSIGNED -> 3 * width;
            default -> 1;
          };
      size += (long) rows * width;
    }
    return size;
  }

  private Query query(Kernel condition) {
    List<String> inputs = new ArrayList<>();
    for (int i = 0; i < condition.inputCount(); i++) {
      inputs.add(Query.inputName(i));
      int width = condition.step(i).type().width();
      text.append(Smt.apply("declare-const", inputs.get(i), sort(width)));
    }
    List<String> values =
        condition.interpret(inputs, (step, operands) -> define(step.operation(), operands));
    text.append(Smt.apply("assert", isSet(condition.outputsOf(values).get(0))));
    return new Query(text.toString(), inputs.size(), true);
  }

  private String define(Operation operation, List<String> operands) {
    String name = "v" + names++;
    String sort = sort(operation.type().width());
    text.append(Smt.apply("define-fun", name, "()", sort, term(operation, operands)));
    return name;
  }

  private static String term(Operation operation, List<String> x) {
    int width = operation.type().width();
    int from = operation.operandType().width();
    return switch (operation.primitive()) {
      case CONSTANT -> number(operation.constant(), width);
      case SELECT -> Smt.apply("ite", isSet(x.get(0)), x.get(1), x.get(2));
      case BITCAST, RESIZE_UNSIGNED -> resize(x.get(0), from, width, false);
      case RESIZE_SIGNED -> resize(x.get(0), from, width, true);
      case ADD -> Smt.apply("bvadd", x);
      case SUBTRACT -> Smt.apply("bvsub", x);
      case MULTIPLY -> Smt.apply("bvmul", x);
      case MULTIPLY_HIGH_SIGNED -> multiplyHigh(x, width, true);
      case MULTIPLY_HIGH_UNSIGNED -> multiplyHigh(x, width, false);
      case DIVIDE_SIGNED ->
          Smt.apply(
              "ite",
              Smt.apply("=", x.get(1), number(0, width)),
              number(operation.type().mask(), width),
              Smt.apply("bvsdiv", x));
      case DIVIDE_UNSIGNED -> Smt.apply("bvudiv", x);
      case REMAINDER_SIGNED -> Smt.apply("bvsrem", x);
      case REMAINDER_UNSIGNED -> Smt.apply("bvurem", x);
      case AND -> Smt.apply("bvand", x);
      case OR -> Smt.apply("bvor", x);
      case XOR -> Smt.apply("bvxor", x);
      case SHIFT_LEFT -> Smt.apply("bvshl", x);
      case SHIFT_RIGHT_UNSIGNED -> Smt.apply("bvlshr", x);
      case SHIFT_RIGHT_SIGNED -> Smt.apply("bvashr", x);
      case LEADING_ZEROS -> leadingZeros(x.get(0), width);
      case POPULATION_COUNT -> populationCount(x.get(0), 0, width, width);
      case EQUAL -> truth(Smt.apply("=", x));
      case LESS_SIGNED -> truth(Smt.apply("bvslt", x));
      case LESS_UNSIGNED -> truth(Smt.apply("bvult", x));
      default -> throw new IllegalArgumentException("not an integer primitive: " + operation);
    };
  }

  private static String multiplyHigh(List<String> x, int width, boolean signed) {
    List<String> wide = x.stream().map(each -> resize(each, width, 2 * width, signed)).toList();
    return extract(Smt.apply("bvmul", wide), width, width);
  }

  private static String leadingZeros(String x, int width) {
    String count = number(width, width);
    for (int bit = 0; bit < width; bit++) {
      count = Smt.apply("ite", isSet(extract(x, bit, 1)), number(width - 1 - bit, width), count);
    }
    return count;
  }

  /** Adds by halves, as the usual lowerings do. */
  private static String populationCount(String x, int low, int count, int width) {
    if (count == 1) {
      return resize(extract(x, low, 1), 1, width, false);
    }
    int half = count / 2;
    int needed = Integer.SIZE - Integer.numberOfLeadingZeros(count);
    String sum =
        Smt.apply(
            "bvadd",
            populationCount(x, low, half, needed),
            populationCount(x, low + half, count - half, needed));
    return resize(sum, needed, width, false);
  }

  private static String resize(String x, int from, int to, boolean signed) {
    return to <= from
        ? extract(x, 0, to)
        : Smt.apply(Smt.apply("_", signed ? "sign_extend" : "zero_extend", to - from), x);
  }

  private static String extract(String x, int low, int count) {
    return Smt.apply(Smt.apply("_", "extract", low + count - 1, low), x);
  }

  private static String number(long bits, int width) {
    return Smt.apply("_", "bv" + Long.toUnsignedString(bits), width);
  }

  private static String sort(int width) {
    return Smt.apply("_", "BitVec", width);
  }

  private static String isSet(String bit) {
    return Smt.apply("=", bit, "#b1");
  }

  private static String truth(String formula) {
    return Smt.apply("ite", formula, "#b1", "#b0");
  }
}
