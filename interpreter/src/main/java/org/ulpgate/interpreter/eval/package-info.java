/** Runs programs on tensors, and finds the scalar function of an elementwise one. */
@NullMarked
package org.ulpgate.interpreter.eval;

import org.jspecify.annotations.NullMarked;
