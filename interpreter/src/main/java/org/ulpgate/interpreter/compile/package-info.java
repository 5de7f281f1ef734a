/** Compiles kernels to SIMD loops. No other package sees ASM or the Vector API. */
@NullMarked
package org.ulpgate.interpreter.compile;

import org.jspecify.annotations.NullMarked;
