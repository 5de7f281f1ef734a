/** The arith dialect, and the syntax, flags and type rule that math and complex share with it. */
@NullMarked
package org.ulpgate.interpreter.dialect.arith;

import org.jspecify.annotations.NullMarked;
