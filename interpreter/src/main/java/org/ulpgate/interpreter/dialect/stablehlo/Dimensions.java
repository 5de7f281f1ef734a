package org.ulpgate.interpreter.dialect.stablehlo;

import java.util.Arrays;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.ir.Op;

/** Lists of dimensions, and the rules that ops with many of them share. */
final class Dimensions {
  private Dimensions() {}

  static long[] join(long[]... lists) {
    long[] all = {};
    for (long[] list : lists) {
      all = Arrays.copyOf(all, all.length + list.length);
      System.arraycopy(list, 0, all, all.length - list.length, list.length);
    }
    return all;
  }

  static long[] list(long... dimensions) {
    return dimensions;
  }

  static long[] filled(int length, long value) {
    long[] list = new long[length];
    Arrays.fill(list, value);
    return list;
  }

  static long[] pick(long[] values, long[] places) {
    long[] picked = new long[places.length];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = values[(int) places[i]];
    }
    return picked;
  }

  /** The reverse of {@link #pick}, for a permutation. */
  static long[] place(long[] values, long[] places) {
    long[] placed = new long[places.length];
    for (int i = 0; i < placed.length; i++) {
      placed[(int) places[i]] = values[i];
    }
    return placed;
  }

  /** The dimensions of a rank that are in none of some lists, which must exist and not repeat. */
  static long[] others(Op op, int rank, long[]... lists) {
    boolean[] named = new boolean[rank];
    long[] all = join(lists);
    for (long dimension : all) {
      op.require(dimension >= 0 && dimension < rank, "names dimension ", dimension, " of ", rank);
      op.require(!named[(int) dimension], "repeats dimension ", dimension);
      named[(int) dimension] = true;
    }
    long[] others = new long[rank - all.length];
    for (int d = 0, next = 0; d < rank; d++) {
      if (!named[d]) {
        others[next++] = d;
      }
    }
    return others;
  }

  /** A rule for operands of known rank. With any other, it waits until the op runs. */
  static OpDefinition.TypeRule onceRanked(OpDefinition.TypeRule rule) {
    return typing -> {
      for (int i = 0; i < typing.operands().size(); i++) {
        if (!typing.tensor(i).shape().isRanked()) {
          typing.op().regions().forEach(region -> typing.nextRegion());
          return typing.declaredResults();
        }
      }
      return rule.infer(typing);
    };
  }
}
