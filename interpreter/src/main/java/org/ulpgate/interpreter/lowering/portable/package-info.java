/** Lowerings into exactly specified ops, whose bounds hold on any IEEE 754 machine. */
@NullMarked
package org.ulpgate.interpreter.lowering.portable;

import org.jspecify.annotations.NullMarked;
