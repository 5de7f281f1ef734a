/** Checks that each rewrite rule refines what it replaces. */
@NullMarked
package org.ulpgate.conformance.tool.rules;

import org.jspecify.annotations.NullMarked;
