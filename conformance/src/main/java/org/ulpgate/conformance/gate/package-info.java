/** Runs the checks of a gate file and holds them to its baseline. */
@NullMarked
package org.ulpgate.conformance.gate;

import org.jspecify.annotations.NullMarked;
