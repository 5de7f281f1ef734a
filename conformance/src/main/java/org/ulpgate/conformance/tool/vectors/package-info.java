/**
 * Hard inputs with their correctly rounded answers, for back ends that ulpgate cannot interpret.
 */
@NullMarked
package org.ulpgate.conformance.tool.vectors;

import org.jspecify.annotations.NullMarked;
