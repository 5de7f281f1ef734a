/** The entry point for Java programs: start at {@link org.ulpgate.conformance.api.Ulpgate}. */
@NullMarked
package org.ulpgate.conformance.api;

import org.jspecify.annotations.NullMarked;
