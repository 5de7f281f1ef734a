/** What defines an op: its names, syntax, type rule and meaning. */
@NullMarked
package org.ulpgate.interpreter.dialect;

import org.jspecify.annotations.NullMarked;
