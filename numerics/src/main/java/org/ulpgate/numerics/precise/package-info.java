/** Levels of precision, directed rounding, and enclosures of real numbers. */
@NullMarked
package org.ulpgate.numerics.precise;

import org.jspecify.annotations.NullMarked;
