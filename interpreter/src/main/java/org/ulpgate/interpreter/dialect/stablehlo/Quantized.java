package org.ulpgate.interpreter.dialect.stablehlo;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Decomposition;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Quantization;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.text.Syntax;

/**
 * Ops on quantised tensors, which hold their stored integers. An op that computes dequantises its
 * operands and quantises its results; any other moves the integers.
 */
public final class Quantized {
  private static final Set<String> COMPUTING =
      Set.of(
          "stablehlo.batch_norm_grad",
          "stablehlo.batch_norm_inference",
          "stablehlo.batch_norm_training",
          "stablehlo.cholesky",
          "stablehlo.convolution",
          "stablehlo.dot",
          "stablehlo.dot_general",
          "stablehlo.dynamic_conv",
          "stablehlo.dynamic_iota",
          "stablehlo.iota",
          "stablehlo.triangular_solve",
          "stablehlo.uniform_dequantize",
          "stablehlo.uniform_quantize");

  /** These hand values on under the types that they have, or give integers a type. */
  private static final Set<String> INDIFFERENT =
      Set.of(
          "bitcast_convert",
          "call",
          "case",
          "composite",
          "get_tuple_element",
          "if",
          "optimization_barrier",
          "return",
          "tuple",
          "while");

  private Quantized() {}

  /** Between their dequantised operand and result, these two do nothing. */
  static List<OpDefinition> ops() {
    return Stream.of("stablehlo.uniform_quantize", "stablehlo.uniform_dequantize")
        .map(
            name -> OpDefinition.of(name, StableHlo.SAME, Quantized::castType, Execution::operands))
        .toList();
  }

  private static List<Type> castType(Typing typing) {
    Domain.FLOAT.require(typing.op(), typing.onlyTensor().element());
    return typing.operands();
  }

  /**
   * The definition of an op with a quantised operand or result, or null if there is none. It has a
   * name of its own, so that no rewrite takes the op for one on integers.
   */
  public static @Nullable OpDefinition of(OpDefinition plain) {
    String name = plain.name();
    if (name.contains("check.") || INDIFFERENT.contains(name.substring(name.indexOf('.') + 1))) {
      return plain;
    }
    if (!name.startsWith("stablehlo.") && !name.startsWith("chlo.")) {
      return null;
    }
    boolean computes =
        plain.meaning() instanceof Elementwise
            || COMPUTING.contains(name)
            || name.startsWith("chlo.");
    return OpDefinition.of(
        "quantized " + name,
        Syntax.GENERIC,
        typing -> computes ? computingType(typing, plain) : movingType(typing, plain),
        computes ? e -> e.decompose(ops -> compute(ops, e, plain)) : plain.meaning());
  }

  public static @Nullable Quantization of(Type type) {
    return type instanceof ShapedType shaped ? shaped.quantization() : null;
  }

  private static Type expressed(Type type) {
    Quantization quantization = of(type);
    return quantization == null
        ? type
        : ShapedType.tensor(((ShapedType) type).shape(), quantization.expressed());
  }

  private static List<Type> computingType(Typing typing, OpDefinition plain) {
    List<Type> results =
        new ArrayList<>(
            typing.as(
                plain,
                typing.operands().stream().map(Quantized::expressed).toList(),
                typing.declaredResults().stream().map(Quantized::expressed).toList()));
    for (int i = 0; i < results.size(); i++) {
      ShapedType declared = Decomposition.type(typing.op().results().get(i));
      results.set(i, declared.with(((ShapedType) results.get(i)).shape()));
    }
    return results;
  }

  /** Integers that are only moved must keep their meaning. */
  private static List<Type> movingType(Typing typing, OpDefinition plain) {
    Op op = typing.op();
    List<Type> results = plain.rule().infer(typing);
    List<Type> operands = typing.operands();
    if (plain.name().equals("stablehlo.map") || operands.isEmpty()) {
      return results;
    }
    boolean joins = op.regions().isEmpty() && op.resultType().quantization() != null;
    for (int i = 0; i < operands.size(); i++) {
      Quantization from = of(operands.get(i));
      Quantization to = of(typing.declaredResults().get(joins || i >= results.size() ? 0 : i));
      boolean isData = i < results.size() || (joins && from != null);
      if (isData && !plain.name().endsWith("_size") && !areAlike(from, to)) {
        throw op.unsupported("with a result that is quantised otherwise than its operand");
      }
    }
    return results;
  }

  /** A transpose renames the axis, and a broadcast may repeat its one scale. */
  private static boolean areAlike(@Nullable Quantization a, @Nullable Quantization b) {
    if (a == null || b == null) {
      return a == null && b == null;
    }
    int repeats = a.scales().size() == 1 ? b.scales().size() : 1;
    return repeated(a.scales(), repeats).equals(b.scales())
        && repeated(a.zeroPoints(), repeats).equals(b.zeroPoints());
  }

  private static <T> List<T> repeated(List<T> list, int repeats) {
    return repeats == 1 ? list : Collections.nCopies(repeats, list.get(0));
  }

  private static List<Value> compute(Decomposition ops, Execution execution, OpDefinition plain) {
    Op op = execution.op();
    List<Value> operands = ops.arguments().stream().map(x -> dequantize(ops, x, op)).toList();
    List<Type> types = new ArrayList<>(op.signature().results());
    types.set(0, op.resultType().with(execution.resultShape()));
    List<Value> floats =
        ops.add(
            plain.name(),
            operands,
            types.stream().map(Quantized::expressed).toList(),
            op.attributes(),
            List.of());
    return IntStream.range(0, types.size())
        .mapToObj(i -> quantize(ops, floats.get(i), (ShapedType) types.get(i), op))
        .toList();
  }

  private static Value dequantize(Decomposition ops, Value x, Op op) {
    Quantization q = of(x.type());
    if (q == null) {
      return x;
    }
    ShapedType type = Decomposition.type(x);
    Value stored =
        ops.op("bitcast_convert", ShapedType.tensor(type.shape(), type.element()), Map.of(), x);
    Value wide =
        ops.convert(stored, type.element().width() < 32 ? ElementType.I32 : ElementType.I64);
    Value steps = ops.op("subtract", wide, spread(ops, q.zeroPoints(), q, wide, op));
    Value real = ops.convert(steps, q.expressed());
    return ops.op("multiply", real, spread(ops, q.scales(), q, real, op));
  }

  private static Value quantize(Decomposition ops, Value x, ShapedType type, Op op) {
    Quantization q = type.quantization();
    if (q == null) {
      return x;
    }
    Value scaled = ops.op("divide", x, spread(ops, q.scales(), q, x, op));
    Value shifted = ops.op("add", scaled, spread(ops, q.zeroPoints(), q, x, op));
    Value low = ops.like(x, (double) q.lowest());
    Value clamped = ops.op("clamp", low, shifted, ops.like(x, (double) q.highest()));
    return ops.convert(ops.op("round_nearest_even", clamped), type.element());
  }

  /** The scale or zero point of each element of a value, in that value's type. */
  private static Value spread(
      Decomposition ops, List<? extends Number> numbers, Quantization q, Value x, Op op) {
    if (q.axis() == Quantization.PER_TENSOR) {
      return ops.like(x, numbers.get(0).doubleValue());
    }
    ShapedType type = Decomposition.type(x);
    op.require(
        q.axis() < type.shape().rank() && type.shape().extent(q.axis()) == numbers.size(),
        "has ",
        numbers.size(),
        " scales for shape ",
        type.shape());
    long[] bits =
        numbers.stream()
            .mapToLong(number -> Tensor.number(type.element(), number.doubleValue()).bits(0, 0))
            .toArray();
    Value list = ops.constant(Tensor.of(type.element(), Shape.of(bits.length), bits));
    return ops.along(list, q.axis(), x);
  }
}
