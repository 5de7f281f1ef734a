/** A fit written out, as a lowering or as a table. */
@NullMarked
package org.ulpgate.conformance.tool.fit;

import org.jspecify.annotations.NullMarked;
