/** Taylor models: polynomials that enclose a value over a whole interval of inputs. */
@NullMarked
package org.ulpgate.numerics.taylor;

import org.jspecify.annotations.NullMarked;
