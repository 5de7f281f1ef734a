package org.ulpgate.interpreter.llvm;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.text.Items;
import org.ulpgate.interpreter.text.Source;

/**
 * Reads a module of LLVM IR. Phis become the arguments of blocks, and constants become ops.
 * Metadata and function attributes are passed over.
 */
public final class LlvmParser {
  private static final Pattern FIRST_WORDS =
      Pattern.compile(
          "\\s*+(;|(define|declare|source_filename|target)\\s|@\\S++ = |%\\S++ = type )");

  private final Tokens in;
  private final Map<String, FuncOp> functions = new LinkedHashMap<>();
  private final List<Op> globals = new ArrayList<>();

  private LlvmParser(Source source, Limits limits) {
    this.in = new Tokens(source, limits);
  }

  /** By the file's name, or by a start that MLIR cannot have. */
  public static boolean isLlvm(Source source) {
    return source.name().toLowerCase(Locale.ROOT).endsWith(".ll")
        || FIRST_WORDS.matcher(source.text()).lookingAt();
  }

  public static ModuleOp parse(Source source, Limits limits) {
    LlvmParser parser = new LlvmParser(source, limits);
    Location start = parser.in.location();
    while (!parser.in.atEnd()) {
      parser.item();
    }
    return new ModuleOp(Map.of(), parser.functions, parser.globals, List.of(), start, limits, null);
  }

  static Op op(
      String name, List<Value> operands, List<Value> results, List<Attribute> items, Location at) {
    Map<String, Attribute> attributes =
        Map.of(Items.ATTRIBUTE, new Attribute.Sequence(List.copyOf(items)));
    return new Op(name, operands, results, attributes, List.of(), at);
  }

  private void item() {
    Location at = in.location();
    if (in.accept("define")) {
      FuncOp function = function(at);
      if (functions.put(function.name(), function) != null) {
        throw new BadInputException(at, "@" + function.name() + " is defined twice");
      }
      return;
    }
    if (in.peek(1).equals("datalayout") && in.peek(3).matches("\"(E.*|.*-p:(16|32).*)")) {
      throw new UnsupportedException(
          at, "a big-endian target, or one with narrow pointers, is not supported");
    }
    if (in.peek().startsWith("@") && in.peek(1).equals("=")) {
      global(at);
    } else if (in.peek()
        .matches("declare|attributes|source_filename|target|module|uselistorder.*|[!$%^].*")) {
      in.take();
    } else {
      throw in.expected("a definition or a declaration");
    }
    in.skipLine();
  }

  private void global(Location at) {
    List<Attribute> items = new ArrayList<>(List.of(new Attribute.Symbol(Tokens.name(in.take()))));
    in.take();
    items.addAll(Instruction.words(in));
    Items said = new Items(items);
    if (said.has("alias") || said.has("ifunc") || said.has("external") || said.has("extern_weak")) {
      return;
    }
    String type = in.type();
    items.add(Operands.stated(type));
    Operands values = new Operands(in);
    Value value = values.of(type);
    values.constants.add(op("llvm.return", List.of(value), List.of(), List.of(), at));
    Op bare = op("llvm.mlir.global", List.of(), List.of(), items, at);
    globals.add(
        new Op(
            bare.name(),
            List.of(),
            List.of(),
            bare.attributes(),
            List.of(new Region(List.of(), values.constants)),
            at));
  }

  private FuncOp function(Location at) {
    Items linkage = new Items(Instruction.words(in));
    String result = in.type();
    if (!in.peek().startsWith("@")) {
      throw in.expected("the function's @name");
    }
    String name = Tokens.name(in.take());
    Operands values = new Operands(in);
    List<Value> parameters = new ArrayList<>();
    List<Attribute> marks = new ArrayList<>();
    int numbered = 0;
    in.expect("(");
    while (in.hasItem(parameters.isEmpty(), ")")) {
      if (in.peek().equals("...")) {
        throw new UnsupportedException(
            in.location(), "a function of any number of arguments is not supported");
      }
      String type = in.type();
      List<Attribute> words = new ArrayList<>();
      while (!in.peek().matches("[,)]|%.*")) {
        words.add(Instruction.word(in));
      }
      String own = in.peek().startsWith("%") ? Tokens.name(in.take()) : String.valueOf(numbered);
      numbered = own.matches("\\d{1,9}") ? Integer.parseInt(own) + 1 : numbered;
      Value parameter = values.define(own, type, at);
      parameters.add(parameter);
      Operands.promise(words, parameter, parameter, at).ifPresent(values.constants::add);
      boolean isOutput = new Items(words).has("sret") || new Items(words).has("writeonly");
      marks.add(
          new Attribute.Dictionary(
              isOutput ? Map.of("llvm.writeonly", Items.word("unit")) : Map.of()));
    }
    while (!in.accept("{")) {
      in.skip();
    }
    List<Op> ops = new BlockReader(in, values, linkage.list()).read(String.valueOf(numbered));
    boolean isPrivate = linkage.has("internal") || linkage.has("private");
    return new FuncOp(
        name,
        new Type.Signature(
            Value.types(parameters),
            result.equals("none") ? List.of() : List.of(Operands.typeOf(result))),
        Map.of(
            FuncOp.VISIBILITY, new Attribute.Text(isPrivate ? "private" : "public"),
            FuncOp.ARGUMENT_ATTRIBUTES, new Attribute.Sequence(marks)),
        new Region(parameters, ops),
        at);
  }
}
