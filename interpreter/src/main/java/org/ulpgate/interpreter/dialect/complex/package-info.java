/** The complex dialect. */
@NullMarked
package org.ulpgate.interpreter.dialect.complex;

import org.jspecify.annotations.NullMarked;
