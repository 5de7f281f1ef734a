/**
 * A kernel of one float, run on a whole piece of its inputs at once, with every rounding bounded.
 */
@NullMarked
package org.ulpgate.interpreter.bound;

import org.jspecify.annotations.NullMarked;
