/** The StableHLO ops, which also answer to their MHLO names. */
@NullMarked
package org.ulpgate.interpreter.dialect.stablehlo;

import org.jspecify.annotations.NullMarked;
