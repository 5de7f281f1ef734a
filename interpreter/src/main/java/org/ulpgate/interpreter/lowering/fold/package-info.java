/** The folds and canonicalisations of arith, as rules that both rewrite IR and can be checked. */
@NullMarked
package org.ulpgate.interpreter.lowering.fold;

import org.jspecify.annotations.NullMarked;
