/** Arbitraries for property tests of numerics. They need jqwik on the class path. */
@NullMarked
package org.ulpgate.conformance.jqwik;

import org.jspecify.annotations.NullMarked;
