/** Reads a gate file into the checks that it asks for. */
@NullMarked
package org.ulpgate.conformance.tool.gate.config;

import org.jspecify.annotations.NullMarked;
