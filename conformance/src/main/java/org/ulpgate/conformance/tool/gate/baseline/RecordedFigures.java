package org.ulpgate.conformance.tool.gate.baseline;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Figures.Breaks;
import org.ulpgate.conformance.result.Figures.Cases;
import org.ulpgate.conformance.result.Figures.Defects;
import org.ulpgate.conformance.result.Figures.Region;
import org.ulpgate.conformance.result.Figures.Standing;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.tool.report.BoundText;
import org.ulpgate.conformance.tool.report.Wording;

/**
 * The figures that a baseline keeps of a check.
 *
 * @param inputs how many were tried; 0 for a proof
 * @param provedUlp a bound on the error of every input, as reports round it
 * @param errors by label: the largest, and that of each region, so that a known flaw in one corner
 *     hides no growth elsewhere
 * @param counts by label: the defects and breaks that fail a check, and the undecided inputs
 */
public record RecordedFigures(
    RecordedOptions terms,
    Coverage coverage,
    long inputs,
    long leftOut,
    OptionalDouble provedUlp,
    Map<String, Mark> errors,
    Map<String, Mark> counts) {
  static final String MAX_ERROR = "max error";
  static final String PROVED_BOUND = "proved bound";
  public static final String SCALED_ERROR = "scaled error";
  public static final String ABSOLUTE_ERROR = "absolute error";
  static final String NORMWISE_ERROR = "normwise error";
  static final String OVER_BUDGET = "error over budget";
  static final String REGION = "error for ";
  static final String DEFECT = "defect ";
  static final String BREAKS = "breaks of ";
  static final String UNDECIDED = "undecided inputs";

  /** Keeps nothing that differs from run to run. */
  public static RecordedFigures of(Figures figures, CheckOptions options) {
    Map<String, Mark> errors = new LinkedHashMap<>();
    figures.worst().ifPresent(worst -> errors.put(MAX_ERROR, error(worst)));
    figures.overBudget().ifPresent(over -> errors.put(OVER_BUDGET, error(over)));
    figures
        .worstNormwise()
        .ifPresent(
            worst ->
                errors.put(NORMWISE_ERROR, Mark.ofError(worst.normwiseUlp().orElse(0), worst)));
    figures
        .onTensors()
        .filter(found -> figures.worst().isPresent())
        .ifPresent(
            found -> {
              errors.put(SCALED_ERROR, new Mark(Wording.digits(found.scaled()), ""));
              errors.put(ABSOLUTE_ERROR, new Mark(Wording.digits(found.absolute()), ""));
            });
    for (Region region : figures.regions()) {
      errors.put(REGION + region.inputs(), error(region.worst()));
    }
    boolean proved = figures.coverage() == Coverage.PROVED;
    return new RecordedFigures(
        RecordedOptions.of(options, figures),
        figures.coverage(),
        proved ? 0 : figures.inputs(),
        proved ? 0 : figures.leftOut(),
        figures.provedUlp().stream()
            .map(ulps -> Double.parseDouble(BoundText.ulps(ulps)))
            .findFirst(),
        errors,
        counts(figures));
  }

  private static Mark error(Witness witness) {
    return Mark.ofError(witness.ulp().orElse(0), witness);
  }

  private static Map<String, Mark> counts(Figures figures) {
    Map<String, Mark> counts = new LinkedHashMap<>();
    for (Defects defects : figures.defects()) {
      if (defects.standing() == Standing.FAILS) {
        String label = DEFECT + defects.kind().label();
        count(counts, label, Optional.of(defects.cases()));
        count(counts, label + " in the real part", defects.inRealPart());
        count(counts, label + " in the imaginary part", defects.inImaginaryPart());
      }
    }
    for (Breaks breaks : figures.breaks()) {
      if (breaks.required()) {
        count(counts, BREAKS + breaks.property().label(), breaks.cases());
      }
    }
    count(counts, UNDECIDED, figures.undecided());
    return counts;
  }

  private static void count(Map<String, Mark> counts, String label, Optional<Cases> cases) {
    cases.ifPresent(found -> counts.put(label, Mark.of(found)));
  }

  static boolean isError(String label) {
    return List.of(MAX_ERROR, NORMWISE_ERROR, OVER_BUDGET, SCALED_ERROR, ABSOLUTE_ERROR)
            .contains(label)
        || label.startsWith(REGION);
  }

  static boolean isCount(String label) {
    return label.startsWith(DEFECT) || label.startsWith(BREAKS) || label.equals(UNDECIDED);
  }

  /** Every input that stands here, once. */
  public List<List<String>> recordedInputs() {
    return Stream.concat(counts.values().stream(), errors.values().stream())
        .map(Mark::patterns)
        .filter(patterns -> !patterns.isEmpty())
        .distinct()
        .toList();
  }
}
