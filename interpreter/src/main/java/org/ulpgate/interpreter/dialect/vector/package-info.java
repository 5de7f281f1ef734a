/** The ops that make a whole vector or tensor of one value, poison included. */
@NullMarked
package org.ulpgate.interpreter.dialect.vector;

import org.jspecify.annotations.NullMarked;
