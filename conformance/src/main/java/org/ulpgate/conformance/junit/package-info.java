/** Assertions and dynamic tests for JUnit 5. They need JUnit on the class path. */
@NullMarked
package org.ulpgate.conformance.junit;

import org.jspecify.annotations.NullMarked;
