/** The report as one self-contained page with charts. */
@NullMarked
package org.ulpgate.conformance.tool.report.html;

import org.jspecify.annotations.NullMarked;
