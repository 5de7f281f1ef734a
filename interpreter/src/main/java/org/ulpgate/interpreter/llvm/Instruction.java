package org.ulpgate.interpreter.llvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.text.Items;

/** Reads one instruction or constant expression, with its parts where the llvm dialect has them. */
final class Instruction {
  private static final Pattern BINARY =
      Pattern.compile("f?(add|sub|mul)|[usf](div|rem)|shl|[la]shr|and|x?or|[if]cmp");
  private static final Pattern CAST =
      Pattern.compile(
          "(fp)?trunc|[zs]ext|fpext|fpto[us]i|[us]itofp|ptrto(int|addr)|inttoptr|(bit|addrspace)cast");

  private final Tokens in;
  private final Operands values;
  private final List<Value> operands = new ArrayList<>();
  private final List<Attribute> items = new ArrayList<>();

  Instruction(Tokens in, Operands values) {
    this.in = in;
    this.values = values;
  }

  private Attribute use(Value value) {
    operands.add(value);
    return Items.operand(operands.size() - 1);
  }

  private String state() {
    String type = in.type();
    items.add(Operands.stated(type));
    return type;
  }

  private Value next() {
    in.expect(",");
    return values.typed();
  }

  /** Flags and attributes up to a type. */
  static List<Attribute> words(Tokens in) {
    List<Attribute> words = new ArrayList<>();
    while (!in.isAtType() && in.peek().matches("[a-z]\\w*|\\d+")) {
      words.add(word(in));
    }
    return words;
  }

  /** One flag or attribute. Only those that make poison keep their arguments, in a group. */
  static Attribute word(Tokens in) {
    if (in.peek().matches("range|nofpclass") && in.peek(1).equals("(")) {
      List<Attribute> promise = new ArrayList<>();
      while (!in.accept(")")) {
        promise.add(Items.word(in.take()));
      }
      return Items.group("(", promise);
    }
    Attribute word = Items.word(in.take());
    if (in.peek().equals("(") && !word.toString().matches("inbounds|nuw|nusw|nsw")) {
      in.skip();
    }
    return word;
  }

  Op read(List<Value> results, Location at) {
    String opcode = in.take();
    if (opcode.matches("(must|no)?tail")) {
      opcode = in.take();
    }
    List<Attribute> flags = new ArrayList<>();
    while (opcode.matches("[if]cmp") && !in.isAtType() && !in.atEnd()) {
      // The predicate is last here, and first in the dialect.
      flags.add(0, Items.word(in.take()));
    }
    flags.addAll(opcode.equals("unreachable") ? List.of() : words(in));
    items.addAll(flags);
    boolean isExpression = in.accept("(");
    if (BINARY.matcher(opcode).matches()) {
      String type = state();
      use(values.of(type));
      in.expect(",");
      use(isExpression ? values.typed() : values.of(type));
    } else if (CAST.matcher(opcode).matches()) {
      use(values.typed());
      in.expect("to");
      state();
    } else if (!others(opcode, at)) {
      items.clear();
      in.skipLine();
    }
    if (isExpression) {
      in.expect(")");
    }
    return LlvmParser.op(
        "llvm." + (opcode.equals("ret") ? "return" : opcode), operands, results, items, at);
  }

  /** False for an instruction that is not known, which a run will name. */
  private boolean others(String opcode, Location at) {
    switch (opcode) {
      case "fneg", "freeze" -> use(values.typed());
      case "select" -> List.of(values.typed(), next(), next()).forEach(this::use);
      case "ret" -> {
        if (!in.accept("void")) {
          use(values.typed());
        }
      }
      case "alloca" -> {
        state();
        boolean counts = in.peek().equals(",") && in.peek(1).matches("i\\d+");
        use(counts ? next() : values.number("i64", Items.word("1"), at));
      }
      case "load" -> {
        state();
        use(next());
      }
      case "store" -> List.of(values.of(state()), next()).forEach(this::use);
      case "getelementptr" -> {
        state();
        use(next());
        indices(() -> use(values.typed()));
      }
      case "extractelement" -> {
        use(values.typed());
        indices(() -> use(values.typed()));
      }
      case "extractvalue" -> {
        use(values.typed());
        indices(() -> Items.word(String.valueOf(in.natural())));
      }
      case "insertelement", "insertvalue" -> {
        Value whole = values.typed();
        List.of(next(), whole).forEach(this::use);
        indices(
            () ->
                opcode.equals("insertvalue")
                    ? Items.word(String.valueOf(in.natural()))
                    : use(values.typed()));
      }
      case "shufflevector" -> shuffle();
      case "call" -> call();
      default -> {
        return false;
      }
    }
    return true;
  }

  private void indices(Supplier<Attribute> index) {
    List<Attribute> all = new ArrayList<>();
    while (in.peek().equals(",") && !in.peek(1).startsWith("!")) {
      in.take();
      Collections.addAll(all, index.get(), Items.COMMA);
    }
    items.add(Items.group("[", all));
  }

  private void shuffle() {
    List.of(values.of(state()), next()).forEach(this::use);
    in.expect(",");
    Matcher vector = Pattern.compile("vector<(\\d{1,4})x.*").matcher(in.type());
    if (!vector.matches()) {
      throw new UnsupportedException(in.location(), "a shuffle of this type is not supported");
    }
    String all =
        in.accept("zeroinitializer") ? "0" : in.accept("poison") || in.accept("undef") ? "-1" : "";
    boolean isSplat = in.accept("splat");
    if (all.isEmpty()) {
      in.expect(isSplat ? "(" : "<");
      all = isSplat ? lane() : "";
    }
    List<Attribute> lanes = new ArrayList<>();
    for (int i = Integer.parseInt(vector.group(1)); i > 0; i--) {
      Collections.addAll(lanes, Items.word(all.isEmpty() ? lane() : all), Items.COMMA);
    }
    items.add(Items.group("[", lanes));
  }

  /** One index of a shuffle's mask, and the sign after it. */
  private String lane() {
    in.type();
    String lane = in.accept("poison") || in.accept("undef") ? "-1" : String.valueOf(in.natural());
    in.take();
    return lane;
  }

  private void call() {
    String result = in.type();
    if (in.peek().equals("(")) {
      in.skip();
    }
    String callee = in.peek();
    if (!callee.startsWith("@") || callee.matches("@llvm\\.(dbg|experimental\\.noalias)\\..*")) {
      items.add(callee.startsWith("@") ? new Attribute.Symbol(Tokens.name(callee)) : Items.COMMA);
      in.skipLine();
      return;
    }
    items.add(new Attribute.Symbol(Tokens.name(in.take())));
    in.expect("(");
    for (boolean first = true; in.hasItem(first, ")"); first = false) {
      String type = in.type();
      if (type.equals("none")) {
        throw new UnsupportedException(
            in.location(), "a call of " + callee + " with metadata is not supported");
      }
      // The value is the last thing before the comma, and only a few values are words.
      while (in.peek().matches("[a-z]\\w*")
          && !in.peek()
              .matches(
                  "true|false|null|poison|undef|zeroinitializer|splat|getelementptr|bitcast|ptrtoint|inttoptr|[fus]0x.*")) {
        if (word(in).equals(Items.word("align"))) {
          in.natural();
        }
      }
      use(values.of(type));
    }
    items.add(Operands.stated(result));
  }
}
