package org.ulpgate.conformance.strategy;

import java.util.List;
import org.ulpgate.interpreter.kernel.Kernel;

/**
 * Ties the steps of a lowering to its ops, for reports.
 *
 * @param kernel gives the lowering's results, and then a value for each line
 */
public record Lines(Kernel kernel, List<Line> lines) {
  /** One result of an op, in the order of the program. */
  public record Line(String name, boolean isSelect) {}

  /** For a kernel that comes from no program. */
  public static Lines none(Kernel kernel) {
    return new Lines(kernel, List.of());
  }

  /** How many outputs are the lowering's results. */
  public int results() {
    return kernel.outputs().size() - lines.size();
  }
}
