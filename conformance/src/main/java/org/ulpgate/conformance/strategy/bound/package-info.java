/** Proves a bound on the error of a function of one float, and that it has no defect. */
@NullMarked
package org.ulpgate.conformance.strategy.bound;

import org.jspecify.annotations.NullMarked;
