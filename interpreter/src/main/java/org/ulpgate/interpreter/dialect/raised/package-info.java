/** The ops that only raised programs have. */
@NullMarked
package org.ulpgate.interpreter.dialect.raised;

import org.jspecify.annotations.NullMarked;
