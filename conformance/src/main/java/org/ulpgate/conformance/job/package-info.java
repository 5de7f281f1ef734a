/** Turns what a user names into checks to run. */
@NullMarked
package org.ulpgate.conformance.job;

import org.jspecify.annotations.NullMarked;
