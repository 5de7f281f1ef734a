package org.ulpgate.conformance.strategy.generate;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;

/** Draws whole inputs of several values, such as the parts of complex numbers, within ranges. */
public final class Inputs {
  private static final int FEW = 4;

  private final List<Range> ranges;

  /** Whether each range is its whole type, as it is unless the user narrows it. */
  private final boolean isUnconfined;

  private final ValueGenerator[] patterns;
  private final int[] jitterBits;
  private final long[] jitterMasks;

  public Inputs(List<Range> ranges) {
    this.ranges = ranges;
    this.isUnconfined = ranges.stream().allMatch(Inputs::isWhole);
    Map<ScalarType, ValueGenerator> byType = new HashMap<>();
    this.patterns =
        ranges.stream()
            .map(range -> byType.computeIfAbsent(range.type(), ValueGenerator::new))
            .toArray(ValueGenerator[]::new);
    this.jitterBits =
        ranges.stream()
            .map(Range::type)
            .mapToInt(type -> type.isFloat() ? type.format().fractionBits() : type.width() / 2)
            .toArray();
    this.jitterMasks = Arrays.stream(jitterBits).mapToLong(bits -> (1L << bits) - 1).toArray();
  }

  private static boolean isWhole(Range range) {
    Range all = Range.all(range.type());
    return range.low() <= all.low() && all.high() <= range.high();
  }

  public int size() {
    return patterns.length;
  }

  public ValueGenerator patterns(int position) {
    return patterns[position];
  }

  public Range range(int position) {
    return ranges.get(position);
  }

  /** Values interact most when they are alike, so some are drawn from an earlier one. */
  public void draw(Choices choices, long[] input) {
    if (input.length > FEW && choices.below(4) > 0) {
      // Among many values some NaN or infinity is nearly certain, and would drown the rest.
      Arrays.setAll(input, i -> patterns[i].drawModerate(choices));
      confine(choices, input);
      return;
    }
    int tied = input.length < 2 ? 0 : choices.below(4);
    for (int i = 0; i < input.length; i++) {
      int other = i > 0 && choices.below(4) >= 4 - tied ? choices.below(i) : -1;
      if (other < 0 || patterns[other].type() != patterns[i].type()) {
        input[i] = patterns[i].draw(choices);
      } else if (patterns[i].type().isFloat()) {
        input[i] = patterns[i].relatedTo(patterns[i].type().format().decode(input[other]), choices);
      } else {
        input[i] = patterns[i].near(input[other], choices);
      }
    }
    confine(choices, input);
  }

  /** Moves some of the values, each at its own scale or all at one. */
  public void drawNear(long[] center, Choices choices, long[] input) {
    int kind = choices.below(4);
    int chosen = choices.below(input.length);
    for (int i = 0; i < input.length; i++) {
      boolean moves = i == chosen || kind >= 2 || (kind == 1 && choices.flip());
      input[i] = moves ? patterns[i].near(center[i], choices) : center[i];
    }
    if (input.length > 1 && choices.below(16) == 0) {
      input[chosen] = patterns[chosen].draw(choices);
    }
    confine(choices, input);
  }

  /** One value with some of its low bits drawn anew, from one choice and without a branch. */
  public long jitter(int position, long bits, Choices choices) {
    long random = choices.upTo(-1);
    long changed =
        bits
            ^ ((random >>> 8)
                & (jitterMasks[position] >>> (((random & 255) * jitterBits[position]) >> 8)));
    return isUnconfined || ranges.get(position).contains(changed) ? changed : bits;
  }

  /** Redraws each value that lies outside its range, evenly in steps or evenly in value. */
  public void confine(Choices choices, long[] input) {
    for (int i = 0; !isUnconfined && i < input.length; i++) {
      Range range = ranges.get(i);
      if (range.contains(input[i])) {
        continue;
      }
      input[i] = range.type().fromOrdinal(range.low() + choices.upTo(range.high() - range.low()));
      if (range.type().isFloat() && choices.flip()) {
        double share = choices.upTo(1L << 53) * 0x1p-53;
        long even =
            range
                .type()
                .format()
                .encode(range.lowValue() * (1 - share) + range.highValue() * share);
        input[i] = range.contains(even) ? even : input[i];
      }
    }
  }
}
