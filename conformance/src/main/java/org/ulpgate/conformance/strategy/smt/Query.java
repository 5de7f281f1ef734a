package org.ulpgate.conformance.strategy.smt;

/**
 * A question in SMT-LIB. Input {@code i} of the kernel that it is about is named {@code x<i>}.
 *
 * @param bitVectors whether it is about bit vectors rather than unbounded integers
 */
record Query(String text, int inputCount, boolean bitVectors) {
  static String inputName(int position) {
    return "x" + position;
  }
}
