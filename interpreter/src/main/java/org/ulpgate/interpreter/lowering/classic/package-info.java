/** The lowerings of TensorFlow's early CHLO legalisation, flaws included. */
@NullMarked
package org.ulpgate.interpreter.lowering.classic;

import org.jspecify.annotations.NullMarked;
