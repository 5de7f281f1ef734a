package org.ulpgate.interpreter.lowering.c;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.ulpgate.interpreter.dialect.arith.Predicates;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;

/** Spells scalar arith and math as a C function, an op a line. Integers are unsigned, and wrap. */
final class CFunction {
  private static final Map<String, String> RELATIONS =
      Map.of("eq", "==", "ne", "!=", "lt", "<", "le", "<=", "gt", ">", "ge", ">=");

  private final Map<Value, String> names = new HashMap<>();
  private final StringBuilder text = new StringBuilder();
  private int variables;

  private CFunction() {}

  static String print(String name, Region body) {
    CFunction function = new CFunction();
    body.arguments().forEach(argument -> function.names.put(argument, argument.name()));
    body.ops().subList(0, body.ops().size() - 1).forEach(function::add);
    Value result = body.results().get(0);
    String parameters =
        body.arguments().stream()
            .map(each -> type(each) + " " + each.name())
            .collect(joining(", "));
    return "static inline %s %s(%s) {\n%s  return %s;\n}\n"
        .formatted(type(result), name, parameters, function.text, function.name(result));
  }

  private void add(Op op) {
    Value result = op.results().get(0);
    if (op.name().equals("arith.constant")) {
      names.put(result, literal(op.tensor("value")));
      return;
    }
    String name = (result.hint().isEmpty() ? "t" : result.hint() + "_") + variables++;
    names.put(result, name);
    text.append("  ").append(type(result)).append(' ').append(name);
    if (op.name().equals("arith.bitcast")) {
      // The operand may be a literal, which has no address.
      Value from = op.operands().get(0);
      text.append(
          "; { %s from = %s; memcpy(&%s, &from, sizeof from); }\n"
              .formatted(type(from), name(from), name));
    } else {
      text.append(" = ").append(expression(op)).append(";\n");
    }
  }

  private String expression(Op op) {
    Value first = op.operands().get(0);
    String a = name(first);
    String b = name(op.operands().get(Math.min(1, op.operands().size() - 1)));
    String c = name(op.operands().get(op.operands().size() - 1));
    String f = element(first).equals(ElementType.F32) ? "f" : "";
    String signed = "(int" + element(first).width() + "_t)";
    return switch (op.name().substring(op.name().indexOf('.') + 1)) {
      case "addf", "addi" -> a + " + " + b;
      case "subf", "subi" -> a + " - " + b;
      case "mulf" -> a + " * " + b;
      case "divf" -> a + " / " + b;
      case "negf" -> "-(" + a + ")";
      case "andi" -> a + " & " + b;
      case "shli" -> a + " << " + b;
      case "shrui" -> a + " >> " + b;
      case "shrsi" -> signed + a + " >> " + b;
      case "sitofp" -> "(" + type(op.results().get(0)) + ")" + signed + a;
      case "select" -> a + " ? " + b + " : " + c;
      case "cmpf" -> a + relation(Predicates.name(op, Predicates.OF_FLOATS)) + b;
      case "cmpi" ->
          signed + a + relation(Predicates.name(op, Predicates.OF_INTEGERS)) + signed + b;
      case "minimumf" -> extremum(a, " < ", "signbit(" + a + ")", b);
      case "maximumf" -> extremum(a, " > ", "signbit(" + b + ")", b);
      case "absf" -> "fabs" + f + "(" + a + ")";
      case "sqrt" -> "sqrt" + f + "(" + a + ")";
      case "roundeven" -> "rint" + f + "(" + a + ")";
      case "fma" -> "fma" + f + "(" + a + ", " + b + ", " + c + ")";
      default -> throw new IllegalArgumentException("no C spelling of " + op.name());
    };
  }

  /** The predicates that lowerings build are those of C's operators. */
  private static String relation(String predicate) {
    return " " + RELATIONS.get(predicate.substring(predicate.length() - 2)) + " ";
  }

  /** C's fmin and fmax would drop a NaN. */
  private static String extremum(String a, String beats, String winsTie, String b) {
    return "(%1$s%2$s%4$s) | (%1$s != %1$s) | ((%1$s == %4$s) & !!%3$s) ? %1$s : %4$s"
        .formatted(a, beats, winsTie, b);
  }

  private String name(Value value) {
    return Objects.requireNonNull(names.get(value));
  }

  private static ElementType element(Value value) {
    return ((ShapedType) value.type()).element();
  }

  private static String type(Value value) {
    ElementType element = element(value);
    if (element.isFloat()) {
      return element.equals(ElementType.F32) ? "float" : "double";
    }
    return element.isBool() ? "bool" : "uint" + element.width() + "_t";
  }

  /** Floats are in hexadecimal, which no compiler can misround. */
  private static String literal(Tensor constant) {
    ElementType type = constant.element();
    long bits = constant.bitsAt(0)[0];
    if (!type.isFloat()) {
      String digits = Long.toHexString(bits & (-1L >>> (Long.SIZE - type.width())));
      return "UINT" + type.width() + "_C(0x" + digits + ")";
    }
    double value = type.format().decode(bits);
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "NAN" : value > 0 ? "INFINITY" : "-INFINITY";
    }
    return Double.toHexString(value) + (type.equals(ElementType.F32) ? "f" : "");
  }
}
