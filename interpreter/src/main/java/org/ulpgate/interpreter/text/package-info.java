/** The parser and printer of MLIR text, in its pretty and generic forms. */
@NullMarked
package org.ulpgate.interpreter.text;

import org.jspecify.annotations.NullMarked;
