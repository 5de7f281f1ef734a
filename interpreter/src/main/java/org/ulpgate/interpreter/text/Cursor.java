package org.ulpgate.interpreter.text;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Shape;

/** A position in MLIR text. It reads tokens on demand, skipping the space before each. */
public final class Cursor {
  private static final char END = '\0';

  private final Source source;
  private final String text;
  private final Limits limits;
  private int position;
  private int depth;
  private int deepest;

  // The last place that was located, from which the next one is counted.
  private int located;
  private int line;
  private int lineStart;

  public Cursor(Source source, Limits limits) {
    this.source = source;
    this.text = source.text();
    this.limits = limits;
    this.line = source.firstLine();
  }

  Limits limits() {
    return limits;
  }

  String text() {
    return text;
  }

  /** The offset of the next token. */
  public int mark() {
    while (position < text.length()) {
      char c = text.charAt(position);
      if (c == '/' && at(position + 1) == '/') {
        int end = text.indexOf('\n', position);
        position = end < 0 ? text.length() : end;
      } else if (c == ' ' || c == '\n' || c == '\t') {
        position++;
      } else {
        break;
      }
    }
    return position;
  }

  /** The offset just past the last token, if nothing has looked at the next one. */
  int offset() {
    return position;
  }

  public void reset(int offset) {
    position = offset;
  }

  char at(int offset) {
    return offset < text.length() ? text.charAt(offset) : END;
  }

  public char peek() {
    return at(mark());
  }

  public boolean atEnd() {
    return mark() == text.length();
  }

  /** Takes punctuation or a whole keyword, if it comes next. */
  public boolean accept(String token) {
    int end = mark() + token.length();
    boolean found =
        text.startsWith(token, position)
            && !(Literals.startsName(token.charAt(0)) && Literals.continuesName(at(end)));
    if (found) {
      position = end;
    }
    return found;
  }

  public void expect(String token) {
    if (!accept(token)) {
      throw expected("'" + token + "'");
    }
  }

  /** Steps through a list with commas: whether an item follows, or else takes the closer. */
  public boolean hasItem(boolean first, String closer) {
    if (accept(closer)) {
      return false;
    }
    if (!first && !accept(",")) {
      throw expected("',' or '" + closer + "'");
    }
    return true;
  }

  public String identifier() {
    if (!Literals.startsName(peek())) {
      throw expected("a name");
    }
    int start = position;
    while (Literals.continuesName(at(position))) {
      position++;
    }
    return text.substring(start, position);
  }

  /** An identifier or a string. */
  public String name() {
    return peek() == '"' ? string() : identifier();
  }

  /** The name after a sigil such as % or ^. */
  String suffix(String sigil) {
    expect(sigil);
    int start = position;
    while (Literals.continuesName(at(position)) || at(position) == '-') {
      position++;
    }
    if (position == start) {
      throw expected("a name after '" + sigil + "'");
    }
    return text.substring(start, position);
  }

  public String string() {
    int start = mark() + 1;
    skipString();
    int end = position - 1;
    String raw = text.substring(start, end);
    if (raw.indexOf('\\') < 0) {
      return raw;
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    byte[] escaped = raw.getBytes(StandardCharsets.UTF_8);
    int i = 0;
    while (i < escaped.length) {
      int b = escaped[i++];
      if (b == '\\') {
        b = escaped[i++];
        if (i < escaped.length && HexFormat.isHexDigit(b) && HexFormat.isHexDigit(escaped[i])) {
          b = 16 * HexFormat.fromHexDigit(b) + HexFormat.fromHexDigit(escaped[i++]);
        } else if (b == 'n' || b == 't') {
          b = b == 'n' ? '\n' : '\t';
        } else if (b != '"' && b != '\\') {
          throw error(start - 1, "the string has an unknown escape");
        }
      }
      bytes.write(b);
    }
    return bytes.toString(StandardCharsets.UTF_8);
  }

  void skipString() {
    int start = mark();
    expect("\"");
    while (at(position) != '"') {
      if (position >= text.length() || at(position) == '\n') {
        throw error(start, "the string does not end");
      }
      position += at(position) == '\\' ? 2 : 1;
    }
    position++;
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** Decimal digits alone, as a number. */
  public long natural() {
    int start = mark();
    skipDigits();
    if (position == start) {
      throw expected("an integer");
    }
    try {
      return Long.parseLong(text, start, position, 10);
    } catch (NumberFormatException e) {
      throw error(start, "the integer is too large");
    }
  }

  public long integer() {
    return accept("-") ? -natural() : natural();
  }

  /** {@code [1, 2]}. */
  public long[] integers() {
    List<Long> values = new ArrayList<>();
    expect("[");
    while (hasItem(values.isEmpty(), "]")) {
      values.add(integer());
    }
    return Shape.toArray(values);
  }

  /** The text of an unsigned decimal, hexadecimal or floating literal. */
  String number() {
    int start = mark();
    if (!isDigit(at(start))) {
      throw expected("a number");
    }
    if (text.startsWith("0x", start) && HexFormat.isHexDigit(at(start + 2))) {
      position += 2;
      while (HexFormat.isHexDigit(at(position))) {
        position++;
      }
      return text.substring(start, position);
    }
    skipDigits();
    if (at(position) == '.') {
      position++;
      skipDigits();
    }
    int exponent = position + (at(position + 1) == '-' || at(position + 1) == '+' ? 2 : 1);
    if ((at(position) == 'e' || at(position) == 'E') && isDigit(at(exponent))) {
      position = exponent;
      skipDigits();
    }
    return text.substring(start, position);
  }

  private void skipDigits() {
    while (isDigit(at(position))) {
      position++;
    }
  }

  /** Skips from an opening bracket to its match. */
  void skipBrackets() {
    int start = mark();
    int open = 0;
    do {
      char c = peek();
      if (position == text.length()) {
        throw error(start, "'" + at(start) + "' is never closed");
      } else if (c == '"') {
        skipString();
      } else if (!accept("->") && !(isComparison(start) && accept(">="))) {
        open += c == at(start) ? 1 : c == ">)]}".charAt("<([{".indexOf(at(start))) ? -1 : 0;
        position++;
      }
    } while (open > 0);
  }

  /** Whether a {@code >=} here would compare, as in an affine set, rather than close a bracket. */
  private boolean isComparison(int opener) {
    return at(opener) != '<' || at(position - 1) == ' ';
  }

  /** The text from an opening bracket to its match. */
  public String bracketed(char opener) {
    if (peek() != opener) {
      throw expected("'" + opener + "'");
    }
    int start = mark();
    skipBrackets();
    return since(start);
  }

  /** The text from an offset to the last token read. */
  String since(int start) {
    return text.substring(start, position).strip();
  }

  /** Goes a number of levels deeper, within the limit, or back up if it is negative. */
  public void nest(int levels) {
    depth += levels;
    deepest = Math.max(deepest, depth);
    if (depth > limits.nesting()) {
      throw limits.refusal(Limit.NESTING, location(mark()), "nesting is");
    }
  }

  /** The deepest nesting since the last call. */
  int takeDeepest() {
    int result = deepest;
    deepest = depth;
    return result;
  }

  public Location location(int offset) {
    if (offset < located) {
      located = 0;
      lineStart = 0;
      line = source.firstLine();
    }
    for (; located < Math.min(offset, text.length()); located++) {
      if (text.charAt(located) == '\n') {
        line++;
        lineStart = located + 1;
      }
    }
    return new Location(source.name(), line, located - lineStart + 1);
  }

  public BadInputException error(int offset, String problem) {
    return new BadInputException(location(offset), problem);
  }

  public BadInputException expected(String what) {
    int end = mark() + 1;
    while (end < position + 30
        && Literals.continuesName(at(position))
        && Literals.continuesName(at(end))) {
      end++;
    }
    String found =
        atEnd() ? "the end of the input" : Literals.quoted(text.substring(position, end));
    return error(position, "expected " + what + ", found " + found);
  }
}
