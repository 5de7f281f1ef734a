/** The report as one self-contained page with charts. */
@NullMarked
package org.ulpgate.conformance.html;

import org.jspecify.annotations.NullMarked;
