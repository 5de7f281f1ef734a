package org.ulpgate.interpreter.lowering;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;

/**
 * Merges repeated ops, folds arithmetic on constants and drops what is unused, so that a formula
 * can be written plainly and still cost no more than it must. No value changes.
 */
final class Tidying {
  private static final String CONSTANT = "chlo.constant_like";
  private static final Set<String> COMMUTATIVE =
      Set.of("stablehlo.add", "stablehlo.multiply", "stablehlo.and", "stablehlo.or");

  private final Value model;
  private final List<Op> ops = new ArrayList<>();
  private final Map<List<Object>, Value> byMeaning = new HashMap<>();
  private final Map<Value, Value> standIns = new HashMap<>();
  private final Map<Value, Double> numbers = new HashMap<>();

  Tidying(Value model) {
    this.model = model;
  }

  Value standIn(Value value) {
    return standIns.getOrDefault(value, value);
  }

  void add(Op built) {
    Op op = simplified(built);
    Value result = op.results().get(0);
    Value earlier = factorBesideOne(op);
    earlier = earlier != null ? earlier : byMeaning.putIfAbsent(meaning(op), result);
    if (earlier != null) {
      standIns.put(result, earlier);
      return;
    }
    ops.add(op);
    ElementType element = op.resultType().element();
    if (op.name().equals(CONSTANT)
        && (element.equals(ElementType.F32) || element.equals(ElementType.F64))) {
      numbers.put(result, element.format().decode(op.tensor("value").bitsAt(0)[0]));
    }
  }

  List<Op> neededFor(Value result) {
    Set<Value> needed = new HashSet<>(List.of(result));
    return new ArrayList<>(DeadOps.without(new Region(List.of(), ops), needed, op -> true).ops());
  }

  /** The x of x * 1, as a monic polynomial has it. */
  private @Nullable Value factorBesideOne(Op op) {
    for (int k = 0; k < 2 && op.name().equals("stablehlo.multiply"); k++) {
      if (numbers.getOrDefault(op.operands().get(k), 0.0) == 1) {
        return op.operands().get(1 - k);
      }
    }
    return null;
  }

  private static List<Object> meaning(Op op) {
    Object operands = COMMUTATIVE.contains(op.name()) ? Set.copyOf(op.operands()) : op.operands();
    String attributes =
        op.name().equals(CONSTANT)
            ? Arrays.toString(op.tensor("value").bitsAt(0))
            : op.attributes().toString();
    return List.of(op.name(), operands, attributes, op.resultType().element());
  }

  private Op simplified(Op op) {
    List<Value> operands = new ArrayList<>();
    op.operands().forEach(operand -> operands.add(standIn(operand)));
    if (op.name().equals(CONSTANT)) {
      return constant(op, op.attributes());
    }
    Double number = folded(op, operands);
    if (number == null) {
      return new Op(
          op.name(), operands, op.results(), op.attributes(), op.regions(), op.location());
    }
    Tensor scalar = Tensor.number(op.resultType().element(), number);
    return constant(op, Map.of("value", new Attribute.Scalar(scalar)));
  }

  private Op constant(Op op, Map<String, Attribute> value) {
    return new Op(CONSTANT, List.of(model), op.results(), value, List.of(), op.location());
  }

  /** For these ops, rounding an f64 result to f32 is the same as working in f32. */
  private @Nullable Double folded(Op op, List<Value> operands) {
    Double a = numbers.get(operands.get(0));
    Double b = numbers.get(operands.get(operands.size() - 1));
    if (a == null || b == null) {
      return null;
    }
    return switch (op.name()) {
      case "stablehlo.negate" -> -a;
      case "stablehlo.add" -> a + b;
      case "stablehlo.subtract" -> a - b;
      case "stablehlo.multiply" -> a * b;
      case "stablehlo.divide" -> a / b;
      case "stablehlo.reduce_precision" -> {
        int unit =
            Math.max(Math.getExponent(a), op.resultType().element().format().minExponent())
                - (int) op.integer("mantissa_bits");
        yield Math.scalb(Math.rint(Math.scalb(a, -unit)), unit);
      }
      default -> null;
    };
  }
}
