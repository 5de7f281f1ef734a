package org.ulpgate.conformance.spec;

import org.ulpgate.conformance.check.Budget;
import org.ulpgate.numerics.measure.Defect;

/**
 * The defect that an input counts under.
 *
 * @param inReal whether the real part of a complex result has it
 * @param inImaginary whether the imaginary part has it
 * @param shared whether the source's own run has it too, which excuses it
 */
public record Flaw(Defect defect, boolean inReal, boolean inImaginary, boolean shared) {
  public boolean fails(Budget budget) {
    return !shared && !budget.allowed().contains(defect);
  }
}
