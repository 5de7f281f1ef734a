/** Tells whether a program got worse, by running it and the recorded one on the same inputs. */
@NullMarked
package org.ulpgate.conformance.tool.gate.compare;

import org.jspecify.annotations.NullMarked;
