package org.ulpgate.interpreter.lowering.tablegen;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;

/** Spells one pattern, an op a line, with the names of StableHLO's own records and helpers. */
final class PatternText {
  private static final List<String> ARGUMENTS = List.of("$x", "$y");
  private static final String DEFAULT_ACCURACY = "ConstDefaultResultAccuracyAttr";

  /** The records that have a result_accuracy attribute. */
  private static final Set<String> APPROXIMATE =
      Set.of("Cbrt Cosine Exp Expm1 Log Log1p Logistic Rsqrt Sine Sqrt Tan Tanh".split(" "));

  private static final Map<String, String> SHORTENED =
      Map.of(
          "multiply", "Mul",
          "divide", "Div",
          "remainder", "Rem",
          "negate", "Neg",
          "power", "Pow",
          "maximum", "Max",
          "minimum", "Min",
          "exponential", "Exp",
          "exponential_minus_one", "Expm1",
          "log_plus_one", "Log1p");

  private final List<String> lines = new ArrayList<>();
  private final Map<Value, String> names = new HashMap<>();
  private final Map<Value, Tensor> constants = new HashMap<>();

  /** For each element type, a value that constants can be modelled on. */
  private final Map<ElementType, String> models = new HashMap<>();

  private PatternText() {}

  /** A pattern up to the end of its source. */
  static String head(String op, int arity, List<ElementType> types) {
    String listed = types.stream().map(PatternText::type).collect(joining(", "));
    List<String> arguments = new ArrayList<>(ARGUMENTS.subList(0, arity));
    arguments.set(0, "TensorOf<[" + listed + "]>:" + arguments.get(0));
    return "def : Pattern<" + dag(op, "", arguments) + ", [\n";
  }

  /** The rest of it. */
  static String results(Region body) {
    PatternText text = new PatternText();
    for (int i = 0; i < body.arguments().size(); i++) {
      text.name(body.arguments().get(i), ARGUMENTS.get(i));
    }
    Value result = body.results().get(0);
    for (Op op : body.ops().subList(0, body.ops().size() - 1)) {
      text.add(op, op.results().contains(result));
    }
    if (body.arguments().contains(result)) {
      text.lines.add("(replaceWithValue " + text.operand(result) + ")");
    }
    return "  " + String.join(",\n  ", text.lines) + "]>;\n";
  }

  private void add(Op op, boolean last) {
    Value result = op.results().get(0);
    if (op.name().equals("chlo.constant_like")) {
      constants.put(result, op.tensor("value"));
      return;
    }
    List<String> arguments = new ArrayList<>();
    op.operands().forEach(value -> arguments.add(operand(value)));
    if (op.name().equals("stablehlo.compare")) {
      arguments.add(
          "StableHLO_ComparisonDirectionValue<\"" + op.keyword(NamedOp.DIRECTION) + "\">");
      arguments.add("(STABLEHLO_DEFAULT_COMPARISON_TYPE)");
    } else if (op.name().equals("stablehlo.reduce_precision")) {
      NamedOp.PRECISION.forEach(
          key -> arguments.add("ConstantAttr<I32Attr, \"" + op.integer(key) + "\">"));
    } else if (op.name().equals("math.fma")) {
      arguments.add(Helpers.NO_FAST_MATH);
    } else if (op.name().endsWith("convert") && !last) {
      arguments.add(returnType(op.resultType().element()));
    }
    if (last) {
      lines.add(dag(op.name(), "", arguments));
    } else {
      name(result, bind(op.name(), result.hint(), arguments));
    }
  }

  private String bind(String op, String hint, List<String> arguments) {
    // The number keeps a name apart from the others, and from C++'s keywords.
    String name = "$" + (hint.isEmpty() ? "t" : hint.replaceAll("\\W", "_") + "_") + lines.size();
    lines.add(dag(op, ":" + name, arguments));
    return name;
  }

  private void name(Value value, String name) {
    names.put(value, name);
    models.putIfAbsent(((ShapedType) value.type()).element(), name);
  }

  private String operand(Value value) {
    Tensor constant = constants.get(value);
    if (constant == null) {
      return Objects.requireNonNull(names.get(value));
    }
    String model =
        models.computeIfAbsent(
            constant.element(),
            type ->
                bind("stablehlo.convert", "model", List.of(ARGUMENTS.get(0), returnType(type))));
    return "(StableHLO_ConstantLike<\"" + literal(constant) + "\"> " + model + ")";
  }

  private static String returnType(ElementType element) {
    return "(returnType (StableHLO_WithElementType<"
        + type(element)
        + "> "
        + ARGUMENTS.get(0)
        + "))";
  }

  private static String dag(String op, String binding, List<String> arguments) {
    boolean client = op.startsWith("chlo.");
    String mnemonic = op.substring(op.indexOf('.') + 1);
    String record = SHORTENED.getOrDefault(mnemonic, camelCase(mnemonic));
    String accuracy = !client && APPROXIMATE.contains(record) ? ", " + DEFAULT_ACCURACY : "";
    String ofHlo = (client ? "CHLO_" : "StableHLO_") + record + "Op";
    String head = (op.equals("math.fma") ? NamedOp.FMA : ofHlo) + binding;
    return "(" + head + " " + String.join(", ", arguments) + accuracy + ")";
  }

  private static String camelCase(String snake) {
    StringBuilder camel = new StringBuilder();
    for (int i = 0; i < snake.length(); i++) {
      char c = snake.charAt(i);
      if (c != '_') {
        camel.append(i == 0 || snake.charAt(i - 1) == '_' ? Character.toUpperCase(c) : c);
      }
    }
    return camel.toString();
  }

  private static String type(ElementType element) {
    return element.isComplex()
        ? "Complex<" + type(element.part()) + ">"
        : element.toString().toUpperCase(Locale.ROOT);
  }

  /** C++ for exactly this number. */
  private static String literal(Tensor constant) {
    ElementType type = constant.element();
    long bits = constant.bitsAt(0)[0];
    if (!type.scalar().isFloat()) {
      long number = type.isUnsigned() || type.isBool() ? bits : type.scalar().signed(bits);
      return number > -10_000 && number < 10_000
          ? Long.toString(number)
          : "0x" + Long.toHexString(bits);
    }
    double value = type.format().decode(bits);
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "NAN" : value > 0 ? "INFINITY" : "-INFINITY";
    }
    return type.equals(ElementType.F32)
        ? Literals.element(constant, 0) + "f"
        : Literals.element(Tensor.number(ElementType.F64, value), 0);
  }
}
