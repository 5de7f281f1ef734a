/** Runs the check of a pair: picks the strategy, and replays what it finds. */
@NullMarked
package org.ulpgate.conformance.tool.run;

import org.jspecify.annotations.NullMarked;
