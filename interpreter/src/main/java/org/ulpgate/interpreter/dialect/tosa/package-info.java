/** TOSA's constants and fixed-point scaling. */
@NullMarked
package org.ulpgate.interpreter.dialect.tosa;

import org.jspecify.annotations.NullMarked;
