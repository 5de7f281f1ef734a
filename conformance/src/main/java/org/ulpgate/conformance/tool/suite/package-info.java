/** Runs MLIR files that check themselves. */
@NullMarked
package org.ulpgate.conformance.tool.suite;

import org.jspecify.annotations.NullMarked;
