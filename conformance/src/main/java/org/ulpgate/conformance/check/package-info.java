/** Checks a lowered program against its source. */
@NullMarked
package org.ulpgate.conformance.check;

import org.jspecify.annotations.NullMarked;
