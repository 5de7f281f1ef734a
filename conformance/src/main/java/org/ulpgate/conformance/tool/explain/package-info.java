/** Follows one input through a lowered program, and measures which line loses the bits. */
@NullMarked
package org.ulpgate.conformance.tool.explain;

import org.jspecify.annotations.NullMarked;
