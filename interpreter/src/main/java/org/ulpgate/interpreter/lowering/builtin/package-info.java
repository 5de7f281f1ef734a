/** The built-in sets of lowerings, by name. */
@NullMarked
package org.ulpgate.interpreter.lowering.builtin;

import org.jspecify.annotations.NullMarked;
