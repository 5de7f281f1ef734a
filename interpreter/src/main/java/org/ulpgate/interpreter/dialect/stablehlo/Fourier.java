package org.ulpgate.interpreter.dialect.stablehlo;

import java.util.List;
import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.numerics.format.FloatFormat;

/** Discrete Fourier transforms. They are computed in f64, and rounded once. */
final class Fourier {
  private static final String KIND = "fft_type";
  private static final String LENGTH = "fft_length";

  private final int length;
  private final boolean inverse;

  /** For a length that is no power of two: exp(-i pi k^2 / n), and its conjugate's transform. */
  private final double[][] chirp;

  private final double[][] filter;

  private Fourier(int length, boolean inverse) {
    this.length = length;
    this.inverse = inverse;
    int padded = Integer.bitCount(length) == 1 ? 0 : 4 * Integer.highestOneBit(length);
    chirp = new double[2][padded];
    filter = new double[2][padded];
    for (int k = 0; k < length && padded > 0; k++) {
      double angle = Math.PI * (((long) k * k + length) % (2L * length) - length) / length;
      chirp[0][k] = StrictMath.cos(angle);
      chirp[1][k] = (inverse ? 1 : -1) * StrictMath.sin(angle);
      for (int at : new int[] {k, (padded - k) % padded}) {
        filter[0][at] = chirp[0][k];
        filter[1][at] = -chirp[1][k];
      }
    }
    if (padded > 0) {
      radixTwo(filter, false);
    }
  }

  static List<OpDefinition> ops() {
    return List.of(
        OpDefinition.of(
            "stablehlo.fft",
            "% , type = fft_type:fft_type , length = fft_length:ints attr-dict :functional",
            Dimensions.onceRanked(Fourier::type),
            Fourier::run));
  }

  private static List<Type> type(Typing typing) {
    Op op = typing.op();
    ShapedType operand = typing.onlyTensor();
    String kind = op.keyword(KIND);
    op.require(List.of("FFT", "IFFT", "RFFT", "IRFFT").contains(kind), "has no type ", kind);
    (kind.equals("RFFT") ? Domain.WIDE_FLOAT : Domain.COMPLEX).require(op, operand.element());
    long[] lengths = op.integers(LENGTH);
    Shape full = operand.shape();
    int last = full.rank() - 1;
    op.require(
        lengths.length >= 1 && lengths.length <= Math.min(3, full.rank()),
        "needs one to three lengths, and as many dimensions");
    if (!kind.contains("R")) {
      return List.of(operand);
    }
    for (int i = 0; i < lengths.length; i++) {
      op.require(lengths[i] >= 0, "is given the extent ", lengths[i]);
      full = full.with(full.rank() - lengths.length + i, lengths[i]);
    }
    Shape half = full.with(last, full.extent(last) == 0 ? 0 : full.extent(last) / 2 + 1);
    boolean forward = kind.equals("RFFT");
    typing.merge(operand.shape(), forward ? full : half);
    ElementType element = forward ? operand.element().complex() : operand.element().part();
    return List.of(ShapedType.tensor(forward ? half : full, element));
  }

  private static List<Datum> run(Execution execution) {
    Op op = execution.op();
    Tensor operand = execution.tensor(0);
    Tensor result = execution.allocate(op.resultType().element(), execution.resultShape());
    if (result.count() == 0) {
      return List.of(result);
    }
    FloatFormat format = operand.element().format();
    double[][] data = new double[2][operand.count()];
    for (int part = 0; part < operand.element().partCount(); part++) {
      for (int i = 0; i < operand.count(); i++) {
        data[part][i] = format.decode(operand.bits(part, i));
      }
    }
    boolean inverse = op.keyword(KIND).startsWith("I");
    Shape shape = operand.shape();
    for (int i = 0, count = op.integers(LENGTH).length; i < count; i++) {
      int dimension = shape.rank() - (inverse ? count - i : i + 1);
      Shape next = shape.with(dimension, result.shape().extent(dimension));
      long length = Math.max(shape.extent(dimension), next.extent(dimension));
      execution.count(Shape.of(4, length));
      data = new Fourier((int) length, inverse).along(dimension, data, shape, next);
      shape = next;
    }
    for (int part = 0; part < result.element().partCount(); part++) {
      for (int i = 0; i < result.count(); i++) {
        result.part(part).set(i, format.encode(data[part][i]));
      }
    }
    return List.of(result);
  }

  /** Transforms each line. The half that a real signal's spectrum leaves out mirrors the other. */
  private double[][] along(int dimension, double[][] data, Shape from, Shape to) {
    int[] read = Reductions.keptFirst(from, new long[] {dimension}).positions();
    int[] written = Reductions.keptFirst(to, new long[] {dimension}).positions();
    int given = (int) from.extent(dimension);
    int kept = (int) to.extent(dimension);
    double[][] result = new double[2][written.length];
    for (int index = 0; index < read.length / given; index++) {
      double[][] line = new double[2][Math.max(length, chirp[0].length)];
      for (int k = 0; k < length; k++) {
        int at = read[index * given + (k < given ? k : length - k)];
        line[0][k] = data[0][at];
        line[1][k] = k < given ? data[1][at] : -data[1][at];
      }
      transform(line);
      if (kept < length) {
        // The mean of a real signal is real, whatever was rounded on the way.
        line[1][0] = 0;
      }
      for (int k = 0; k < kept; k++) {
        result[0][written[index * kept + k]] = line[0][k];
        result[1][written[index * kept + k]] = line[1][k];
      }
    }
    return result;
  }

  /** Bluestein's algorithm turns any length into a convolution whose length is a power of two. */
  private void transform(double[][] line) {
    if (chirp[0].length == 0) {
      radixTwo(line, inverse);
      return;
    }
    multiply(line, chirp, 1);
    radixTwo(line, false);
    multiply(line, filter, 1);
    radixTwo(line, true);
    multiply(line, chirp, inverse ? length : 1);
  }

  private static void multiply(double[][] x, double[][] by, double divisor) {
    for (int k = 0; k < x[0].length; k++) {
      double real = x[0][k] * by[0][k] - x[1][k] * by[1][k];
      x[1][k] = (x[0][k] * by[1][k] + x[1][k] * by[0][k]) / divisor;
      x[0][k] = real / divisor;
    }
  }

  private static void radixTwo(double[][] line, boolean inverse) {
    FastFourierTransformer.transformInPlace(
        line, DftNormalization.STANDARD, inverse ? TransformType.INVERSE : TransformType.FORWARD);
  }
}
