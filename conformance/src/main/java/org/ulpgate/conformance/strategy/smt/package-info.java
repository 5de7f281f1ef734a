/** Proves claims about integer kernels for every input, with the Z3 solver. */
@NullMarked
package org.ulpgate.conformance.strategy.smt;

import org.jspecify.annotations.NullMarked;
