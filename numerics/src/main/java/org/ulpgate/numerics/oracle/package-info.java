/** Real and complex functions with rigorous error bounds, at any level of precision. */
@NullMarked
package org.ulpgate.numerics.oracle;

import org.jspecify.annotations.NullMarked;
