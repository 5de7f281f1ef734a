package org.ulpgate.interpreter.llvm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.text.Cursor;
import org.ulpgate.interpreter.text.Source;

/** The tokens of LLVM IR text, and its types. */
final class Tokens {
  private static final Pattern TOKEN =
      Pattern.compile(
          ";[^\\n]*+|[%@!$c]?\"[^\"\\n]*+\"|[%@!#$][-\\w$.\\\\]*+"
              + "|[-+]?\\d++\\.\\d*+(?:[eE][-+]?\\d++)?(?![\\w.:])|[-+]?[\\w$.][-\\w$.]*+|\\S");
  private static final Map<String, String> NAMED_TYPES =
      Map.of(
          "half",
          "f16",
          "bfloat",
          "bf16",
          "float",
          "f32",
          "double",
          "f64",
          "fp128",
          "f128",
          "x86_fp80",
          "f80",
          "ptr",
          "!llvm.ptr",
          "void",
          "none",
          "metadata",
          "none",
          "label",
          "none");
  private static final int MAX_TYPE_LENGTH = 100_000;

  private final Cursor text;
  private final List<String> tokens = new ArrayList<>();
  private final List<Location> locations = new ArrayList<>();

  /** Where the definition of each named type starts. */
  private final Map<String, Integer> typeNames = new HashMap<>();

  private final Limits limits;
  private int next;
  private int depth;

  Tokens(Source source, Limits limits) {
    this.text = new Cursor(source, limits);
    this.limits = limits;
    for (Matcher found = TOKEN.matcher(source.text()); found.find(); ) {
      int count = tokens.size();
      if (found.group().equals("type") && count > 1 && tokens.get(count - 1).equals("=")) {
        typeNames.put(tokens.get(count - 2), count + 1);
      }
      if (!found.group().startsWith(";")) {
        tokens.add(found.group());
        locations.add(text.location(found.start()));
      }
    }
    locations.add(text.location(source.text().length()));
  }

  boolean atEnd() {
    return next == tokens.size();
  }

  /** Empty at the end. */
  String peek(int ahead) {
    return next + ahead < tokens.size() ? tokens.get(next + ahead) : "";
  }

  String peek() {
    return peek(0);
  }

  String take() {
    if (atEnd()) {
      throw expected("more");
    }
    return tokens.get(next++);
  }

  boolean accept(String token) {
    boolean found = peek().equals(token);
    next += found ? 1 : 0;
    return found;
  }

  void expect(String token) {
    if (!accept(token)) {
      throw expected("'" + token + "'");
    }
  }

  /** Steps through a list with commas: whether an item follows, or else takes the closer. */
  boolean hasItem(boolean first, String closer) {
    if (accept(closer)) {
      return false;
    }
    if (!first) {
      expect(",");
    }
    return true;
  }

  Location location() {
    return locations.get(next);
  }

  BadInputException expected(String what) {
    String found =
        atEnd()
            ? "the end of the input"
            : Literals.quoted(peek().substring(0, Math.min(30, peek().length())));
    return new BadInputException(location(), "expected " + what + ", found " + found);
  }

  /** Whether the next token is on the line of the last one. */
  boolean continuesLine() {
    return !atEnd() && next > 0 && location().line() == locations.get(next - 1).line();
  }

  /** Skips a token, and if it opens a bracket, all up to its match. */
  void skip() {
    int open = 0;
    do {
      String token = take();
      open += "([{".contains(token) ? 1 : ")]}".contains(token) ? -1 : 0;
    } while (open > 0);
  }

  /** Skips the rest of a line, but for a brace that ends a function. */
  void skipLine() {
    while (continuesLine() && !peek().equals("}")) {
      skip();
    }
  }

  /** A name without its sigil and its quotes. */
  static String name(String token) {
    return token.replaceFirst("^[%@]", "").replace("\"", "");
  }

  <T> T nested(Supplier<T> reader) {
    if (++depth > limits.nesting()) {
      throw limits.refusal(Limit.NESTING, location(), "nesting is");
    }
    T read = reader.get();
    depth--;
    return read;
  }

  long natural() {
    if (!peek().matches("\\d{1,18}")) {
      throw expected("an integer");
    }
    return Long.parseLong(take());
  }

  boolean isAtType() {
    String token = peek();
    return NAMED_TYPES.containsKey(token)
        || typeNames.containsKey(token)
        || token.matches("i\\d+|[<\\[{]");
  }

  /** A type as the llvm dialect spells it; {@code none} for void. */
  String type() {
    Location start = location();
    String type = nested(this::bareType);
    if (type.length() > MAX_TYPE_LENGTH) {
      throw new UnsupportedException(start, "a type this large is not supported");
    }
    if (accept("addrspace")) {
      skip();
    }
    // Before LLVM 15, a pointer named what it points to.
    while (accept("*")) {
      type = "!llvm.ptr";
    }
    return type;
  }

  private String bareType() {
    if (!isAtType()) {
      if (peek().matches("ppc_fp128|x86_amx|token|target|opaque")) {
        return "!llvm." + take();
      }
      throw expected("a type");
    }
    String token = take();
    Integer definition = typeNames.get(token);
    if (definition != null) {
      boolean isPointedTo = peek().equals("*");
      int after = next;
      next = definition;
      String type = isPointedTo ? "none" : type();
      next = after;
      return type;
    }
    if (token.equals("{") || (token.equals("<") && accept("{"))) {
      List<String> fields = new ArrayList<>();
      while (hasItem(fields.isEmpty(), "}")) {
        fields.add(type());
      }
      return "!llvm.struct<"
          + (token.equals("<") && accept(">") ? "packed (" : "(")
          + Type.join(fields)
          + ")>";
    }
    if (token.equals("<") || token.equals("[")) {
      String count =
          accept("vscale") && accept("x") ? "[" + natural() + "]" : String.valueOf(natural());
      expect("x");
      String element = type();
      expect(token.equals("<") ? ">" : "]");
      return token.equals("<")
          ? "vector<" + count + "x" + element + ">"
          : "!llvm.array<" + count + " x " + element + ">";
    }
    return NAMED_TYPES.getOrDefault(token, token);
  }
}
