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
  static final int COUNT = Defect.values().length * 8;

  private static final Flaw[] ALL = new Flaw[COUNT];

  static {
    for (int i = 0; i < COUNT; i++) {
      ALL[i] = new Flaw(Defect.values()[i / 8], (i & 4) != 0, (i & 2) != 0, (i & 1) != 0);
    }
  }

  /** Allocates nothing, since a broken lowering has billions of flaws. */
  public static Flaw of(Defect defect, boolean inReal, boolean inImaginary, boolean shared) {
    return ALL[index(defect, inReal, inImaginary, shared)];
  }

  static Flaw at(int index) {
    return ALL[index];
  }

  int index() {
    return index(defect, inReal, inImaginary, shared);
  }

  private static int index(Defect defect, boolean inReal, boolean inImaginary, boolean shared) {
    return defect.ordinal() * 8 + (inReal ? 4 : 0) + (inImaginary ? 2 : 0) + (shared ? 1 : 0);
  }

  public boolean fails(Budget budget) {
    return !shared && !budget.allowed().contains(defect);
  }
}
