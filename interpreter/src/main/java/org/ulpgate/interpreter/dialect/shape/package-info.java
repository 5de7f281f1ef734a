/** The shape and tensor ops that lowerings of dynamic broadcasts emit. */
@NullMarked
package org.ulpgate.interpreter.dialect.shape;

import org.jspecify.annotations.NullMarked;
