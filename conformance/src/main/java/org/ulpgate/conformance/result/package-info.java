/** The result record that every output is made from. */
@NullMarked
package org.ulpgate.conformance.result;

import org.jspecify.annotations.NullMarked;
