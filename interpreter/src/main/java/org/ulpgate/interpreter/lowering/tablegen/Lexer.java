package org.ulpgate.interpreter.lowering.tablegen;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.lowering.tablegen.Token.Kind;
import org.ulpgate.interpreter.text.Cursor;
import org.ulpgate.interpreter.text.Source;

/**
 * Cuts TableGen into tokens with matched brackets, less comments and what an #ifdef leaves out. An
 * include gives way to its file's tokens, and stays only if there is no such file.
 */
final class Lexer {
  private static final String OPENERS = "([{<";
  private static final String CLOSERS = ")]}>";
  private static final Set<String> DIRECTIVES =
      Set.of("#define", "#ifdef", "#ifndef", "#else", "#endif");

  private record Conditional(int offset, boolean taken) {}

  private final String text;
  private final Cursor places;
  private final Limits limits;
  private final Includes includes;
  private final Deque<Conditional> conditionals = new ArrayDeque<>();
  private int position;

  private Lexer(Source source, Includes includes) {
    this.includes = includes;
    this.limits = includes.limits;
    this.text = source.text();
    this.places = new Cursor(source, limits);
  }

  static List<Token> tokens(Source source, Includes includes, int depth) {
    Lexer lexer = new Lexer(source, includes);
    List<Token> tokens = lexer.untilCloser(depth);
    if (!lexer.atEnd()) {
      throw lexer.places.error(lexer.position, "'" + lexer.peek() + "' closes nothing");
    }
    if (!lexer.conditionals.isEmpty()) {
      throw lexer.places.error(lexer.conditionals.peek().offset(), "there is no #endif for this");
    }
    return tokens;
  }

  private boolean atEnd() {
    return position >= text.length();
  }

  private char peek() {
    return atEnd() ? '\0' : text.charAt(position);
  }

  private List<Token> untilCloser(int depth) {
    List<Token> tokens = new ArrayList<>();
    for (skipSpace(); !atEnd() && CLOSERS.indexOf(peek()) < 0; skipSpace()) {
      Token token = token(depth);
      int last = tokens.size() - 1;
      Optional<List<Token>> included =
          token.kind() == Kind.STRING && last >= 0 && tokens.get(last).is("include")
              ? includes.tokens(token, depth)
              : Optional.empty();
      if (included.isPresent()) {
        tokens.remove(last);
      }
      tokens.addAll(included.orElse(List.of(token)));
    }
    return tokens;
  }

  private Token token(int depth) {
    Location at = places.location(position);
    if (text.startsWith("[{", position)) {
      return new Token(Kind.STRING, code(), List.of(), at);
    }
    if (peek() == '"') {
      return new Token(Kind.STRING, string(), List.of(), at);
    }
    if (isWordPart(peek())) {
      return new Token(Kind.NAME, word(), List.of(), at);
    }
    char first = text.charAt(position++);
    if (first == '$' && isWordPart(peek())) {
      return new Token(Kind.VARIABLE, word(), List.of(), at);
    }
    if ((first == '!' || first == '-') && isWordPart(peek())) {
      return new Token(Kind.NAME, first + word(), List.of(), at);
    }
    if (OPENERS.indexOf(first) >= 0) {
      return group(first, at, depth + 1);
    }
    if (",;:=#.?+-".indexOf(first) < 0) {
      throw new BadInputException(at, Literals.quoted("" + first) + " has no meaning in TableGen");
    }
    return new Token(Kind.PUNCTUATION, "" + first, List.of(), at);
  }

  private Token group(char opener, Location at, int depth) {
    if (depth > limits.nesting()) {
      throw limits.refusal(Limit.NESTING, at, "nesting is");
    }
    List<Token> inside = untilCloser(depth);
    if (peek() != CLOSERS.charAt(OPENERS.indexOf(opener))) {
      String found = atEnd() ? "" : " before the '" + peek() + "' at " + places.location(position);
      throw new BadInputException(at, "'" + opener + "' is not closed" + found);
    }
    position++;
    return new Token(Kind.GROUP, "" + opener, inside, at);
  }

  private static boolean isWordPart(char c) {
    return c == '_' || (c < 128 && Character.isLetterOrDigit(c));
  }

  private String word() {
    int start = position;
    while (isWordPart(peek())) {
      position++;
    }
    return text.substring(start, position);
  }

  private String code() {
    int start = position;
    int end = text.indexOf("}]", start);
    if (end < 0) {
      throw places.error(start, "'[{' is not closed");
    }
    position = end + 2;
    return text.substring(start + 2, end);
  }

  private String string() {
    int start = position++;
    while (peek() != '"') {
      if (atEnd() || peek() == '\n') {
        throw places.error(start, "the string does not end");
      }
      position += peek() == '\\' ? 2 : 1;
    }
    return text.substring(start + 1, position++);
  }

  private void skipSpace() {
    while (!atEnd()) {
      if (text.startsWith("//", position)) {
        int end = text.indexOf('\n', position);
        position = end < 0 ? text.length() : end;
      } else if (text.startsWith("/*", position)) {
        skipComment();
      } else if (!takeDirective()) {
        if (!Character.isWhitespace(peek()) && isActive()) {
          return;
        }
        position++;
      }
    }
  }

  /** Block comments nest in TableGen. */
  private void skipComment() {
    int start = position;
    int open = 0;
    do {
      if (atEnd()) {
        throw places.error(start, "the comment does not end");
      }
      int change = text.startsWith("/*", position) ? 1 : text.startsWith("*/", position) ? -1 : 0;
      open += change;
      position += change == 0 ? 1 : 2;
    } while (open > 0);
  }

  private boolean isActive() {
    return conditionals.isEmpty() || conditionals.peek().taken();
  }

  private boolean takeDirective() {
    if (peek() != '#') {
      return false;
    }
    int start = position++;
    String directive = "#" + word();
    if (!DIRECTIVES.contains(directive)) {
      position = start;
      return false;
    }
    if (directive.equals("#else") || directive.equals("#endif")) {
      if (conditionals.isEmpty()) {
        throw places.error(start, "there is no #ifdef or #ifndef for this " + directive);
      }
      Conditional ended = conditionals.pop();
      if (directive.equals("#else")) {
        conditionals.push(new Conditional(ended.offset(), isActive() && !ended.taken()));
      }
      return true;
    }
    while (peek() == ' ' || peek() == '\t') {
      position++;
    }
    String macro = word();
    if (macro.isEmpty()) {
      throw places.error(start, directive + " needs a name");
    }
    if (!directive.equals("#define")) {
      boolean holds = includes.macros.contains(macro) == directive.equals("#ifdef");
      conditionals.push(new Conditional(start, isActive() && holds));
    } else if (isActive()) {
      includes.macros.add(macro);
    }
    return true;
  }
}
