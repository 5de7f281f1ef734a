/** Runs compiled code in other processes, by the protocol of docs/back-ends.md. */
@NullMarked
package org.ulpgate.conformance.backend;

import org.jspecify.annotations.NullMarked;
