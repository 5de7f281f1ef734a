package org.ulpgate.interpreter.ir;

import java.util.List;
import java.util.StringJoiner;

/**
 * What {@code !quant.uniform} adds to a storage type: a stored i stands for (i - zero point) *
 * scale.
 *
 * @param lowest the least stored value
 * @param axis the dimension with a scale and a zero point for each index, or {@link #PER_TENSOR}
 */
public record Quantization(
    long lowest,
    long highest,
    ElementType expressed,
    int axis,
    List<Double> scales,
    List<Long> zeroPoints) {
  public static final int PER_TENSOR = -1;

  public static long lowestOf(ElementType storage) {
    return storage.isUnsigned() ? 0 : -1L << (storage.width() - 1);
  }

  public static long highestOf(ElementType storage) {
    return lowestOf(storage) + storage.scalar().mask();
  }

  /** The element type as MLIR spells it. */
  String spelling(ElementType storage) {
    StringJoiner pairs =
        axis == PER_TENSOR ? new StringJoiner("") : new StringJoiner(",", "{", "}");
    for (int i = 0; i < scales.size(); i++) {
      String scale = Literals.element(Tensor.number(ElementType.F64, scales.get(i)), 0);
      pairs.add(zeroPoints.get(i) == 0 ? scale : scale + ":" + zeroPoints.get(i));
    }
    boolean whole = lowest == lowestOf(storage) && highest == highestOf(storage);
    return "!quant.uniform<"
        + (storage.isUnsigned() ? "u" : "i")
        + storage.width()
        + (whole ? "" : "<" + lowest + ":" + highest + ">")
        + ":"
        + expressed
        + (axis == PER_TENSOR ? "" : ":" + axis)
        + ", "
        + pairs
        + ">";
  }
}
