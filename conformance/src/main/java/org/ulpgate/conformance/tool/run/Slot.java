package org.ulpgate.conformance.tool.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.text.Arguments;
import org.ulpgate.interpreter.text.Source;

/** How one argument or result is laid out among a kernel's inputs or outputs. */
record Slot(ScalarType type, boolean unsigned, boolean complex) {
  static List<Slot> of(List<ElementType> types) {
    return types.stream()
        .map(type -> new Slot(type.scalar(), type.isUnsigned(), type.isComplex()))
        .toList();
  }

  /** What reports call each part of some arguments. */
  static List<String> names(List<Slot> arguments) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      String name = Value.argumentName(i, arguments.size());
      names.addAll(arguments.get(i).complex ? List.of("re " + name, "im " + name) : List.of(name));
    }
    return names;
  }

  int width() {
    return complex ? 2 : 1;
  }

  /** Reads one word for each part: a bit pattern in hex, or a decimal. */
  static long[] parse(List<Slot> slots, List<String> words) {
    List<Slot> parts =
        slots.stream().flatMap(slot -> Collections.nCopies(slot.width(), slot).stream()).toList();
    if (words.size() != parts.size()) {
      throw new UsageException(
          "--at takes one decimal or bit pattern each of "
              + parts.stream().map(Slot::type).toList());
    }
    return IntStream.range(0, parts.size())
        .mapToLong(i -> parts.get(i).parse(words.get(i)))
        .toArray();
  }

  private long parse(String word) {
    String name = (unsigned && type != ScalarType.BOOL ? "u" : "") + type;
    ShapedType scalar = ShapedType.scalar(ElementType.named(name).orElseThrow());
    String literal = word.strip().toLowerCase(Locale.ROOT);
    try {
      if (literal.startsWith("[") || literal.startsWith("dense")) {
        throw new BadInputException(Location.of("--at"), "not one number");
      }
      return Arguments.parse(Source.of("--at", literal), scalar, Limits.DEFAULT).bits(0, 0);
    } catch (BadInputException e) {
      throw new UsageException(
          "--at takes a decimal or a hex bit pattern of " + name + ", not '" + word + "'");
    }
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
