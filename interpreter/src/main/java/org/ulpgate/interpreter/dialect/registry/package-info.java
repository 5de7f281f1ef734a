/** All dialects together: finding an op's definition, and reading verified modules. */
@NullMarked
package org.ulpgate.interpreter.dialect.registry;

import org.jspecify.annotations.NullMarked;
