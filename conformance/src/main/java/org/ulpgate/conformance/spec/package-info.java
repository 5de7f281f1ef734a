/** The definition of a check: the problem, the grade of one input, the evidence and the verdict. */
@NullMarked
package org.ulpgate.conformance.spec;

import org.jspecify.annotations.NullMarked;
