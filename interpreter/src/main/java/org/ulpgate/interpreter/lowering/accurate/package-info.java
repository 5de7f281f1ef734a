/** Lowerings with small, measured error bounds and no defects. */
@NullMarked
package org.ulpgate.interpreter.lowering.accurate;

import org.jspecify.annotations.NullMarked;
