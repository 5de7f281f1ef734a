/** Reads MLIR's declarative rewrite patterns from TableGen, and applies them as lowerings. */
@NullMarked
package org.ulpgate.interpreter.lowering.tablegen;

import org.jspecify.annotations.NullMarked;
