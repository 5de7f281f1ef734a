/** Quick estimates of the exact reading, with error bounds. They only spare the oracle its work. */
@NullMarked
package org.ulpgate.interpreter.estimate;

import org.jspecify.annotations.NullMarked;
