/** Scores every input of a domain of up to 32 bits. */
@NullMarked
package org.ulpgate.conformance.sweep;

import org.jspecify.annotations.NullMarked;
