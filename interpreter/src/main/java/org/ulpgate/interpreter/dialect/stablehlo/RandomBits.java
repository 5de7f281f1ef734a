package org.ulpgate.interpreter.dialect.stablehlo;

import java.util.Arrays;
import java.util.List;
import org.ulpgate.interpreter.dialect.Decomposition;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.kernel.Column;

/**
 * The counter-based generators of Salmon et al., "Parallel random numbers: as easy as 1, 2, 3". The
 * spec leaves their use open, so keys, counters and words are laid out as by XLA on a CPU.
 */
final class RandomBits {
  private static final String ALGORITHM = "rng_algorithm";
  private static final int[] ROTATIONS = {13, 15, 26, 6, 17, 29, 16, 24};
  private static final long WORD = 0xffffffffL;

  private RandomBits() {}

  static List<OpDefinition> ops() {
    return List.of(
        OpDefinition.of(
            "stablehlo.rng_bit_generator",
            "% , algorithm = rng_algorithm:rng_algorithm attr-dict :functional",
            RandomBits::type,
            RandomBits::run));
  }

  private static List<Type> type(Typing typing) {
    Op op = typing.op();
    ShapedType state = typing.onlyTensor();
    String algorithm = op.keyword(ALGORITHM);
    op.require(
        List.of("DEFAULT", "THREE_FRY", "PHILOX").contains(algorithm),
        "has no algorithm ",
        algorithm);
    long words = typing.ranked(0, 1).extent(0);
    op.require(
        state.element().isInteger()
            && state.element().width() == Long.SIZE
            && (Shape.compatible(words, 2) || (words == 3 && !algorithm.equals("THREE_FRY"))),
        "cannot keep its state in ",
        state);
    if (op.results().size() == 2
        && op.results().get(1).type() instanceof ShapedType output
        && output.shape().isStatic()
        && !output.element().isComplex()) {
      return List.of(state, output);
    }
    throw op.error("needs to give a state, and integers or floats of static shape");
  }

  private static List<Datum> run(Execution execution) {
    Tensor state = execution.tensor(0);
    ShapedType type = Decomposition.type(execution.op().results().get(1));
    Tensor output = execution.allocate(type.element(), type.shape());
    long[] words = new long[state.count()];
    Arrays.setAll(words, i -> state.bits(0, i));
    if (execution.op().keyword(ALGORITHM).equals("THREE_FRY")) {
      threefry(words, output);
    } else {
      philox(words, output);
    }
    return List.of(Tensor.of(state.element(), state.shape(), words), output);
  }

  /** A narrow type takes two neighbours along one dimension from each block. */
  private static void threefry(long[] state, Tensor output) {
    Column column = output.part(0);
    if (column.type().isWide()) {
      for (int i = 0; i < output.count(); i++) {
        column.set(i, threefry(state[0], state[1]++) & column.type().mask());
      }
      return;
    }
    Shape shape = output.shape().isScalar() ? Shape.of(1) : output.shape();
    int split = splitDimension(shape);
    long extent = shape.extent(split);
    long inner = shape.strides()[split];
    for (int i = 0; i < output.count(); i++) {
      long index = i / inner % extent;
      long block = (i / inner / extent * ((extent + 1) / 2) + index / 2) * inner + i % inner;
      long bits = threefry(state[0], state[1] + block) >>> (Integer.SIZE * (index % 2));
      column.set(i, bits & column.type().mask());
    }
    state[1] += shape.with(split, (extent + 1) / 2).count();
  }

  /** The first of even extent, or else the longest. */
  private static int splitDimension(Shape shape) {
    int longest = 0;
    for (int d = 0; d < shape.rank(); d++) {
      if (shape.extent(d) % 2 == 0) {
        return d;
      }
      longest = shape.extent(d) > shape.extent(longest) ? d : longest;
    }
    return longest;
  }

  /** Threefry-2x32 with 20 rounds. */
  private static long threefry(long key, long counter) {
    int[] keys = {(int) key, (int) (key >>> 32), (int) (key ^ (key >>> 32)) ^ 0x1BD11BDA};
    int low = (int) counter + keys[0];
    int high = (int) (counter >>> 32) + keys[1];
    for (int round = 1; round <= 20; round++) {
      low += high;
      high = Integer.rotateLeft(high, ROTATIONS[(round - 1) % 8]) ^ low;
      if (round % 4 == 0) {
        low += keys[round / 4 % 3];
        high += keys[(round / 4 + 1) % 3] + round / 4;
      }
    }
    return ((long) high << 32) | (low & WORD);
  }

  /** The upper half of the counter is the third word of the state, or else the key. */
  private static void philox(long[] state, Tensor output) {
    Column column = output.part(0);
    int each = column.type().isWide() ? 2 : 4;
    long high = state[2 % state.length];
    for (int start = 0; start < output.count(); start += each) {
      long[] block = philox(state[0], state[1], high);
      for (int i = 0; i < each && start + i < output.count(); i++) {
        long bits = each == 4 ? block[i] : block[2 * i] | (block[2 * i + 1] << 32);
        column.set(start + i, bits & column.type().mask());
      }
      high += ++state[1] == 0 ? 1 : 0;
    }
    if (state.length == 3) {
      state[2] = high;
    }
  }

  /** Philox-4x32 with 10 rounds. */
  private static long[] philox(long key, long low, long high) {
    long[] x = {low & WORD, low >>> 32, high & WORD, high >>> 32};
    for (long round = 0; round < 10; round++) {
      long first = x[0] * 0xD2511F53L;
      long second = x[2] * 0xCD9E8D57L;
      x[0] = ((second >>> 32) ^ x[1] ^ (key + round * 0x9E3779B9L)) & WORD;
      x[2] = ((first >>> 32) ^ x[3] ^ ((key >>> 32) + round * 0xBB67AE85L)) & WORD;
      x[1] = second & WORD;
      x[3] = first & WORD;
    }
    return x;
  }
}
