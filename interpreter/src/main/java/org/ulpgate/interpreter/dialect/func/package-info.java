/** Calls and returns. */
@NullMarked
package org.ulpgate.interpreter.dialect.func;

import org.jspecify.annotations.NullMarked;
