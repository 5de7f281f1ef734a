/** Raises loops, memory and the low-level dialects to straight-line programs of plain ops. */
@NullMarked
package org.ulpgate.interpreter.stage;

import org.jspecify.annotations.NullMarked;
