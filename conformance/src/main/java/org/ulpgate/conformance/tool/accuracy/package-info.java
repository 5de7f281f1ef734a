/** What the accurate lowerings promise, and the table that sets them beside the others. */
@NullMarked
package org.ulpgate.conformance.tool.accuracy;

import org.jspecify.annotations.NullMarked;
