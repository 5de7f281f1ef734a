/** What a gate tells a terminal, a pull request and GitHub. */
@NullMarked
package org.ulpgate.conformance.tool.gate.report;

import org.jspecify.annotations.NullMarked;
