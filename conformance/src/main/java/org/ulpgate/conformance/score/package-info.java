/** Holds results against the exact reading and keeps the score, one input or one tile at a time. */
@NullMarked
package org.ulpgate.conformance.score;

import org.jspecify.annotations.NullMarked;
