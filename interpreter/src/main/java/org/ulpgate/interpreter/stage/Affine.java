package org.ulpgate.interpreter.stage;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.text.Items;

/**
 * An affine map or set.
 *
 * @param names of its dimensions, then of its symbols
 * @param results the expressions of a map, or the constraints of a set
 */
record Affine(List<String> names, List<Items> results) {
  private static final Pattern TOKEN = Pattern.compile("->|[>=<]=|\\w+|[^\\s<>]");

  /** From text such as {@code affine_map<(d0)[s0] -> (d0 + s0)>}. */
  static Affine of(Op op, String text) {
    Deque<List<Attribute>> open = new ArrayDeque<>(List.of(new ArrayList<>()));
    for (Matcher tokens = TOKEN.matcher(text); tokens.find(); ) {
      String token = tokens.group();
      if ("([".contains(token)) {
        op.require(open.size() < Limits.DEFAULT.nesting(), "has a map that nests too deeply");
        open.push(new ArrayList<>());
      } else if (")]".contains(token) && open.size() > 1) {
        Attribute group = Items.group("(", open.pop());
        open.element().add(group);
      } else {
        open.element().add(Items.word(token));
      }
    }
    List<Items> groups = new Items(open.element()).groups("(");
    op.require(open.size() == 1 && groups.size() > 1, "needs an affine map, not ", text);
    List<String> names = new ArrayList<>();
    for (Items declared : groups.subList(0, groups.size() - 1)) {
      declared.split().forEach(name -> names.add(name.word(0)));
    }
    return new Affine(names, groups.get(groups.size() - 1).split());
  }

  /** The map from so many dimensions to some of them. */
  static Affine picking(int rank, IntStream dimensions) {
    return new Affine(
        IntStream.range(0, rank).mapToObj(d -> "d" + d).toList(),
        dimensions.mapToObj(d -> new Items(List.of(Items.word("d" + d)))).toList());
  }

  static Affine identity(int rank) {
    return picking(rank, IntStream.range(0, rank));
  }

  /** The dimension that a result is no more than, or else -1. */
  int dimension(int result) {
    return results.get(result).size() == 1 ? names.indexOf(results.get(result).word(0)) : -1;
  }

  boolean isIdentity() {
    return names.size() == results.size()
        && IntStream.range(0, results.size()).allMatch(d -> dimension(d) == d);
  }

  /** A constraint gives whether it holds. */
  List<Val> apply(Emitter s, List<Val> arguments) {
    return results.stream()
        .map(result -> evaluate(s, result, name -> arguments.get(names.indexOf(name))))
        .toList();
  }

  /** Splits at the last sign of the lowest precedence. */
  static Val evaluate(Emitter s, Items expression, Function<String, Val> names) {
    for (List<String> signs : Signs.BY_PRECEDENCE) {
      for (int i = expression.size() - 2; i > 0; i--) {
        if (signs.contains(expression.word(i)) && !Signs.OPS.containsKey(expression.word(i - 1))) {
          Val left = evaluate(s, new Items(expression.list().subList(0, i)), names);
          return combine(s, expression.word(i), left, evaluate(s, expression.from(i + 1), names));
        }
      }
    }
    String word = expression.word(0);
    if (word.equals("-")) {
      return s.op("subi", s.index(0), evaluate(s, expression.from(1), names));
    }
    if (expression.isGroup(expression.size() - 1)) {
      // Brackets alone, or those of symbol, min or max.
      return expression.group(expression.size() - 1).split().stream()
          .map(each -> evaluate(s, each, names))
          .reduce((a, b) -> s.op(word + "si", a, b))
          .orElseThrow(() -> s.unsupported("with empty brackets"));
    }
    if (expression.size() != 1) {
      throw s.unsupported("with this expression");
    }
    boolean isNumber = word.charAt(0) == '-' || Character.isDigit(word.charAt(0));
    return isNumber ? Emitter.literal(s.index(Long.parseLong(word))) : names.apply(word);
  }

  private static Val combine(Emitter s, String sign, Val a, Val b) {
    String name = Objects.requireNonNull(Signs.OPS.get(sign));
    if (sign.equals("mod")) {
      return s.op("subi", a, s.op("muli", s.op(name, a, b), b));
    }
    return sign.endsWith("=") ? s.compare(name, a, b) : s.op(name, a, b);
  }

  private static final class Signs {
    static final List<List<String>> BY_PRECEDENCE =
        List.of(
            List.of(">=", "<=", "=="),
            List.of("+", "-"),
            List.of("*", "floordiv", "ceildiv", "mod"));
    static final Map<String, String> OPS =
        Map.of(
            ">=",
            "sge",
            "<=",
            "sle",
            "==",
            "eq",
            "+",
            "addi",
            "-",
            "subi",
            "*",
            "muli",
            "floordiv",
            "floordivsi",
            "ceildiv",
            "ceildivsi",
            "mod",
            "floordivsi");
  }
}
