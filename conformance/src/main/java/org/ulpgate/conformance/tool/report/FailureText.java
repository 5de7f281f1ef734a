package org.ulpgate.conformance.tool.report;

import java.util.stream.Stream;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Figures.Defects;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.numerics.format.Decimals;

/** Says in a few words why an input fails. */
public final class FailureText {
  private FailureText() {}

  /** One line on why a result fails, and at which input. */
  public static String of(Result result) {
    String title = result.title() + (result.output() == null ? "" : ", result " + result.output());
    Figures figures = result.figures();
    if (figures == null) {
      return title + " fails: " + result.message();
    }
    Witness witness = figures.firstFailure().orElseThrow();
    String got =
        witness.got().isEmpty()
            ? ""
            : "got "
                + WitnessText.decimals(witness.ofElement(witness.got()))
                + WitnessText.index(witness)
                + ", ";
    return title + " fails at " + WitnessText.input(witness) + ": " + got + whyItFails(figures);
  }

  private static String whyItFails(Figures figures) {
    if (figures.overBudget().isPresent()) {
      return Wording.ulps(figures.overBudget().get().excessUlp().orElse(0))
          + " ulp off"
          + (figures.worstExcess().isPresent() ? " beyond the source's own error" : "")
          + ", budget "
          + Decimals.shortest(figures.budgetUlp().orElse(0));
    }
    return Stream.concat(
            figures.defects().stream()
                .filter(found -> found.standing() == Figures.Standing.FAILS)
                .map(found -> "a result " + what(found)),
            figures.breaks().stream()
                .filter(found -> found.required() && found.cases().isPresent())
                .map(found -> "a break of " + found.property().label()))
        .findFirst()
        .orElseThrow();
  }

  /** To follow "a result". */
  static String what(Defects defects) {
    return switch (defects.kind()) {
      case UNDEFINED -> "with undefined behaviour";
      case POISON -> "with poison";
      case NAN -> "with NaN for a number, or the reverse";
      case INFINITY -> "with a wrong or missing infinity";
      case ZERO_SIGN -> "with the wrong zero";
      case RANGE -> "outside " + defects.bounds().orElse("the function's range");
      case MISMATCH -> "with other bits than the source's";
      case FAST_MATH ->
          "that a later pass may change, as the lowering adds " + defects.bounds().orElse("nsz");
      case UNSPECIFIED -> "that a spec leaves open";
    };
  }
}
