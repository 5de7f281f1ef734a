/** Files that a run writes. */
@NullMarked
package org.ulpgate.conformance.tool.output;

import org.jspecify.annotations.NullMarked;
