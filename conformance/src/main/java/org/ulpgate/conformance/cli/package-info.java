/** The command line. */
@NullMarked
package org.ulpgate.conformance.cli;

import org.jspecify.annotations.NullMarked;
