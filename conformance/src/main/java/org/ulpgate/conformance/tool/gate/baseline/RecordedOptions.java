package org.ulpgate.conformance.tool.gate.baseline;

import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Set;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.numerics.measure.Defect;

/**
 * The options that figures were measured under. The machine and the range are not among them, since
 * those are part of a check's name.
 *
 * @param budget in ulps; absent where equal bits are due
 * @param isBudgetStated whether the gate file gives it; the default depends on source and release
 * @param depth a depth's name or a number of samples, as the gate file asked
 */
public record RecordedOptions(
    OptionalDouble budget,
    boolean isBudgetStated,
    double floor,
    Set<Defect> allowed,
    Set<Property> required,
    String depth,
    long seed) {

  static RecordedOptions of(CheckOptions options, Figures figures) {
    return new RecordedOptions(
        figures.budgetUlp(),
        options.budget().maxUlp().isPresent() || options.budget().equalBits(),
        figures.absFloor(),
        options.budget().allowed(),
        options.required(),
        depth(options),
        options.seed());
  }

  static String depth(CheckOptions options) {
    return options.samples().isPresent()
        ? options.samples().getAsLong() + " samples"
        : options.depth().name().toLowerCase(Locale.ROOT);
  }
}
