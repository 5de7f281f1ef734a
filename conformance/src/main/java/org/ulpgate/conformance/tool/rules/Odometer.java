package org.ulpgate.conformance.tool.rules;

import java.util.ArrayList;
import java.util.List;

/** Takes a procedure through all its choices, one run for each sequence of them. */
final class Odometer {
  private final List<Integer> picked = new ArrayList<>();
  private final List<Integer> sizes = new ArrayList<>();
  private int position;

  <T> T pick(List<T> options) {
    if (position == picked.size()) {
      picked.add(0);
      sizes.add(options.size());
    }
    return options.get(picked.get(position++));
  }

  /** Prepares the next run, unless that was the last. */
  boolean advance() {
    position = 0;
    for (int last = picked.size() - 1; last >= 0; last--) {
      if (picked.get(last) + 1 < sizes.get(last)) {
        picked.set(last, picked.get(last) + 1);
        return true;
      }
      picked.remove(last);
      sizes.remove(last);
    }
    return false;
  }
}
