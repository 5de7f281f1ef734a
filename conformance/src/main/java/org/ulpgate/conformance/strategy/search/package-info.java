/** Hunts for the worst input where the inputs cannot be enumerated. */
@NullMarked
package org.ulpgate.conformance.strategy.search;

import org.jspecify.annotations.NullMarked;
