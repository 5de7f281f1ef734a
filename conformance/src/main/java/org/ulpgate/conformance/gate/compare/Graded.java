package org.ulpgate.conformance.gate.compare;

import org.ulpgate.conformance.score.Grade;

/** One input, as the recorded program and the new one fare on it. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and the input never changed.
record Graded(long[] input, Grade before, Grade after) {}
