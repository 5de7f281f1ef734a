/** What lowerings are built from: range reductions, scalings, fits and two-term arithmetic. */
@NullMarked
package org.ulpgate.interpreter.lowering.parts;

import org.jspecify.annotations.NullMarked;
