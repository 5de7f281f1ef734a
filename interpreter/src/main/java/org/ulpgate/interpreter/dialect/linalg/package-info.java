/** The matrix products of linalg and vector, on values. */
@NullMarked
package org.ulpgate.interpreter.dialect.linalg;

import org.jspecify.annotations.NullMarked;
