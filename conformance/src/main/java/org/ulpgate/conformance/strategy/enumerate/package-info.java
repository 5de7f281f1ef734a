/** Tries every input. */
@NullMarked
package org.ulpgate.conformance.strategy.enumerate;

import org.jspecify.annotations.NullMarked;
