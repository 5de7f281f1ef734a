/** A fit written out, as a lowering or as a table. */
@NullMarked
package org.ulpgate.conformance.fit;

import org.jspecify.annotations.NullMarked;
