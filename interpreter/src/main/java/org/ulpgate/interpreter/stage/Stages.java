package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.UnsupportedOps;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.llvm.LlvmParser;
import org.ulpgate.interpreter.text.Items;
import org.ulpgate.interpreter.text.Parser;
import org.ulpgate.interpreter.text.Source;
import org.ulpgate.interpreter.text.Syntax;

/**
 * Reads a program at any stage of a compiler: MLIR of the plain or the low-level dialects, or LLVM
 * IR.
 */
public final class Stages {
  private static final Set<String> LOW_LEVEL =
      Set.of(
          "scf",
          "cf",
          "affine",
          "linalg",
          "tensor",
          "vector",
          "memref",
          "bufferization",
          "llvm",
          "spirv",
          "index",
          "builtin",
          "tosa");

  /** The plain table comes first, so that a plain program reads as it does everywhere else. */
  private static final Syntax.Table SYNTAXES =
      new Syntax.Table() {
        @Override
        public @Nullable Syntax of(String name) {
          return Stages.isLowLevel(name) ? RuleTable.syntax(name) : Dialects.syntax(name);
        }

        @Override
        public boolean isLowLevel() {
          return true;
        }
      };

  private Stages() {}

  private static boolean isLowLevel(String name) {
    return LOW_LEVEL.contains(name.substring(0, Math.max(0, name.indexOf('.'))))
        && Dialects.named(name) == null;
  }

  /** Reads a file, or standard input for {@code -}. */
  public static ModuleOp read(String file, Limits limits) {
    return parse(Source.read(file, limits), limits);
  }

  public static ModuleOp parse(Source source, Limits limits) {
    try {
      return limits.withStack(() -> verified(parseUnverified(source, limits)));
    } catch (OutOfMemoryError e) {
      throw BadInputException.outOfMemory(Location.of(source.name()), "the program");
    }
  }

  /** For text that may be only a part of a module. */
  public static ModuleOp parseUnverified(Source source, Limits limits) {
    return LlvmParser.isLlvm(source)
        ? LlvmParser.parse(source, limits)
        : Parser.parse(source, SYNTAXES, limits);
  }

  /** A staged program is verified only as far as it runs. */
  public static ModuleOp verified(ModuleOp module) {
    boolean isStaged =
        module.functions().values().stream().anyMatch(function -> needsRaising(module, function));
    return isStaged ? module : Modules.verified(module);
  }

  /** Whether the entry function must be {@linkplain Raised raised} before it can be checked. */
  public static boolean isStaged(ModuleOp module) {
    return isStaged(module, module.entry());
  }

  static boolean isStaged(ModuleOp module, FuncOp entry) {
    return reachable(module, entry).stream().anyMatch(function -> needsRaising(module, function));
  }

  private static boolean needsRaising(ModuleOp module, FuncOp function) {
    return Stream.concat(function.type().inputs().stream(), function.type().results().stream())
            .anyMatch(Stages::isLowLevel)
        || function.body().allOps().stream()
            .anyMatch(
                op ->
                    (isLowLevel(op.name()) && RuleTable.named(op.name()) != null)
                        || op.results().stream().anyMatch(result -> isLowLevel(result.type()))
                        || callees(module, op)
                            .anyMatch(
                                callee ->
                                    callee.isDeclaration()
                                        && Intrinsics.forFunction(callee.name()) != null));
  }

  private static boolean isLowLevel(Type type) {
    return type instanceof Type.Opaque opaque
        && opaque.text().matches("(memref<|!llvm\\.).*|i\\d+");
  }

  /** The functions that an op names. */
  public static Stream<FuncOp> callees(ModuleOp module, Op op) {
    return Stream.concat(op.attributes().values().stream(), Items.of(op).list().stream())
        .map(
            item ->
                item instanceof Attribute.Symbol symbol
                    ? module.functions().get(symbol.name())
                    : null)
        .filter(Objects::nonNull);
  }

  static List<FuncOp> reachable(ModuleOp module, FuncOp entry) {
    List<FuncOp> found = new ArrayList<>(List.of(entry));
    Set<String> seen = new HashSet<>(Set.of(entry.name()));
    for (int i = 0; i < found.size(); i++) {
      for (Op op : found.get(i).body().allOps()) {
        callees(module, op).filter(callee -> seen.add(callee.name())).forEach(found::add);
      }
    }
    return found;
  }

  /** Refuses an unknown op even on a path that no run takes. */
  public static void requireKnownOps(ModuleOp module) {
    if (isStaged(module)) {
      reachable(module, module.entry())
          .forEach(function -> function.body().allOps().forEach(RuleTable::of));
    } else {
      UnsupportedOps unsupported = new UnsupportedOps();
      unsupported.add(module, module.entry());
      unsupported.requireNone();
    }
  }

  /** The type of the elements that a staged lowering of one op takes, as far as its text tells. */
  public static Optional<ElementType> elementType(ModuleOp module) {
    FuncOp function = module.entry();
    if (!isStaged(module)) {
      return Optional.empty();
    }
    Stream<Type> loaded =
        function.body().allOps().stream()
            .filter(op -> op.name().equals("llvm.load"))
            .flatMap(op -> Items.of(op).types().stream());
    List<Type> inputs = function.type().inputs();
    boolean hasPointers = inputs.stream().anyMatch(type -> type.toString().equals("!llvm.ptr"));
    List<ElementType> types = new ArrayList<>();
    for (Type type : hasPointers ? loaded.toList() : inputs) {
      Layout layout = Layout.of(type, function.location(), module.limits());
      if (layout.scalar() instanceof Layout.Scalar scalar) {
        types.add(scalar.type());
      } else if (layout instanceof Layout.Struct pair
          && pair.fields().size() == 2
          && pair.fields().get(0) instanceof Layout.Scalar part) {
        types.add(part.type().complex());
      }
    }
    // Beside the elements, a loop may load counters and lengths.
    return types.stream()
        .filter(type -> type.scalar().isFloat())
        .findFirst()
        .or(() -> types.stream().findFirst());
  }
}
