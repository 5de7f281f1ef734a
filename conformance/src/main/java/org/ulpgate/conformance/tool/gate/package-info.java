/** Runs the checks of a gate file and holds them to its baseline. */
@NullMarked
package org.ulpgate.conformance.tool.gate;

import org.jspecify.annotations.NullMarked;
