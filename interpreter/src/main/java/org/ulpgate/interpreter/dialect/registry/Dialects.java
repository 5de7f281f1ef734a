package org.ulpgate.interpreter.dialect.registry;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.arith.Arith;
import org.ulpgate.interpreter.dialect.check.Checks;
import org.ulpgate.interpreter.dialect.chlo.Chlo;
import org.ulpgate.interpreter.dialect.complex.ComplexDialect;
import org.ulpgate.interpreter.dialect.func.Func;
import org.ulpgate.interpreter.dialect.linalg.Contractions;
import org.ulpgate.interpreter.dialect.math.MathDialect;
import org.ulpgate.interpreter.dialect.raised.RaisedOps;
import org.ulpgate.interpreter.dialect.shape.Shapes;
import org.ulpgate.interpreter.dialect.stablehlo.Quantized;
import org.ulpgate.interpreter.dialect.stablehlo.StableHlo;
import org.ulpgate.interpreter.dialect.tosa.Tosa;
import org.ulpgate.interpreter.dialect.tosa.TosaElementwise;
import org.ulpgate.interpreter.dialect.vector.Vectors;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.text.Syntax;

/** Finds the definition of an op. A dialect's table is built when it is first asked for. */
public final class Dialects {
  private static final Map<String, Map<String, OpDefinition>> BY_PREFIX = new ConcurrentHashMap<>();

  /** No name has this prefix, which holds a dot. */
  private static final String REST_OF_STABLEHLO = "stablehlo.rest";

  private Dialects() {}

  /** The tables in which names with a prefix may be. Custom call targets start with @. */
  private static List<List<OpDefinition>> tables(String prefix) {
    return switch (prefix) {
      case "stablehlo" -> List.of(StableHlo.OPS);
      case REST_OF_STABLEHLO, "@shape_assertion" -> List.of(StableHlo.Rest.OPS);
      case "chlo" -> List.of(Chlo.OPS);
      case "mhlo" -> List.of(StableHlo.OPS, Chlo.OPS);
      case "func" -> List.of(Func.OPS);
      case "arith" -> List.of(Arith.OPS);
      case "math" -> List.of(MathDialect.OPS);
      case "complex" -> List.of(ComplexDialect.OPS);
      case "tosa" -> List.of(Tosa.OPS, TosaElementwise.OPS);
      case "vector", "ub" -> List.of(Vectors.OPS, Contractions.OPS);
      case "linalg" -> List.of(Contractions.OPS);
      case "ulpgate" -> List.of(RaisedOps.OPS);
      case "shape" -> List.of(Shapes.OPS);
      case "tensor" -> List.of(Shapes.OPS, Vectors.OPS);
      case "std" -> List.of(Func.OPS, Shapes.OPS);
      case "check", "@check" -> List.of(Checks.OPS);
      default -> List.of();
    };
  }

  public static @Nullable OpDefinition named(String name) {
    int dot = name.indexOf('.');
    String prefix = dot < 0 ? name : name.substring(0, dot);
    OpDefinition found = table(prefix).get(name);
    boolean hasMore = prefix.equals("stablehlo") || prefix.equals("mhlo");
    return found == null && hasMore ? table(REST_OF_STABLEHLO).get(name) : found;
  }

  private static Map<String, OpDefinition> table(String prefix) {
    Map<String, OpDefinition> byName = BY_PREFIX.get(prefix);
    if (byName == null) {
      byName = new HashMap<>();
      for (List<OpDefinition> table : tables(prefix)) {
        for (OpDefinition definition : table) {
          for (String spelling : definition.names()) {
            byName.put(spelling, definition);
          }
        }
      }
      if (!byName.isEmpty()) {
        BY_PREFIX.put(prefix, byName);
      }
    }
    return byName;
  }

  public static @Nullable Syntax syntax(String name) {
    OpDefinition definition = named(name);
    return definition == null ? null : definition.syntax();
  }

  /** The definition of an op, or null if the op, its call target or one of its types is unknown. */
  public static @Nullable OpDefinition find(Op op) {
    String target = target(op);
    OpDefinition plain =
        unsupportedType(op) != null ? null : named(target.isEmpty() ? op.name() : target);
    return plain == null || quantizedType(op) == null ? plain : Quantized.of(plain);
  }

  /** The definition of an op, or else an exception that says what is unsupported. */
  public static OpDefinition of(Op op) {
    OpDefinition definition = find(op);
    if (definition == null) {
      Type type =
          unsupportedType(op) != null || !target(op).isEmpty()
              ? unsupportedType(op)
              : quantizedType(op);
      throw op.unsupported(type == null || named(op.name()) == null ? target(op) : "on " + type);
    }
    return definition;
  }

  /** The ops that a one-op module can be built for, by name. */
  public static List<OpDefinition> elementwise() {
    return Stream.of(Chlo.OPS, StableHlo.OPS, Arith.OPS, MathDialect.OPS, ComplexDialect.OPS)
        .flatMap(List::stream)
        .filter(definition -> definition.formula() != null)
        .sorted(Comparator.comparing(OpDefinition::name))
        .toList();
  }

  private static String target(Op op) {
    boolean custom =
        op.name().equals(StableHlo.CUSTOM_CALL) || op.name().equals("mhlo.custom_call");
    return custom ? "@" + op.text(StableHlo.CALL_TARGET) : "";
  }

  private static @Nullable Type unsupportedType(Op op) {
    return firstType(op, type -> !type.isSupported());
  }

  private static @Nullable Type quantizedType(Op op) {
    return firstType(
        op, type -> type instanceof ShapedType shaped && shaped.quantization() != null);
  }

  private static @Nullable Type firstType(Op op, Predicate<Type> wanted) {
    for (List<Value> values : List.of(op.operands(), op.results())) {
      for (Value value : values) {
        if (wanted.test(value.type())) {
          return value.type();
        }
      }
    }
    return null;
  }
}
