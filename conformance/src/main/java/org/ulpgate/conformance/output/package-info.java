/** Files that a command writes: refused early, and replaced in one step. */
@NullMarked
package org.ulpgate.conformance.output;

import org.jspecify.annotations.NullMarked;
