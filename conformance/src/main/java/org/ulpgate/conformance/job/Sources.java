package org.ulpgate.conformance.job;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.backend.Backend;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.tool.run.Compiled;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.conformance.tool.run.Reference;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.text.Source;

/** Reads the operand that says what is due: an op, a formula or a file. */
public final class Sources {
  private Sources() {}

  public static boolean isFile(String word) {
    return word.equals("-")
        || (Dialects.named(word) == null && (exists(word) || !FormulaSource.isMeantBy(word)));
  }

  public static boolean isFormula(String word) {
    return !isFile(word) && Dialects.named(word) == null;
  }

  /** Whether an operand is {@code LIBRARY:SYMBOL} rather than a file. */
  public static boolean isFunction(String word) {
    return Backend.namesFunction(word) && !exists(word) && !word.matches("(?i).*\\.(mlir|ll|td)");
  }

  private static boolean exists(String word) {
    return new File(word).exists();
  }

  /** An op or a formula needs a type, and a file of several functions the name of one. */
  public static Reference reference(
      String word, @Nullable String type, @Nullable String function, Limits limits) {
    if (!isFile(word)) {
      if (type == null || function != null) {
        throw new UsageException(
            type == null
                ? "give the type of " + word + ", such as --type f32"
                : "--function picks a function of an MLIR file");
      }
      ElementType element = Lookup.type(type);
      return isFormula(word)
          ? new Reference(word, FormulaSource.of(word, element), true)
          : new Reference(word, Modules.ofOneOp(Lookup.op(word), element), false);
    }
    if (!exists(word) && !word.equals("-") && !word.contains("/") && !word.endsWith(".mlir")) {
      throw new UsageException(
          "there is no elementwise op or file named " + word + "; 'ulpgate list' shows the ops");
    }
    ModuleOp module = Pairs.Functions.of(Source.read(word, limits), limits).only(function);
    Reference reference = new Reference(name(word), module, false);
    if (type != null && !reference.function().arguments().get(0).equals(Lookup.type(type))) {
      throw new UsageException(word + " does not take " + type + "; leave out --type");
    }
    return reference;
  }

  /** The words that name a reference to a command. */
  public static List<String> words(String word, @Nullable String type, @Nullable String function) {
    List<String> words = new ArrayList<>(List.of(word));
    words.addAll(type == null ? List.of() : List.of("--type", type));
    words.addAll(function == null ? List.of() : List.of("--function", function));
    return words;
  }

  /** The check of compiled code against a source. */
  public static Job compiled(
      String word,
      @Nullable String type,
      @Nullable String function,
      Backend backend,
      Limits limits) {
    List<String> words = words(word, type, function);
    words.addAll(1, backend.words());
    return limits.withStack(
        () -> {
          Compiled target = new Compiled(reference(word, type, function, limits), backend);
          var unused = target.signature();
          return new Job(words, target).under(limits);
        });
  }

  /** Each function of a file against its own exact reading. */
  static List<Job> alone(String file, Pairs.Functions program, @Nullable String function) {
    return Pairs.each(
        name(file),
        List.of(file),
        program,
        function,
        (name, module) -> Pair.exact(name, module, module));
  }

  /** Each function of a file against a formula, in the type that the function takes. */
  static List<Job> ofFormula(
      String formula, String file, Pairs.Functions lowered, @Nullable String function) {
    return Pairs.each(
        formula,
        List.of(formula, file),
        lowered,
        function,
        (name, module) -> {
          List<Type> inputs = module.entry().type().inputs();
          ElementType element =
              !inputs.isEmpty() && inputs.get(0) instanceof ShapedType x
                  ? x.element()
                  : ElementType.F32;
          return Pair.exact(name, FormulaSource.of(formula, element), module);
        });
  }

  private static String name(String file) {
    return Path.of(file).getFileName().toString().replaceFirst("(\\.source)?\\.(mlir|ll)$", "");
  }
}
