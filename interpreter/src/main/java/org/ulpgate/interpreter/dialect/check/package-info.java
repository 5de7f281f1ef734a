/** StableHLO's check dialect, as ops and as custom calls. */
@NullMarked
package org.ulpgate.interpreter.dialect.check;

import org.jspecify.annotations.NullMarked;
