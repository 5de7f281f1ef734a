/** Runs MLIR files that check themselves. */
@NullMarked
package org.ulpgate.conformance.suite;

import org.jspecify.annotations.NullMarked;
