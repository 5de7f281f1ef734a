/** The CHLO ops, each evaluated as itself and never through a lowering. */
@NullMarked
package org.ulpgate.interpreter.dialect.chlo;

import org.jspecify.annotations.NullMarked;
