package org.ulpgate.conformance.tool.vectors;

import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.interpreter.kernel.ScalarType;

/**
 * Draws inputs for a short list. Few floats are of everyday size, yet that is where approximations
 * do most of their work, so half of the draws go there.
 */
final class Spread {
  private static final int LOWEST_EXPONENT = -3;
  private static final int HIGHEST_EXPONENT = 3;

  private Spread() {}

  static void draw(Inputs inputs, Choices choices, long[] input) {
    inputs.draw(choices, input);
    if (choices.flip()) {
      return;
    }
    for (int i = 0; i < input.length; i++) {
      ScalarType type = inputs.range(i).type();
      if (type.isFloat()) {
        double significand = 1 + choices.upTo((1L << 52) - 1) * 0x1p-52;
        double size = Math.scalb(significand, choices.between(LOWEST_EXPONENT, HIGHEST_EXPONENT));
        input[i] = type.format().encode(choices.flip() ? size : -size);
      }
    }
  }
}
