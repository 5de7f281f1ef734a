package org.ulpgate.interpreter.stage;

import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.stage.Graph.Node;

/**
 * The sizes at which a program may begin to behave otherwise, told by the constants that its index
 * arithmetic meets: vector widths, tile sizes, masks and bounds.
 */
final class TrialSizes {
  /** No run is longer. */
  static final long LARGEST = 1 << 16;

  /** A loop with a step of up to this goes round twice, and leaves a remainder. */
  private static final long ROUNDS_UP_TO = 1024;

  /** A bound beyond this is one of the index type, not of the program. */
  private static final long ENORMOUS = Integer.MAX_VALUE;

  private static final Pattern DECIDING =
      Pattern.compile("arith\\.(cmpi|m(in|ax).i|.*(div|rem).i|andi)");

  private final NavigableSet<Long> found = new TreeSet<>();

  /** The least bound that is too large to be tried, if there is one. */
  OptionalLong untried = OptionalLong.empty();

  /** Told of each op on known operands. */
  void note(String name, List<Node> operands, ElementType result) {
    if (name.equals("arith.trunci") && result.width() < Integer.SIZE) {
      add(1L << result.width(), true);
    }
    for (Node operand : operands) {
      if (operand.isLiteral && operand.known != null && operand.type.isInteger()) {
        long value = Math.abs(operand.type.scalar().signed(operand.known[0]));
        add(
            name.startsWith("arith.sh") ? 1L << value : value,
            value > LARGEST && DECIDING.matcher(name).matches());
        add(name.equals("arith.andi") ? Long.lowestOneBit(value) : 0, false);
      }
    }
  }

  private void add(long value, boolean decides) {
    if (value > 2 && value <= LARGEST) {
      found.add(value);
    } else if (decides
        && value > LARGEST
        && value < Math.min(ENORMOUS - LARGEST, untried.orElse(ENORMOUS))) {
      untried = OptionalLong.of(value);
    }
  }

  /** Adds the next power of two, for a step that the program computes; false once none is left. */
  boolean grow() {
    return LongStream.iterate(32, size -> size <= ROUNDS_UP_TO, size -> 2 * size)
        .anyMatch(found::add);
  }

  /** Small sizes, those around each threshold, and those that take two rounds and a remainder. */
  NavigableSet<Long> sizes() {
    NavigableSet<Long> sizes = new TreeSet<>(List.of(0L, 1L, 2L, 3L, 4L, 5L, 8L, 19L));
    for (long threshold : found) {
      Collections.addAll(sizes, threshold - 1, threshold, threshold + 1);
      sizes.add(threshold <= ROUNDS_UP_TO ? 3 * threshold - 1 : threshold);
    }
    return sizes;
  }
}
