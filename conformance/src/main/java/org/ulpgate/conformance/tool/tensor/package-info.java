/** Checks that run on whole tensors, and know that sums have no order. */
@NullMarked
package org.ulpgate.conformance.tool.tensor;

import org.jspecify.annotations.NullMarked;
