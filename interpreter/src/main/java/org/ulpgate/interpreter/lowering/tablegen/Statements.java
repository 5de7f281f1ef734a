package org.ulpgate.interpreter.lowering.tablegen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.lowering.tablegen.Token.Kind;

/**
 * Finds the patterns among a file's statements. Whatever may define a pattern in a way that is not
 * read here becomes an unsupported one, so that none goes unnoticed.
 */
final class Statements {
  private static final Set<String> KEYWORDS =
      Set.of("def", "defm", "class", "multiclass", "foreach", "defset", "defvar", "include", "let");

  private final List<Token> tokens;
  private final List<Pattern> patterns;

  /** For each class that the file defines, whether it is one of patterns. */
  private final Map<String, Boolean> classes;

  private final Limits limits;
  private int next;
  private int depth;

  private Statements(
      List<Token> tokens,
      List<Pattern> patterns,
      Map<String, Boolean> classes,
      Limits limits,
      int depth) {
    this.limits = limits;
    this.depth = depth;
    this.tokens = tokens;
    this.patterns = patterns;
    this.classes = classes;
  }

  static List<Pattern> patterns(List<Token> tokens, Limits limits) {
    List<Pattern> patterns = new ArrayList<>();
    new Statements(tokens, patterns, new HashMap<>(), limits, 0).all("");
    return patterns;
  }

  /** {@code within} is the keyword of the enclosing statement, or empty at the top. */
  private void all(String within) {
    while (next < tokens.size()) {
      statement(within);
    }
  }

  private void statement(String within) {
    Token keyword = take("a statement");
    switch (keyword.kind() == Kind.STRING || keyword.kind() == Kind.VARIABLE
        ? ""
        : keyword.text()) {
      case ";" -> {}
      case "include" -> {
        Token file = take("a file name");
        if (file.kind() != Kind.STRING) {
          throw file.unexpected("a file name in quotes");
        }
        patterns.add(Pattern.missing(keyword.location(), file.text()));
      }
      case "defvar", "deftype", "assert", "dump" -> until(";");
      case "class", "multiclass", "def", "defm" -> definition(keyword, within);
      case "else" -> nested("if");
      case "foreach", "let", "if", "defset" -> {
        until(keyword.is("if") ? "then" : keyword.is("defset") ? "=" : "in");
        nested(keyword.is("defset") ? within : keyword.text());
      }
      default -> throw keyword.unexpected("a statement such as def, class or include");
    }
  }

  private void nested(String within) {
    if (++depth > limits.nesting()) {
      throw limits.refusal(Limit.NESTING, tokens.get(next - 1).location(), "nesting is");
    }
    if (next < tokens.size() && tokens.get(next).is("{")) {
      new Statements(tokens.get(next++).inside(), patterns, classes, limits, depth).all(within);
    } else {
      statement(within);
    }
    depth--;
  }

  private Token take(String due) {
    if (next == tokens.size()) {
      throw new BadInputException(
          tokens.get(next - 1).location(), "expected " + due + " after this");
    }
    return tokens.get(next++);
  }

  /** The tokens before the first of some ends, which is taken too. */
  private List<Token> until(String... ends) {
    int start = next;
    String due = "'" + ends[0] + "'";
    for (Token token = take(due); Stream.of(ends).noneMatch(token::is); token = take(due)) {
      if (token.kind() == Kind.NAME && KEYWORDS.contains(token.text())) {
        throw token.unexpected(due);
      }
    }
    return tokens.subList(start, next - 1);
  }

  private void definition(Token keyword, String within) {
    List<Token> head = until(";", "{");
    boolean hasBody = !tokens.get(next - 1).inside().isEmpty();
    int colon = 0;
    while (colon < head.size() && !head.get(colon).is(":")) {
      colon++;
    }
    List<Token> parents = head.subList(Math.min(colon + 1, head.size()), head.size());
    if (colon == head.size() && keyword.is("def") && head.stream().anyMatch(t -> t.is("<"))) {
      throw head.get(0).unexpected("':' before the class");
    }
    boolean isPattern = keyword.is("defm") || derivesPattern(parents);
    if (keyword.is("class") && colon > 0) {
      classes.put(head.get(0).text(), isPattern);
    }
    if (colon > 0 && Helpers.isRedefined(head.get(0).text(), parents)) {
      patterns.add(Pattern.unread(keyword.location(), "this definition of " + head.get(0).text()));
    }
    if (!isPattern || keyword.is("class") || keyword.is("multiclass")) {
      return;
    }
    Location at = keyword.location();
    boolean plain =
        !parents.isEmpty() && (parents.get(0).is("Pat") || parents.get(0).is("Pattern"));
    if (plain && (parents.size() == 1 || !parents.get(1).is("<"))) {
      throw new BadInputException(at, "expected '<' after " + parents.get(0).text());
    }
    if (plain && parents.size() > 2 && !parents.get(2).is(",")) {
      throw parents.get(2).unexpected("';'");
    }
    if (!within.isEmpty()) {
      patterns.add(Pattern.unread(at, "a pattern inside '" + within + "'"));
    } else if (!plain || parents.size() > 2) {
      List<String> names =
          parents.stream().filter(t -> t.kind() == Kind.NAME).map(Token::text).toList();
      patterns.add(Pattern.unread(at, "a pattern made by " + String.join(" and ", names)));
    } else if (hasBody) {
      patterns.add(Pattern.unread(at, "a pattern with a body"));
    } else {
      patterns.add(Pattern.read(at, parents.get(1)));
    }
  }

  /** A class from another file counts if it is named like one of patterns, or is given an op. */
  private boolean derivesPattern(List<Token> parents) {
    for (int i = 0; i < parents.size(); i++) {
      String name = parents.get(i).kind() == Kind.NAME ? parents.get(i).text() : "";
      boolean givenOp = !name.isEmpty() && i + 1 < parents.size() && mentionsOp(parents.get(i + 1));
      if (classes.getOrDefault(name, name.endsWith("Pat") || name.endsWith("Pattern") || givenOp)) {
        return true;
      }
    }
    return false;
  }

  private static boolean mentionsOp(Token token) {
    return token.kind() == Kind.NAME
        ? token.text().endsWith("Op")
        : token.inside().stream().anyMatch(Statements::mentionsOp);
  }
}
