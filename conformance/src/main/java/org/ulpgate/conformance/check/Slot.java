package org.ulpgate.conformance.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.kernel.ScalarType;

/** How one argument or result is laid out among a kernel's inputs or outputs. */
record Slot(ScalarType type, boolean unsigned, boolean complex) {
  static List<Slot> of(List<ElementType> types) {
    return types.stream()
        .map(type -> new Slot(type.scalar(), type.isUnsigned(), type.isComplex()))
        .toList();
  }

  int width() {
    return complex ? 2 : 1;
  }

  static List<Value> values(List<Slot> slots, long[] bits) {
    List<Value> values = new ArrayList<>();
    int next = 0;
    for (Slot slot : slots) {
      List<Long> parts = Arrays.stream(bits, next, next + slot.width()).boxed().toList();
      values.add(new Value(slot.type, slot.unsigned, parts));
      next += slot.width();
    }
    return values;
  }
}
