/** Expansions at zero and at infinity, in which leading terms cancel exactly. */
@NullMarked
package org.ulpgate.numerics.asymptotic;

import org.jspecify.annotations.NullMarked;
