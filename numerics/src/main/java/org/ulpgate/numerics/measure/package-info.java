/** How wrong a result is: error, distance and defects. */
@NullMarked
package org.ulpgate.numerics.measure;

import org.jspecify.annotations.NullMarked;
