/** Works out which inputs need not be brought to the grader. No result depends on it. */
@NullMarked
package org.ulpgate.conformance.accel;

import org.jspecify.annotations.NullMarked;
