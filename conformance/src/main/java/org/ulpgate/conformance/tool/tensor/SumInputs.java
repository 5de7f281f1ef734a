package org.ulpgate.conformance.tool.tensor;

import java.util.List;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.generate.SeededChoices;
import org.ulpgate.conformance.strategy.generate.TensorPatterns;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;

/**
 * The numbered inputs of a search on tensors, as the parts of all elements of all arguments in
 * turn. An input depends on its number and the seed alone, so two lowerings meet the same ones.
 */
final class SumInputs {
  /**
   * What a sum may lose grows with the square of its length, and can hide a whole term. So each
   * element of an argument also appears in one of 4 sparse inputs, in one of 32, and so on.
   */
  private static final int SIEVE = 4;

  private static final int SIEVE_GROWTH = 8;

  /** Of the range of exponents: where exp overflows, where a product or a sum does, and tiny. */
  private static final double[] SCALES = {0.06, 0.5, 0.97, -0.5, 0.12, -1};

  /** The classic hard inputs for sums, and plain ones. */
  private enum Kind {
    MIXED,
    POSITIVE,
    ALL_EQUAL,
    CANCELLING,
    GRADED,
    ONE_LARGE,
    FEW,
    NEGATIVE,
    SIGNED
  }

  private final List<ShapedType> types;
  private final List<Integer> lengths;
  private final Inputs inputs;
  private final TensorPatterns extremes;
  private final long seed;

  SumInputs(List<ShapedType> types, List<Range> ranges, long seed) {
    this.types = types;
    this.lengths = types.stream().map(SumInputs::length).toList();
    this.inputs = new Inputs(ranges);
    this.extremes = new TensorPatterns(inputs, lengths);
    this.seed = seed;
  }

  static int length(ShapedType type) {
    return Math.toIntExact(type.shape().count() * type.element().partCount());
  }

  /** Whether an input keeps far from overflow and underflow, so that errors on it compare. */
  static boolean isOrdinary(long number) {
    return number % 4 != 2;
  }

  long[] get(long number) {
    Choices choices = new SeededChoices(seed, number);
    long[] input = new long[inputs.size()];
    if (number % 8 == 6) {
      extremes.draw(number / 8 % 2 == 0 ? choices.below(1024) : number / 16, choices, input);
      return input;
    }
    Kind kind = kind(number, choices);
    double scale = isOrdinary(number) ? 0 : SCALES[(int) (number / 8 % SCALES.length)];
    long round = number / 4 / Kind.values().length;
    for (int i = 0, start = 0; i < types.size(); start += lengths.get(i++)) {
      // One argument at a time has the pattern, which the others keep in a product; then all do.
      long worstCase = round % (types.size() + 1);
      Kind own =
          switch (kind) {
            case CANCELLING -> worstCase == i || worstCase == types.size() ? kind : Kind.ALL_EQUAL;
            case GRADED, ONE_LARGE, NEGATIVE ->
                worstCase == i || worstCase == types.size() ? kind : Kind.POSITIVE;
            // Short sums keep the bounds of a deep model narrow.
            case FEW -> i == round % types.size() && types.size() > 1 ? Kind.MIXED : kind;
            default -> kind;
          };
      fill(
          own,
          shift(types.get(i), scale, i > 0 && round % 4 != 3),
          types.get(i),
          choices,
          input,
          start);
    }
    if (number % 2 == 1 && number % 8 != 7 && input.length > 0) {
      sieve(number / 8 * 3 + number % 8 / 2, input);
    }
    inputs.confine(choices, input);
    return input;
  }

  /** Of eight inputs, three are for the sieve, one is sparse, and two are extreme. */
  private static Kind kind(long number, Choices choices) {
    Kind[] kinds = Kind.values();
    return switch ((int) (number % 8)) {
      case 0, 4 -> kinds[(int) (number / 4 % kinds.length)];
      case 2 -> number / 8 < SCALES.length ? Kind.MIXED : kinds[choices.below(kinds.length)];
      case 7 -> Kind.FEW;
      default -> Kind.SIGNED;
    };
  }

  /** The exponent of a tensor's values. A model's weights are small, as their sums are long. */
  private static int shift(ShapedType type, double scale, boolean weights) {
    if (!type.element().scalar().isFloat()) {
      return 0;
    }
    int range = Math.getExponent(type.element().format().maxFinite());
    Shape shape = type.shape();
    int shrink =
        weights && shape.rank() > 1 ? Math.getExponent((double) shape.count() + 1) / 4 + 1 : 0;
    return scale != 0 ? (int) (scale * range) : -Math.min(shrink, range / 3);
  }

  private static void fill(
      Kind kind, int shift, ShapedType type, Choices choices, long[] input, int start) {
    int length = length(type);
    if (length == 0) {
      return;
    }
    ScalarType scalar = type.element().scalar();
    int precision = scalar.isFloat() ? scalar.format().precision() : scalar.width();

    // An integer has a few bits, as an index does, or all of them.
    int bits =
        scalar.isFloat()
            ? 0
            : choices.flip() ? precision - 1 : choices.below(Math.min(precision, 8));
    int stride = type.shape().isScalar() ? 1 : stride(type, choices);
    int row = type.shape().isScalar() ? 1 : (int) type.shape().extent(type.shape().rank() - 1);
    double common = draw(choices);
    boolean rising = choices.flip();
    int large = choices.flip() ? 0 : choices.below(row);
    double[] values = new double[length];
    for (int i = 0; i < length; i++) {
      int step = (rising ? row - 1 - i % row : i % row) * Math.min(precision, 24) / row;
      values[i] =
          switch (kind) {
            case MIXED -> 2 * draw(choices) - 3;
            case POSITIVE -> draw(choices);
            case NEGATIVE -> -draw(choices);
            case SIGNED -> choices.flip() ? draw(choices) : -draw(choices);
            case ALL_EQUAL -> common;
            case CANCELLING -> i / stride % 2 == 0 ? draw(choices) : -values[i - stride];
            case GRADED -> Math.scalb(draw(choices), -step);
            case ONE_LARGE ->
                i % row == large ? 1 : Math.scalb(common, -Math.min(precision, 24) - 1);
            case FEW -> choices.below(row) < 2 ? 2 * draw(choices) - 3 : 0;
          };
      input[start + i] = encode(scalar, Math.scalb(values[i], shift + bits), choices);
    }
  }

  /** How far apart two terms lie that cancel: neighbours along some dimension, or its halves. */
  private static int stride(ShapedType type, Choices choices) {
    Shape shape = type.shape();
    int dimension = choices.flip() ? shape.rank() - 1 : choices.below(shape.rank());
    long apart = choices.flip() ? 1 : Math.max(1, shape.extent(dimension) / 2);
    return (int) (shape.strides()[dimension] * apart) * type.element().partCount();
  }

  /** From 1 to 2, with every bit of a double random. */
  private static double draw(Choices choices) {
    return 1 + Math.scalb((double) choices.upTo((1L << 52) - 1), -52);
  }

  private static long encode(ScalarType type, double value, Choices choices) {
    if (!type.isFloat()) {
      return type == ScalarType.BOOL ? choices.upTo(1) : (long) (value / 2) & type.mask();
    }
    double most = type.format().maxFinite();
    return type.format()
        .encode(Math.max(type.format().isSigned() ? -most : 0, Math.min(most, value)));
  }

  /** Keeps one share of one argument. The shares of a pass hold each element once. */
  private void sieve(long number, long[] input) {
    long rest = number;
    for (int pass = 0; ; pass++) {
      for (long shares = SIEVE;
          shares < (long) SIEVE_GROWTH * input.length;
          shares *= SIEVE_GROWTH) {
        for (int i = 0, start = 0; i < types.size(); start += lengths.get(i++)) {
          if (rest < shares) {
            Choices owners = new SeededChoices(seed, ~(pass * shares + i));
            for (int at = start; at < start + lengths.get(i); at++) {
              input[at] = owners.upTo(shares - 1) == rest ? input[at] : 0;
            }
            return;
          }
          rest -= shares;
        }
      }
    }
  }

  /** Whether an element may be made zero. */
  boolean allowsZero(int position) {
    return inputs.range(position).contains(0);
  }
}
