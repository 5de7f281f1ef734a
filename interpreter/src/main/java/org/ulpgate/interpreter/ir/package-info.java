/** Immutable MLIR programs with source locations, and the tensors that they compute with. */
@NullMarked
package org.ulpgate.interpreter.ir;

import org.jspecify.annotations.NullMarked;
