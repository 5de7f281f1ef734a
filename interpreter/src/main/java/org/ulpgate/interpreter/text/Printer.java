package org.ulpgate.interpreter.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;

/** Prints a verified module: pretty where an op's syntax can, and else in the generic form. */
public final class Printer {
  private final Function<Op, @Nullable Syntax> syntaxes;
  private final StringBuilder text = new StringBuilder();

  /** What came before {@link #text}, in pieces, so that a large constant is copied only once. */
  private final List<String> earlier = new ArrayList<>();

  private Set<String> taken = new HashSet<>();
  private Map<Value, String> invented = new HashMap<>();
  private int nextNumber;

  private Printer(Function<Op, @Nullable Syntax> syntaxes) {
    this.syntaxes = syntaxes;
  }

  /** Prints with the syntax that a function gives for each op that has been verified. */
  public static String print(ModuleOp module, Function<Op, @Nullable Syntax> syntaxes) {
    Printer printer = new Printer(syntaxes);
    printer.module(module);
    printer.earlier.add(printer.text.toString());
    return String.join("", printer.earlier);
  }

  private void module(ModuleOp module) {
    for (String alias : module.aliases()) {
      text.append(alias).append('\n');
    }
    Map<String, Attribute> attributes = new HashMap<>(module.attributes());
    text.append("module");
    if (attributes.remove("sym_name") instanceof Attribute.Text name) {
      text.append(' ').append(new Attribute.Symbol(name.value()));
    }
    dictionary(" attributes ", attributes);
    text.append(" {\n");
    ops(module.others(), "  ");
    for (FuncOp function : module.functions().values()) {
      function(function);
    }
    text.append("}\n");
  }

  private void function(FuncOp function) {
    reserveNames(function.body());
    Map<String, Attribute> attributes = new HashMap<>(function.attributes());
    text.append("  func.func ");
    if (attributes.remove(FuncOp.VISIBILITY) instanceof Attribute.Text visibility) {
      text.append(visibility.value()).append(' ');
    }
    text.append(new Attribute.Symbol(function.name()));
    List<?> arguments =
        function.isDeclaration() ? function.type().inputs() : declarations(function.body());
    parameters(arguments, attributes.remove(FuncOp.ARGUMENT_ATTRIBUTES));
    List<Type> results = function.type().results();
    Attribute resultAttributes = attributes.remove(FuncOp.RESULT_ATTRIBUTES);
    text.append(results.isEmpty() ? "" : " -> ");
    if (results.size() == 1 && resultAttributes == null && results.get(0).isSupported()) {
      text.append(results.get(0));
    } else if (!results.isEmpty()) {
      parameters(results, resultAttributes);
    }
    dictionary(" attributes ", attributes);
    if (!function.isDeclaration()) {
      text.append(" {\n");
      ops(function.body().ops(), "    ");
      text.append("  }");
    }
    text.append('\n');
  }

  private void parameters(List<?> parameters, @Nullable Attribute dictionaries) {
    text.append('(');
    for (int i = 0; i < parameters.size(); i++) {
      text.append(i == 0 ? "" : ", ").append(parameters.get(i));
      if (dictionaries instanceof Attribute.Sequence each
          && i < each.items().size()
          && each.items().get(i) instanceof Attribute.Dictionary own) {
        dictionary(" ", own.entries());
      }
    }
    text.append(')');
  }

  private void ops(List<Op> ops, String indent) {
    for (Op op : ops) {
      text.append(indent);
      results(op.results());
      Syntax syntax = syntaxes.apply(op);
      Optional<String> pretty = syntax == null ? verbatim(op) : syntax.print(op, this::name);
      if (pretty.isPresent()) {
        earlier.add(text.append(op.name()).toString());
        earlier.add(pretty.get());
        text.setLength(0);
      } else {
        generic(op, indent);
      }
      text.append('\n');
    }
  }

  private Optional<String> verbatim(Op op) {
    if (!(op.attributes().get(Op.VERBATIM) instanceof Attribute.Sequence pieces)) {
      return Optional.empty();
    }
    StringBuilder joined = new StringBuilder();
    for (int i = 0; i < pieces.items().size(); i++) {
      joined.append(pieces.items().get(i) instanceof Attribute.Text piece ? piece.value() : "");
      joined.append(i < op.operands().size() ? name(op.operands().get(i)) : "");
    }
    return Optional.of(joined.toString());
  }

  private void results(List<Value> results) {
    List<String> groups = new ArrayList<>();
    for (Value result : results) {
      String name = name(result);
      int hash = name.indexOf('#');
      int index = hash < 0 ? 0 : Integer.parseInt(name.substring(hash + 1));
      if (index == 0) {
        groups.add(name);
      } else {
        groups.set(groups.size() - 1, name.substring(0, hash) + ":" + (index + 1));
      }
    }
    text.append(Type.join(groups)).append(groups.isEmpty() ? "" : " = ");
  }

  private void generic(Op op, String indent) {
    text.append(Literals.quoted(op.name()));
    parameters(op.operands().stream().map(this::name).toList(), null);
    for (int i = 0; i < op.regions().size(); i++) {
      Region region = op.regions().get(i);
      text.append(i == 0 ? " ({\n" : ", {\n");
      if (!region.arguments().isEmpty()) {
        text.append(indent).append("^bb0(").append(Type.join(declarations(region))).append("):\n");
      }
      ops(region.ops(), indent + "  ");
      text.append(indent).append(i == op.regions().size() - 1 ? "})" : "}");
    }
    dictionary(" ", op.attributes());
    text.append(" : ").append(op.signature());
  }

  private List<String> declarations(Region region) {
    return region.arguments().stream().map(value -> name(value) + ": " + value.type()).toList();
  }

  private void dictionary(String prefix, Map<String, Attribute> entries) {
    if (!entries.isEmpty()) {
      text.append(prefix).append(new Attribute.Dictionary(entries));
    }
  }

  /** Values keep the names that their source gave them; the others get free numbers. */
  private void reserveNames(Region body) {
    // Clearing a table costs as much as the largest function so far.
    taken = new HashSet<>();
    List<Value> values = new ArrayList<>(body.arguments());
    for (Op op : body.allOps()) {
      values.addAll(op.results());
      for (Region region : op.regions()) {
        values.addAll(region.arguments());
      }
      // Text of unknown syntax may define values of its own.
      if (op.has(Op.VERBATIM)) {
        for (String piece : op.attribute(Op.VERBATIM).toString().split("%", -1)) {
          taken.add(stem(piece));
        }
      }
    }
    for (Value value : values) {
      taken.add(stem(value.name()));
    }
    invented = new HashMap<>();
    nextNumber = 0;
  }

  private static String stem(String name) {
    int end = 0;
    while (end < name.length() && Literals.continuesName(name.charAt(end))) {
      end++;
    }
    return name.substring(0, end);
  }

  private String name(Value value) {
    if (!value.name().isEmpty()) {
      return value.toString();
    }
    String name = invented.get(value);
    if (name == null && !value.hint().isEmpty() && taken.add(value.hint())) {
      name = "%" + value.hint();
      invented.put(value, name);
    } else if (name == null) {
      while (taken.contains(Integer.toString(nextNumber))) {
        nextNumber++;
      }
      name = "%" + nextNumber++;
      invented.put(value, name);
    }
    return name;
  }
}
