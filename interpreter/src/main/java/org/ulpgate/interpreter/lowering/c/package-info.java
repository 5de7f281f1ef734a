/** Prints lowerings as C. */
@NullMarked
package org.ulpgate.interpreter.lowering.c;

import org.jspecify.annotations.NullMarked;
