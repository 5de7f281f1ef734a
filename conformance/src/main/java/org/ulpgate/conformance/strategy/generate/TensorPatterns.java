package org.ulpgate.conformance.strategy.generate;

import java.util.List;
import java.util.stream.IntStream;
import org.ulpgate.conformance.spec.Problem;

/**
 * Draws whole tensors. Independent elements would hardly ever be all alike, all tiny or all
 * negative, nor would one of them outweigh the rest; and that is where reductions go wrong.
 */
public final class TensorPatterns {
  /** After so many draws, the kinds and their turns repeat. */
  public static final int PERIOD = 4 * 256;

  /** As shares of the range of exponents, on either side of 1. */
  private static final double[] SIZES = {-0.06, 0.1, -0.15, 0.45, -0.55, 0.99, -1};

  private static final int SPECIALS = 12;

  private final Inputs inputs;
  private final List<Integer> lengths;

  /** What the source reads and the lowering does not. Among many, chance would miss it. */
  private final int[] ignored;

  /** The inputs are the elements of tensors of these lengths, in turn. */
  public TensorPatterns(Inputs inputs, List<Integer> lengths, Problem problem) {
    this(inputs, lengths, ignored(problem));
  }

  /** For programs that are no kernels. */
  public TensorPatterns(Inputs inputs, List<Integer> lengths) {
    this(inputs, lengths, new int[0]);
  }

  private TensorPatterns(Inputs inputs, List<Integer> lengths, int[] ignored) {
    this.inputs = inputs;
    this.lengths = lengths;
    this.ignored = ignored;
  }

  private static int[] ignored(Problem problem) {
    int[] before = problem.source().uses(problem.outputCount());
    int[] after = problem.usualRun().uses(problem.outputCount());
    return IntStream.range(0, problem.source().inputCount())
        .filter(i -> before[i] > 0 && after[i] == 0)
        .toArray();
  }

  /**
   * The kinds take turns, and the first of each are the classic ones, so few draws meet them all.
   */
  public void draw(long index, Choices choices, long[] input) {
    int start = 0;
    for (int length : lengths) {
      // In the last turn of four, each tensor goes its own way.
      boolean apart = index % 4 == 3;
      int turn = apart ? choices.below(256) : (int) (index / 4 % 256);
      if (length > 0) {
        fill(apart ? choices.below(3) : (int) (index % 4), turn, choices, input, start, length);
      }
      start += length;
    }
    inputs.confine(choices, input);
  }

  private void fill(int kind, int turn, Choices choices, long[] input, int start, int length) {
    ValueGenerator patterns = inputs.patterns(start);
    double size =
        turn < 3 * SIZES.length ? SIZES[turn % SIZES.length] : choices.between(-100, 100) / 100.0;
    long one =
        turn < SPECIALS ? patterns.special(turn) : patterns.ofSize(size, choices.flip(), choices);
    int variant = turn / 3;
    for (int i = start; i < start + length; i++) {
      input[i] =
          switch (kind) {
            case 0 -> one;
            case 1 ->
                patterns.ofSize(size, turn % 3 == 0 || (turn % 3 == 1 && choices.flip()), choices);
            default ->
                variant % 2 == 0
                    ? patterns.drawModerate(choices)
                    : patterns.special(variant / 2 % 4);
          };
    }
    if (kind == 2) {
      int place = turn % 3 == 0 ? length - 1 : turn % 3 == 1 ? 0 : anyPlace(choices, start, length);
      input[start + place] =
          variant < 3 || variant % 3 == 2
              ? patterns.ofSize(SIZES[1], variant == 2 || (variant > 2 && choices.flip()), choices)
              : variant < 6 ? patterns.special(2 * variant - 2) : patterns.draw(choices);
    }
  }

  private int anyPlace(Choices choices, int start, int length) {
    int[] suspects = IntStream.of(ignored).filter(i -> i >= start && i < start + length).toArray();
    return suspects.length > 0 && choices.flip()
        ? suspects[choices.below(suspects.length)] - start
        : choices.below(length);
  }
}
