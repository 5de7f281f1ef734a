package org.ulpgate.interpreter.eval;

import static java.lang.Float.intBitsToFloat;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.dialect.Contraction;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * {@link Contraction#fold} in plain loops, for real numbers and integers. Each result is still
 * summed in index order, so the bits are the same on any number of threads.
 */
final class DotProducts {
  /** The products of one task: a fraction of a millisecond. */
  private static final int GRAIN = 1 << 18;

  private final int terms;
  private final int[] left;
  private final int[] right;
  private final Tensor initial;
  private final Column result;

  private DotProducts(Contraction contraction, Tensor initial, Column result) {
    this.terms = contraction.terms();
    this.left = contraction.left().starts();
    this.right = contraction.right().starts();
    this.initial = initial;
    this.result = result;
  }

  static Tensor of(Contraction contraction, Tensor lhs, Tensor rhs, Tensor initial) {
    ElementType type = initial.element();
    Tensor result = Tensor.allocate(type, contraction.shape());
    DotProducts sums = new DotProducts(contraction, initial, result.part(0));
    Span span;
    if (type.equals(ElementType.F32)) {
      int[] a = ints(lhs);
      int[] b = ints(rhs);
      span = (from, to) -> sums.floats(a, b, from, to);
    } else if (type.isFloat()) {
      double[] a = doubles(lhs);
      double[] b = doubles(rhs);
      span = (from, to) -> sums.rounded(type.format(), a, b, from, to);
    } else {
      span = (from, to) -> sums.integers(lhs, rhs, from, to);
    }
    inParallel(result.count(), contraction.terms(), span);
    return result;
  }

  /** Work on some neighbouring results. */
  interface Span {
    void run(int from, int to);
  }

  static void inParallel(int count, int costOfEach, Span span) {
    int each = 4 * Math.max(1, GRAIN / 4 / Math.max(1, costOfEach));
    if (count <= each) {
      span.run(0, count);
    } else {
      IntStream.rangeClosed(0, (count - 1) / each)
          .parallel()
          .forEach(task -> span.run(task * each, (int) Math.min(count, (task + 1L) * each)));
    }
  }

  private static int[] ints(Tensor tensor) {
    if (!tensor.isSplat()) {
      return (int[]) tensor.part(0).array();
    }
    int[] repeated = new int[tensor.count()];
    Arrays.fill(repeated, (int) tensor.bits(0, 0));
    return repeated;
  }

  private static double[] doubles(Tensor tensor) {
    FloatFormat format = tensor.element().format();
    double[] values = new double[tensor.count()];
    for (int i = 0; i < values.length; i++) {
      values[i] = format.decode(tensor.bits(0, i));
    }
    return values;
  }

  /** Four sums at a time hide the latency of an addition. The last may repeat one another. */
  private void floats(int[] a, int[] b, int from, int to) {
    for (int out = from; out < to; out += 4) {
      int last = to - 1;
      four(a, b, out, Math.min(out + 1, last), Math.min(out + 2, last), Math.min(out + 3, last));
    }
  }

  private void four(int[] a, int[] b, int p, int q, int r, int s) {
    float sumP = intBitsToFloat((int) initial.bits(0, p));
    float sumQ = intBitsToFloat((int) initial.bits(0, q));
    float sumR = intBitsToFloat((int) initial.bits(0, r));
    float sumS = intBitsToFloat((int) initial.bits(0, s));
    int[] i = {left[p], left[q], left[r], left[s]};
    int[] j = {right[p], right[q], right[r], right[s]};
    for (int k = 0; k < terms; k++) {
      sumP += intBitsToFloat(a[i[0] + k]) * intBitsToFloat(b[j[0] + k]);
      sumQ += intBitsToFloat(a[i[1] + k]) * intBitsToFloat(b[j[1] + k]);
      sumR += intBitsToFloat(a[i[2] + k]) * intBitsToFloat(b[j[2] + k]);
      sumS += intBitsToFloat(a[i[3] + k]) * intBitsToFloat(b[j[3] + k]);
    }
    result.set(p, Float.floatToIntBits(sumP));
    result.set(q, Float.floatToIntBits(sumQ));
    result.set(r, Float.floatToIntBits(sumR));
    result.set(s, Float.floatToIntBits(sumS));
  }

  private void rounded(FloatFormat format, double[] a, double[] b, int from, int to) {
    for (int out = from; out < to; out++) {
      double sum = format.decode(initial.bits(0, out));
      for (int k = 0; k < terms; k++) {
        sum = format.round(sum + format.round(a[left[out] + k] * b[right[out] + k]));
      }
      result.set(out, format.encode(sum));
    }
  }

  private void integers(Tensor a, Tensor b, int from, int to) {
    for (int out = from; out < to; out++) {
      long sum = initial.bits(0, out);
      for (int k = 0; k < terms; k++) {
        sum += a.bits(0, left[out] + k) * b.bits(0, right[out] + k);
      }
      result.set(out, sum & result.type().mask());
    }
  }
}
