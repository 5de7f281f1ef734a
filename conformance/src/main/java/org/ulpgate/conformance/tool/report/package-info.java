/** Results as text and JSON. */
@NullMarked
package org.ulpgate.conformance.tool.report;

import org.jspecify.annotations.NullMarked;
