package org.ulpgate.conformance.tool.explain;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.ulpgate.interpreter.dialect.arith.Predicates;

/** Spells each line as a short formula, such as {@code 1 - x*x}. */
final class Expressions {
  /** Operands are spelled out, the shortest first, while a formula stays this short. */
  private static final int WIDTH = 28;

  private static final int LOGIC = 0;
  private static final int COMPARISON = 1;
  private static final int SUM = 2;
  private static final int PRODUCT = 3;
  private static final int ATOM = 4;

  private record Text(String text, int binding) {
    String within(int outer) {
      return binding < outer ? "(" + text + ")" : text;
    }
  }

  private final Trace run;
  private final Map<Line, Text> texts = new HashMap<>();

  Expressions(Trace run) {
    this.run = run;
    run.flow.lines.forEach(line -> texts.put(line, shortened(line)));
  }

  String of(Line line) {
    return Objects.requireNonNull(texts.get(line)).text;
  }

  /** A line by its number and formula. */
  String cite(Line line) {
    return "line " + line.number() + ", `" + of(line) + "`";
  }

  String of(Node node) {
    return node.line == null ? name(node).text : of(node.line);
  }

  private Text shortened(Line line) {
    List<Node> operands = line.operands.stream().map(this::unclamped).toList();
    Set<Node> spelled = new HashSet<>();
    Supplier<Text> current =
        () ->
            spell(
                line,
                operands.stream()
                    .map(node -> spelled.contains(node) ? full(node) : name(node))
                    .toList());
    Text best = current.get();
    for (Node operand :
        operands.stream()
            .sorted(Comparator.comparingInt(node -> full(node).text.length()))
            .toList()) {
      spelled.add(operand);
      Text longer = current.get();
      best = longer.text.length() <= WIDTH ? longer : best;
    }
    return best;
  }

  /** A clamp that changed nothing in this run stands for what it was given. */
  private Node unclamped(Node node) {
    Line line = node.line;
    Node given = line != null && line.op.name().endsWith("hlo.clamp") ? line.operands.get(1) : node;
    return run.bits[given.cell()] == run.bits[node.cell()] ? given : node;
  }

  private Text name(Node node) {
    if (node.name.isEmpty()) {
      String number = run.text(node);
      return new Text(number, node.element.isComplex() ? SUM : ATOM);
    }
    return new Text(isWord(node) ? node.name.substring(1) : node.name, ATOM);
  }

  /** A name that someone chose says more than a formula, unless it looks like an argument's. */
  private static boolean isWord(Node node) {
    return node.name.matches("%[A-Za-z][A-Za-z_]{2,}");
  }

  private Text full(Node node) {
    Text text = texts.get(node.line);
    // A formula that holds other values' numbers gains nothing by being spelled out.
    return text == null
            || isWord(node)
            || text.text.contains("%")
            || Objects.requireNonNull(node.line).results.size() > 1
        ? name(node)
        : text;
  }

  private static Text spell(Line line, List<Text> x) {
    String mnemonic = line.mnemonic();
    return switch (mnemonic) {
      case "add", "addf", "addi" -> infix(x, " + ", SUM);
      case "subtract", "sub", "subf", "subi" -> infix(x, " - ", SUM);
      case "multiply", "mul", "mulf", "muli" -> infix(x, "*", PRODUCT);
      case "divide", "div", "divf", "divsi" -> infix(x, "/", PRODUCT);
      case "and", "andi" -> infix(x, " & ", LOGIC);
      case "or", "ori" -> infix(x, " | ", LOGIC);
      case "negate", "neg", "negf" -> new Text("-" + x.get(0).within(ATOM), PRODUCT);
      case "abs", "absf", "absi" -> new Text("|" + x.get(0).text + "|", ATOM);
      case "select" ->
          new Text(
              x.get(0).within(COMPARISON)
                  + " ? "
                  + x.get(1).within(SUM)
                  + " : "
                  + x.get(2).within(SUM),
              LOGIC);
      case "compare" ->
          comparison(line.op.keyword("comparison_direction").toLowerCase(Locale.ROOT), x);
      case "cmpf" -> comparison(Predicates.name(line.op, Predicates.OF_FLOATS), x);
      case "cmpi" -> comparison(Predicates.name(line.op, Predicates.OF_INTEGERS), x);
      case "convert", "extf", "truncf" -> call(line.result().element.type().shortName(), x);
      case "real" -> call("re", x);
      case "imag" -> call("im", x);
      case "exponential" -> call("exp", x);
      case "exponential_minus_one" -> call("expm1", x);
      case "log_plus_one" -> call("log1p", x);
      case "sine" -> call("sin", x);
      case "cosine" -> call("cos", x);
      default -> call(mnemonic, x);
    };
  }

  /** Unsigned and unordered predicates keep their names, since no sign says as much. */
  private static Text comparison(String predicate, List<Text> x) {
    return switch (predicate) {
      case "eq", "oeq" -> infix(x, " == ", COMPARISON);
      case "ne", "une" -> infix(x, " != ", COMPARISON);
      case "lt", "olt", "slt" -> infix(x, " < ", COMPARISON);
      case "le", "ole", "sle" -> infix(x, " <= ", COMPARISON);
      case "gt", "ogt", "sgt" -> infix(x, " > ", COMPARISON);
      case "ge", "oge", "sge" -> infix(x, " >= ", COMPARISON);
      default -> call(predicate, x);
    };
  }

  private static Text infix(List<Text> x, String sign, int binding) {
    int left = binding == LOGIC ? COMPARISON : binding;
    return new Text(x.get(0).within(left) + sign + x.get(1).within(binding + 1), binding);
  }

  private static Text call(String function, List<Text> x) {
    return new Text(
        x.stream().map(Text::text).collect(Collectors.joining(", ", function + "(", ")")), ATOM);
  }
}
