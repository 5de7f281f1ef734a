package org.ulpgate.conformance.tool.gate.compare;

import org.ulpgate.conformance.spec.Grade;

/** One input, as the recorded program and the new one fare on it. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and the input never changed.
record Graded(long[] input, Grade before, Grade after) {}
