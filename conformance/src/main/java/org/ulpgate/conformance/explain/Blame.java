package org.ulpgate.conformance.explain;

import org.jspecify.annotations.Nullable;

/**
 * The sentence that ends an explanation.
 *
 * @param line the line that it blames, if any
 */
record Blame(@Nullable Line line, String sentence) {
  static Blame nobody(String reason) {
    return new Blame(null, "No line is to blame: " + reason + ".");
  }
}
