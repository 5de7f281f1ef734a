/** The passes that can be asked for by name. */
@NullMarked
package org.ulpgate.interpreter.lowering.pass;

import org.jspecify.annotations.NullMarked;
