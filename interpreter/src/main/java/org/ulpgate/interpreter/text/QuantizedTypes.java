package org.ulpgate.interpreter.text;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Quantization;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;

/** Reads the element type {@code !quant.uniform<i8<-127:127>:f32:0, {0.5:-3, 0.25}>}. */
final class QuantizedTypes {
  private QuantizedTypes() {}

  /** Reads from the opening bracket. Null for what StableHLO lacks, such as scales by block. */
  static @Nullable ShapedType parse(Cursor in) {
    int start = in.mark();
    in.expect("<");
    String name = in.identifier();
    ElementType storage = ElementType.named(name.replaceFirst("^ui?", "ui")).orElse(null);
    if (storage == null || !storage.isInteger() || storage.width() > Integer.SIZE) {
      return null;
    }
    long lowest = Quantization.lowestOf(storage);
    long highest = Quantization.highestOf(storage);
    if (in.accept("<")) {
      lowest = within(in, lowest, highest - 1);
      in.expect(":");
      highest = within(in, lowest + 1, highest);
      in.expect(">");
    }
    in.expect(":");
    ElementType expressed = ElementType.named(in.identifier()).orElse(null);
    boolean perAxis = in.accept(":");
    if (expressed == null || !expressed.isFloat() || in.peek() == '{') {
      return null;
    }
    int axis = perAxis ? (int) within(in, 0, Short.MAX_VALUE) : Quantization.PER_TENSOR;
    in.expect(",");
    if (perAxis) {
      in.expect("{");
    }
    List<Double> scales = new ArrayList<>();
    List<Long> zeroPoints = new ArrayList<>();
    do {
      scales.add(Double.longBitsToDouble(new ElementsParser(in).number(ElementType.F64)));
      zeroPoints.add(in.accept(":") ? within(in, lowest, highest) : 0);
    } while (perAxis && in.hasItem(false, "}"));
    in.expect(">");
    for (double scale : scales) {
      double rounded = expressed.format().round(scale);
      if (!(rounded > 0 && Double.isFinite(rounded))) {
        throw in.error(start, "the scale " + scale + " is no positive number of " + expressed);
      }
    }
    return ShapedType.scalar(storage)
        .with(new Quantization(lowest, highest, expressed, axis, scales, zeroPoints));
  }

  /** Requires a scale for each index of the quantised dimension. */
  static void requireFit(ShapedType type, Cursor in, int start) {
    Quantization quantization = type.quantization();
    Shape shape = type.shape();
    if (quantization == null || quantization.axis() < 0 || !shape.isRanked()) {
      return;
    }
    int axis = quantization.axis();
    int count = quantization.scales().size();
    if (axis >= shape.rank() || !Shape.compatible(shape.extent(axis), count)) {
      throw in.error(start, count + " scales do not fit dimension " + axis + " of shape " + shape);
    }
  }

  private static long within(Cursor in, long lowest, long highest) {
    int start = in.mark();
    long value = in.integer();
    if (value < lowest || value > highest) {
      throw in.error(start, "expected an integer from " + lowest + " to " + highest);
    }
    return value;
  }
}
