/** What a check demands, and which inputs it tries. */
@NullMarked
package org.ulpgate.conformance.check;

import org.jspecify.annotations.NullMarked;
