/** The figures that a gate has accepted, as a file, and how new figures compare with them. */
@NullMarked
package org.ulpgate.conformance.tool.gate.baseline;

import org.jspecify.annotations.NullMarked;
