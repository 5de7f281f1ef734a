/** The exact reading of a kernel: at a point, over a block, and as quick estimates. */
@NullMarked
package org.ulpgate.interpreter.exact;

import org.jspecify.annotations.NullMarked;
