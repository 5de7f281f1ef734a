/** Tensors in NumPy's .npy files. */
@NullMarked
package org.ulpgate.interpreter.npy;

import org.jspecify.annotations.NullMarked;
