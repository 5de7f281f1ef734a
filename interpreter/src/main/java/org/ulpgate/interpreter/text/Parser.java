package org.ulpgate.interpreter.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;

/** Reads one section of MLIR text as a module. It does not verify the ops. */
public final class Parser {
  private static final String NAME = "sym_name";

  private final Cursor in;
  private final BodyParser body;
  private final Map<String, Attribute> attributes = new HashMap<>();
  private final Map<String, FuncOp> functions = new LinkedHashMap<>();
  private final List<Op> others = new ArrayList<>();
  private final List<String> aliases = new ArrayList<>();
  private final boolean lowLevel;
  private boolean sawModule;

  private Parser(Source source, Syntax.Table syntaxes, Limits limits) {
    this.in = new Cursor(source, limits);
    this.body = new BodyParser(in, syntaxes);
    this.lowLevel = syntaxes.isLowLevel();
  }

  public static ModuleOp parse(Source source, Syntax.Table syntaxes, Limits limits) {
    return new Parser(source, syntaxes, limits).file();
  }

  private ModuleOp file() {
    Location location = in.location(0);
    while (!in.atEnd()) {
      if (in.peek() == '#' || in.peek() == '!') {
        alias();
      } else if (in.text().startsWith("{-#", in.mark())) {
        in.skipBrackets();
      } else {
        item();
      }
    }
    return new ModuleOp(attributes, functions, others, aliases, location, in.limits(), null);
  }

  private void alias() {
    int start = in.mark();
    boolean type = in.peek() == '!';
    String name = in.suffix(type ? "!" : "#");
    in.expect("=");
    if (body.attributes.skipLocation()) {
      return;
    }
    if (type) {
      in.accept("type");
      body.types.aliases.define(name, body.types::type);
    } else {
      body.attributes.aliases.define(name, body.attributes::attribute);
    }
    aliases.add(in.since(start));
  }

  private void item() {
    int start = in.mark();
    Location location = in.location(start);
    boolean generic = in.peek() == '"';
    String name = generic || Literals.startsName(in.peek()) ? in.name() : "";
    boolean isFunction = lowLevel && (name.equals("llvm.func") || name.equals("spirv.func"));
    switch (isFunction ? "func" : name) {
      case "module", "builtin.module" -> module(generic, location);
      case "func", "func.func", "builtin.func" ->
          add(generic ? genericFunction(location) : function(location));
      default -> {
        if (!name.contains(".") && in.at(start) != '%') {
          in.reset(start);
          throw in.expected("a function or a module");
        }
        in.reset(start);
        others.add(body.op());
      }
    }
    body.attributes.skipLocation();
  }

  private void module(boolean generic, Location location) {
    if (sawModule || !functions.isEmpty()) {
      throw new UnsupportedException(
          location, "several modules are supported only with '" + Source.SEPARATOR + "' between");
    }
    sawModule = true;
    if (generic) {
      expectAll("(", ")");
      if (in.accept("<")) {
        body.attributes.dictionary(attributes);
        in.expect(">");
      }
      in.expect("(");
    } else {
      if (in.accept("@")) {
        attributes.put(NAME, new Attribute.Text(in.name()));
      }
      keywordAttributes(attributes);
    }
    in.expect("{");
    if (in.peek() == '^') {
      in.suffix("^");
      in.expect(":");
    }
    while (!in.accept("}")) {
      item();
    }
    if (generic) {
      in.expect(")");
      optionalDictionary(attributes);
      expectAll(":", "(", ")", "->", "(", ")");
    }
  }

  private void add(FuncOp function) {
    if (functions.put(function.name(), function) != null) {
      throw new BadInputException(function.location(), "@" + function.name() + " is defined twice");
    }
  }

  private FuncOp genericFunction(Location location) {
    OpReader reader = new OpReader(body, "func.func", location);
    reader.generic();
    Op op = reader.build(List.of());
    String typeKey = op.has("type") ? "type" : "function_type";
    if (op.regions().size() != 1
        || !(op.attribute(typeKey) instanceof Attribute.OfType stated
            && stated.type() instanceof Type.Signature type)) {
      throw op.error("needs a function type and one region");
    }
    Map<String, Attribute> rest = new HashMap<>(op.attributes());
    rest.keySet().removeAll(Set.of(NAME, typeKey));
    return finish(op.text(NAME), type, rest, op.regions().get(0), location);
  }

  private FuncOp function(Location location) {
    Map<String, Attribute> own = new HashMap<>();
    while (lowLevel && Literals.startsName(in.peek())) {
      // Beside its visibility, an llvm.func may have a linkage and a calling convention.
      if (List.of("private", "nested", "internal").contains(in.identifier())) {
        own.put(FuncOp.VISIBILITY, new Attribute.Text("private"));
      }
    }
    if (in.peek() != '@') {
      own.put(FuncOp.VISIBILITY, new Attribute.Text(visibility()));
    }
    in.expect("@");
    String name = in.name();
    List<Value> arguments = parameters(own, FuncOp.ARGUMENT_ATTRIBUTES);
    List<Type> results = List.of();
    if (in.accept("->")) {
      results =
          in.peek() == '('
              ? Value.types(parameters(own, FuncOp.RESULT_ATTRIBUTES))
              : List.of(body.types.type());
    }
    if (lowLevel && in.peek() == '"' && in.location(in.mark()).line() == location.line()) {
      own.put("function_control", new Attribute.Text(in.string()));
    }
    keywordAttributes(own);
    Region region = in.peek() == '{' ? body.region(arguments) : new Region(List.of(), List.of());
    return finish(name, new Type.Signature(Value.types(arguments), results), own, region, location);
  }

  private static FuncOp finish(
      String name, Type.Signature type, Map<String, Attribute> own, Region body, Location at) {
    for (String key : List.of(FuncOp.ARGUMENT_ATTRIBUTES, FuncOp.RESULT_ATTRIBUTES)) {
      if (own.get(key) instanceof Attribute.Sequence each && areEmpty(each.items())) {
        own.remove(key);
      }
    }
    return new FuncOp(name, type, own, body, at);
  }

  private static boolean areEmpty(List<Attribute> dictionaries) {
    for (Attribute item : dictionaries) {
      if (!(item instanceof Attribute.Dictionary dictionary && dictionary.entries().isEmpty())) {
        return false;
      }
    }
    return true;
  }

  private String visibility() {
    for (String visibility : List.of("public", "private", "nested")) {
      if (in.accept(visibility)) {
        return visibility;
      }
    }
    throw in.expected("the function's @name");
  }

  /** Types in parentheses, each perhaps with a name and with attributes, which go under a key. */
  private List<Value> parameters(Map<String, Attribute> own, String key) {
    List<Value> values = new ArrayList<>();
    List<Attribute> dictionaries = new ArrayList<>();
    in.expect("(");
    while (in.hasItem(values.isEmpty(), ")")) {
      values.add(in.peek() == '%' ? body.argument() : new Value("", body.types.type()));
      dictionaries.add(new Attribute.Dictionary(optionalDictionary(new HashMap<>())));
      body.attributes.skipLocation();
    }
    own.put(key, new Attribute.Sequence(dictionaries));
    return values;
  }

  private void keywordAttributes(Map<String, Attribute> entries) {
    if (in.accept("attributes")) {
      body.attributes.dictionary(entries);
    }
  }

  private Map<String, Attribute> optionalDictionary(Map<String, Attribute> entries) {
    return in.peek() == '{' ? body.attributes.dictionary(entries) : entries;
  }

  private void expectAll(String... tokens) {
    for (String token : tokens) {
      in.expect(token);
    }
  }
}
