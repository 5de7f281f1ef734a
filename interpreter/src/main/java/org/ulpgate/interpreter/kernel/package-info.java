/** The scalar primitives, and straight-line programs over them. */
@NullMarked
package org.ulpgate.interpreter.kernel;

import org.jspecify.annotations.NullMarked;
