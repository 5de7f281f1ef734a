package org.ulpgate.interpreter.lowering.tablegen;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.UnsupportedException;

/**
 * An elementwise op as a pattern applies it, with its arguments told apart.
 *
 * @param name the op's name in MLIR
 * @param attributes by their names in MLIR
 * @param returnType the argument of that directive, if there is one
 */
record NamedOp(
    String name,
    OpDefinition definition,
    List<Dag> operands,
    Map<String, Dag> attributes,
    Optional<Dag> returnType) {
  static final String DIRECTION = "comparison_direction";
  static final String COMPARE_TYPE = "compare_type";
  static final String ACCURACY = "result_accuracy";
  static final String FAST_MATH = "fastmath";

  /** StableHLO has no fma, so patterns take this one op from math. */
  static final String FMA = "Math_FmaOp";

  static final List<String> PRECISION = List.of("exponent_bits", "mantissa_bits");

  /** The ops whose records are not just their names in another letter case. */
  private static final Map<String, String> IRREGULAR =
      Map.of(
          "log1p", "log_plus_one",
          "expm1", "exponential_minus_one",
          "round", "round_nearest_afz",
          "rem", "remainder",
          "clz", "count_leading_zeros",
          "population_count", "popcnt",
          "asin_acos_kernel", "_asin_acos_kernel");

  static NamedOp of(Dag dag) {
    if (dag.name().equals(FMA)) {
      return withArguments(dag, "math.fma", Objects.requireNonNull(Dialects.named("math.fma")));
    }
    String record = Helpers.withoutDialect(dag.name());
    if (record.equals(dag.name()) || !record.endsWith("Op")) {
      throw dag.unknown("an op or a helper");
    }
    boolean client = dag.name().startsWith("CHLO_") || dag.name().startsWith("HLOClient_");
    String mnemonic = snakeCase(record.substring(0, record.length() - "Op".length()));
    String spelling = (client ? "chlo." : "mhlo.") + IRREGULAR.getOrDefault(mnemonic, mnemonic);
    OpDefinition definition = Dialects.named(spelling);
    if (definition == null
        || (dag.name().startsWith("StableHLO_") && !definition.name().startsWith("stablehlo."))) {
      throw dag.unknown("an op");
    }
    return withArguments(dag, canonical(spelling, definition), definition);
  }

  /** MHLO's ops go by StableHLO's names, but one that it shares with CHLO counts as lowered. */
  static String canonical(String spelling, OpDefinition definition) {
    return definition.name().startsWith("chlo.") ? spelling : definition.name();
  }

  private static String snakeCase(String name) {
    StringBuilder snake = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      snake
          .append(i > 0 && Character.isUpperCase(name.charAt(i)) ? "_" : "")
          .append(name.charAt(i));
    }
    return snake.toString().toLowerCase(Locale.ROOT);
  }

  private static NamedOp withArguments(Dag dag, String name, OpDefinition definition) {
    int arity = arity(dag, definition);
    List<String> keys = attributeKeys(name, arity);
    List<Dag> arguments = new ArrayList<>();
    Optional<Dag> returnType = Optional.empty();
    for (Dag argument : dag.arguments()) {
      if (argument.name().equals("returnType")) {
        if (argument.arguments().size() != 1
            || !modelOf(argument.arguments().get(0)).isVariable()) {
          throw new UnsupportedException(
              argument.location(), "returnType is supported only with a $name or WithElementType");
        }
        returnType = Optional.of(argument.arguments().get(0));
      } else if (!argument.name().equals("location")) {
        arguments.add(argument);
      }
    }
    // The last attribute is one that older versions lack.
    int least =
        arity + (arity == 0 || keys.equals(PRECISION) ? keys.size() : Math.max(0, keys.size() - 1));
    if (arguments.size() < least || arguments.size() > arity + keys.size()) {
      String due = least + (least == 1 ? " argument" : " arguments");
      throw dag.error(dag.name() + " takes " + due + ", not " + arguments.size());
    }
    Map<String, Dag> attributes = new LinkedHashMap<>();
    for (int i = arity; i < arguments.size(); i++) {
      attributes.put(keys.get(i - arity), arguments.get(i));
    }
    return new NamedOp(name, definition, arguments.subList(0, arity), attributes, returnType);
  }

  private static List<String> attributeKeys(String name, int arity) {
    return switch (name) {
      case "stablehlo.compare" -> List.of(DIRECTION, COMPARE_TYPE);
      case "stablehlo.reduce_precision" -> PRECISION;
      case "math.fma" -> List.of(FAST_MATH);
      default -> arity == 0 ? List.of("value") : arity == 1 ? List.of(ACCURACY) : List.of();
    };
  }

  /** The $x of {@code (returnType $x)} or {@code (returnType (WithElementType<F32> $x))}. */
  private static Dag modelOf(Dag returnType) {
    return Helpers.replacedElement(returnType).isPresent()
        ? returnType.arguments().get(0)
        : returnType;
  }

  /** The variable that gives the result its shape, if a directive names one. */
  Optional<Dag> typedLike() {
    return returnType.map(NamedOp::modelOf);
  }

  private static int arity(Dag dag, OpDefinition definition) {
    return switch (definition.name()) {
      case "stablehlo.constant", "chlo.constant" -> 0;
      case "stablehlo.convert", "stablehlo.bitcast_convert", "stablehlo.reduce_precision" -> 1;
      case "stablehlo.compare" -> 2;
      case "stablehlo.select", "stablehlo.clamp" -> 3;
      default -> {
        Elementwise formula = definition.formula();
        if (formula == null) {
          throw dag.unknown("an elementwise op");
        }
        yield formula.arity();
      }
    };
  }

  boolean isConstant() {
    return operands.isEmpty();
  }

  /** Whether its result type has to be given, as it does not follow from the operands. */
  boolean needsType() {
    return isConstant() || name.endsWith("convert");
  }
}
