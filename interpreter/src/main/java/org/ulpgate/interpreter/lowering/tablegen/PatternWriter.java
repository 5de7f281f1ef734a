package org.ulpgate.interpreter.lowering.tablegen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.lowering.Lowering;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.Term;

/** Prints the elementwise lowerings of a set as TableGen patterns for StableHLO. */
public final class PatternWriter {
  private static final List<ElementType> TYPES =
      Stream.of("f16 bf16 f32 f64 c64 c128 i8 i16 i32 i64 ui8 ui16 ui32 ui64".split(" "))
          .map(name -> ElementType.named(name).orElseThrow())
          .toList();

  private static final String PREAMBLE =
      """
      // For mlir-tblgen -gen-rewriters. The C++ that includes its output needs <cmath> and
      // getConstantLike from stablehlo/transforms/PassUtils.h. Do not reassociate the results.

      include "mlir/IR/OpBase.td"
      include "mlir/IR/PatternBase.td"
      include "stablehlo/dialect/ChloOps.td"
      include "stablehlo/dialect/StablehloOps.td"

      class StableHLO_ConstantLike<string literal> : NativeCodeCall<
        "::mlir::stablehlo::getConstantLike($_builder, $_loc, " # literal # ", $0)">;

      class StableHLO_WithElementType<BuildableType element> : NativeCodeCall<
        "::llvm::cast<::mlir::ShapedType>($0.getType()).clone(" # element.builderCall # ")">;

      class StableHLO_ComparisonDirectionValue<string direction> : ConstantAttr<
        StableHLO_ComparisonDirectionAttr, "::mlir::stablehlo::ComparisonDirection::" # direction>;

      def ConstDefaultResultAccuracyAttr : ConstantAttr<
        StableHLO_ResultAccuracyAttr, "::mlir::stablehlo::ResultAccuracyMode::DEFAULT">;
      """;

  private static final String FOR_FMA =
      """

      include "mlir/Dialect/Math/IR/MathOps.td"

      def NoFastMathAttr : ConstantAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">;
      """;

  private PatternWriter() {}

  /** One pattern for each op and each group of types that it lowers alike. */
  public static String print(LoweringSet set) {
    return print(set, set.table().keySet());
  }

  /** Only for the ops that the set lowers in a program, or on the way. */
  public static String print(LoweringSet set, ModuleOp program) {
    Set<String> used = new HashSet<>();
    Map<String, Lowering> watched = new HashMap<>();
    set.table()
        .forEach(
            (name, lowering) ->
                watched.put(
                    name,
                    (op, builder, operands) -> {
                      Term result = lowering.apply(op, builder, operands);
                      if (result != null) {
                        used.add(name);
                      }
                      return result;
                    }));
    var unused = new LoweringSet(set.name(), watched).apply(program);
    return print(set, used);
  }

  private static String print(LoweringSet set, Set<String> ops) {
    StringBuilder text = new StringBuilder();
    for (OpDefinition definition : Dialects.elementwise()) {
      String op = definition.name();
      if (!ops.contains(op) || !op.contains("hlo.") || isBroadcast(op)) {
        continue;
      }
      Map<String, List<ElementType>> byResults = new LinkedHashMap<>();
      for (ElementType type : Modules.typesOf(definition)) {
        if (TYPES.contains(type)) {
          oneStep(set, op, type)
              .map(PatternText::results)
              .ifPresent(
                  body -> byResults.computeIfAbsent(body, key -> new ArrayList<>()).add(type));
        }
      }
      int arity = Objects.requireNonNull(definition.formula()).arity();
      byResults.forEach(
          (results, types) ->
              text.append('\n').append(PatternText.head(op, arity, types)).append(results));
    }
    String helpers = PREAMBLE + (text.indexOf(NamedOp.FMA) < 0 ? "" : FOR_FMA);
    return "// The " + set.name() + " lowerings of ulpgate.\n" + helpers + text;
  }

  private static boolean isBroadcast(String op) {
    return op.startsWith("chlo.broadcast_");
  }

  /** What one lowering makes of an op. The other patterns take it from there, as in the set. */
  private static Optional<Region> oneStep(LoweringSet set, String name, ElementType type) {
    ModuleOp source = Modules.ofOneOp(name, type);
    List<Value> root = source.entry().body().results();
    Map<String, Lowering> table = new HashMap<>(set.table());
    table.keySet().removeIf(op -> !isBroadcast(op));
    Lowering own = Objects.requireNonNull(set.table().get(name));
    table.put(
        name, (op, builder, x) -> op.results().equals(root) ? own.apply(op, builder, x) : null);
    LoweringSet.Lowered lowered = new LoweringSet(set.name(), table).apply(source);
    return lowered.rewritten() == 0
        ? Optional.empty()
        : Optional.of(lowered.module().entry().body());
  }
}
