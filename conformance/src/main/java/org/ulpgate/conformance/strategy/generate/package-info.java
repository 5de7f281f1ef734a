/** Generators of bit patterns, shared by the search and the jqwik arbitraries. */
@NullMarked
package org.ulpgate.conformance.strategy.generate;

import org.jspecify.annotations.NullMarked;
