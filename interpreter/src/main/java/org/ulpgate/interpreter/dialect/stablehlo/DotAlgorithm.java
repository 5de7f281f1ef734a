package org.ulpgate.interpreter.dialect.stablehlo;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ulpgate.interpreter.dialect.Decomposition;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * How a product is computed on narrower floats. Each operand is split into components, largest
 * first, and the leading products of those are summed, smallest first.
 *
 * @param lhs the name of a component's type
 */
record DotAlgorithm(String lhs, String rhs, ElementType sum, int components, int products) {
  static final String ATTRIBUTE = "algorithm";
  private static final String TF32 = "tf32";
  private static final List<String> FIELDS =
      List.of(
          "lhs_precision_type",
          "rhs_precision_type",
          "accumulation_type",
          "lhs_component_count",
          "rhs_component_count",
          "num_primitive_operations",
          "allow_imprecise_accumulation");

  /** JAX states one component however many there are, so the number of products decides. */
  static DotAlgorithm of(Op op) {
    Fields fields = new Fields(op, ATTRIBUTE, FIELDS);
    for (String name : FIELDS.subList(0, 3)) {
      String type = fields.word(name);
      op.require(
          type.equals(TF32) || FloatFormat.named(type).isPresent(), "needs a float type as ", name);
    }
    for (String name : FIELDS.subList(3, 6)) {
      op.require(fields.number(name) > 0, "needs a positive ", name);
    }
    long products = fields.number(FIELDS.get(5));
    int components = products == 1 ? 1 : products <= 4 ? 2 : 3;
    Optional<ElementType> sum = ElementType.named(fields.word(FIELDS.get(2)));
    boolean stated = true;
    for (String name : FIELDS.subList(3, 5)) {
      stated &= fields.number(name) == 1 || fields.number(name) == components;
    }
    if (!List.of(1L, 3L, 4L, 6L, 9L).contains(products) || !stated || sum.isEmpty()) {
      throw op.unsupported("with this algorithm");
    }
    return new DotAlgorithm(
        fields.word(FIELDS.get(0)),
        fields.word(FIELDS.get(1)),
        sum.get(),
        components,
        (int) products);
  }

  List<Value> build(Decomposition ops, Execution execution) {
    Op op = execution.op();
    Map<String, Attribute> plain = new HashMap<>(op.attributes());
    plain.remove(ATTRIBUTE);
    List<Value> left = split(ops, ops.argument(0), lhs);
    List<Value> right = split(ops, ops.argument(1), rhs);
    ShapedType type = ShapedType.tensor(execution.resultShape(), sum);
    List<Value> terms = new ArrayList<>();
    for (int order = 0; terms.size() < products; order++) {
      for (int i = Math.max(0, order - components + 1); i <= order && i < components; i++) {
        terms.add(ops.op("dot_general", type, plain, left.get(i), right.get(order - i)));
      }
    }
    Value total = terms.get(products - 1);
    for (int i = products - 2; i >= 0; i--) {
      total = ops.op("add", total, terms.get(i));
    }
    return List.of(ops.convert(total, op.resultType().element()));
  }

  private List<Value> split(Decomposition ops, Value whole, String type) {
    List<Value> parts = new ArrayList<>(List.of(rounded(ops, whole, type)));
    for (Value rest = whole; parts.size() < components; parts.add(rounded(ops, rest, type))) {
      Value taken = ops.convert(parts.get(parts.size() - 1), Decomposition.type(whole).element());
      rest = ops.op("subtract", rest, taken);
    }
    return parts;
  }

  private static Value rounded(Decomposition ops, Value x, String type) {
    if (!type.equals(TF32)) {
      return ops.convert(x, ElementType.named(type).orElseThrow());
    }
    Value single = ops.convert(x, ElementType.F32);
    Map<String, Attribute> format =
        Map.of("exponent_bits", Attribute.integer(8), "mantissa_bits", Attribute.integer(10));
    return ops.op("reduce_precision", Decomposition.type(single), format, single);
  }
}
