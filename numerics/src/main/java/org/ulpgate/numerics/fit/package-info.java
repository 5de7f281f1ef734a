/** Minimax polynomials and rationals, with coefficients rounded and tuned for a float format. */
@NullMarked
package org.ulpgate.numerics.fit;

import org.jspecify.annotations.NullMarked;
