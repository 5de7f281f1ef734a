/** The exact reading of a kernel: at a point, and over a block. */
@NullMarked
package org.ulpgate.interpreter.exact;

import org.jspecify.annotations.NullMarked;
