package org.ulpgate.conformance.tool.explain;

import org.jspecify.annotations.Nullable;

/**
 * The sentence that ends an explanation.
 *
 * @param line the line that it blames, if any
 * @param number that of the line, or of the constant that it uses if that is at fault; else 0
 */
record Blame(@Nullable Line line, int number, String sentence) {
  Blame(@Nullable Line line, String sentence) {
    this(line, line == null ? 0 : line.number(), sentence);
  }

  static Blame nobody(String reason) {
    return new Blame(null, "No line is to blame: " + reason + ".");
  }
}
