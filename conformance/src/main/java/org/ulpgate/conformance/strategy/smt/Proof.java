package org.ulpgate.conformance.strategy.smt;

/** How an attempt to prove a claim came out. */
public sealed interface Proof {
  /** The claim holds for every input. */
  record Proved() implements Proof {}

  /** The claim fails on an input, as the plain evaluator has confirmed. */
  @SuppressWarnings("ArrayRecordComponent") // Kernels take their inputs as an array.
  record Counterexample(long[] input) implements Proof {}

  /** Nothing was shown; the reason is for the user. */
  record Unknown(String reason) implements Proof {}
}
