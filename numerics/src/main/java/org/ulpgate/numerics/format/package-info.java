/** Binary floating-point formats as data, with rounding and ordinals. */
@NullMarked
package org.ulpgate.numerics.format;

import org.jspecify.annotations.NullMarked;
