/** Lowerings: rewrites of one op into simpler ones, each written as its formula. */
@NullMarked
package org.ulpgate.interpreter.lowering;

import org.jspecify.annotations.NullMarked;
