package org.ulpgate.interpreter.dialect.registry;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.stablehlo.StableHlo;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.text.Parser;
import org.ulpgate.interpreter.text.Printer;
import org.ulpgate.interpreter.text.Source;
import org.ulpgate.interpreter.text.Syntax;
import org.ulpgate.numerics.format.FloatFormat;

/** Reads, builds and prints verified modules. */
public final class Modules {
  private Modules() {}

  /** Reads a file of one section, or standard input for {@code -}. */
  public static ModuleOp read(String file) {
    return read(file, Limits.DEFAULT);
  }

  public static ModuleOp read(String file, Limits limits) {
    return parse(Source.read(file, limits), limits);
  }

  public static ModuleOp parse(String name, String text) {
    return parse(Source.of(name, text), Limits.DEFAULT);
  }

  /** Reads text as one module, to which a line between sections is only a comment. */
  public static ModuleOp parse(Source source, Limits limits) {
    try {
      return limits.withStack(() -> verified(Parser.parse(source, Dialects::syntax, limits)));
    } catch (OutOfMemoryError e) {
      throw BadInputException.outOfMemory(Location.of(source.name()), "the program");
    }
  }

  public static ModuleOp verified(ModuleOp module) {
    Verifier.verify(module);
    return module;
  }

  public static String print(ModuleOp module) {
    return module.limits().withStack(() -> Printer.print(module, Modules::syntax));
  }

  private static @Nullable Syntax syntax(Op op) {
    OpDefinition definition = Dialects.find(op);
    boolean isTarget = definition != null && op.has(StableHlo.CALL_TARGET);
    return definition == null ? null : isTarget ? Dialects.syntax(op.name()) : definition.syntax();
  }

  /** The element types, among those of MLIR's usual widths, that an elementwise op takes. */
  public static List<ElementType> typesOf(OpDefinition definition) {
    Domain domain = Objects.requireNonNull(definition.formula()).domain();
    return usualTypes().stream().filter(domain::contains).toList();
  }

  /** The element types of MLIR's usual widths. */
  public static List<ElementType> usualTypes() {
    List<String> names = new ArrayList<>(List.of("i1"));
    for (int width = 2; width <= Long.SIZE; width *= 2) {
      names.addAll(List.of("i" + width, "ui" + width));
    }
    for (FloatFormat format : FloatFormat.values()) {
      names.add(format.toString());
    }
    names.addAll(List.of("c64", "c128"));
    return names.stream().map(name -> ElementType.named(name).orElseThrow()).toList();
  }

  /**
   * A module whose main applies one op to scalars, or to tensors of rank 0 if it takes only
   * tensors.
   *
   * @throws BadInputException if the op is not one of {@link Dialects#elementwise}, or does not
   *     take the type
   */
  public static ModuleOp ofOneOp(String name, ElementType element) {
    Location at = Location.of(name);
    OpDefinition definition = Dialects.named(name);
    Elementwise formula = definition == null ? null : definition.formula();
    if (formula == null) {
      throw new BadInputException(at, "not an elementwise op that can be checked by name alone");
    }
    boolean takesTensors = name.substring(0, name.indexOf('.')).endsWith("hlo");
    ShapedType type =
        takesTensors ? ShapedType.tensor(Shape.SCALAR, element) : ShapedType.scalar(element);
    List<Value> arguments = new ArrayList<>();
    List<Element> inputs = new ArrayList<>();
    for (int i = 0; i < formula.arity(); i++) {
      arguments.add(new Value("arg" + i, type));
      inputs.add(Element.input(element));
    }
    Op bare = new Op(name, arguments, List.of(), Map.of(), List.of(), at);
    formula.domain().require(bare, element);
    List<Value> results = new ArrayList<>();
    for (Element result : formula.apply(bare, inputs)) {
      results.add(new Value("", type.with(result.type())));
    }
    Op op = new Op(name, arguments, results, Map.of(), List.of(), at);
    Op end = new Op("func.return", results, List.of(), Map.of(), List.of(), at);
    Region body = new Region(arguments, List.of(op, end));
    return verified(ModuleOp.of(new FuncOp("main", op.signature(), Map.of(), body, at)));
  }
}
