/** The math dialect. */
@NullMarked
package org.ulpgate.interpreter.dialect.math;

import org.jspecify.annotations.NullMarked;
