/** Results as text and JSON. */
@NullMarked
package org.ulpgate.conformance.report;

import org.jspecify.annotations.NullMarked;
