package org.ulpgate.conformance.tool.report;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.ErrorBound;
import org.ulpgate.conformance.result.ErrorBound.Stretch;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Figures.Breaks;
import org.ulpgate.conformance.result.Figures.Cases;
import org.ulpgate.conformance.result.Figures.Defects;
import org.ulpgate.conformance.result.Figures.Region;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.measure.Histogram;

/** Writes a result as a short diagnosis. */
public final class TextReport {
  private static final int LABEL_WIDTH = 11;
  private static final int BRIEF_REGIONS = 3;

  /** Inputs that cancel make some elements loose in any check of a sum. */
  private static final int NOTABLY_LOOSE_PERCENT = 20;

  private final StringBuilder text = new StringBuilder();
  private final boolean verbose;

  private TextReport(boolean verbose) {
    this.verbose = verbose;
  }

  /** With {@code verbose}, the whole histogram and every region too. */
  public static String of(Result result, boolean verbose) {
    TextReport report = new TextReport(verbose);
    report.headline(result);
    report.diagnosis(result);
    for (Result other : result.byOutput()) {
      if (result.output() != null && !result.output().equals(other.output())) {
        report.diagnosis(other.withReplay(null));
      }
    }
    return report.text.toString();
  }

  private void diagnosis(Result result) {
    if (result.output() != null) {
      line("result " + result.output(), result.verdict() + coverage(result.figures()));
    }
    if (result.message() != null) {
      text.append(result.message().indent(2));
    }
    if (!result.unlowered().isEmpty()) {
      line("unlowered", String.join(", ", result.unlowered()));
    }
    MachineModel machine = Objects.requireNonNullElse(result.machine(), MachineModel.IEEE);
    if (result.figures() != null && !machine.primitiveUlps().isEmpty()) {
      line("misses", "where a result stands twice, those are its lowest and highest outcomes");
    }
    if (result.figures() != null) {
      figures(result.figures(), machine.flush());
    }
    if (result.replay() != null) {
      line("replay", result.replay());
    }
  }

  /** What went wrong with a self-checking file; nothing for a pass. */
  public static String ofFile(Result result) {
    return result.verdict() == Verdict.PASS
        ? ""
        : result.name()
            + "   "
            + result.verdict()
            + "\n"
            + String.valueOf(result.message()).indent(2);
  }

  private void headline(Result result) {
    text.append(result.title()).append("   ").append(result.verdict().name());
    text.append(coverage(result.figures())).append('\n');
  }

  private static String coverage(@Nullable Figures figures) {
    if (figures == null) {
      return "";
    }
    String inputs = "   " + Wording.coverage(figures.coverage(), figures.inputs());
    BigInteger size = figures.domain();
    String seed = figures.seed().isPresent() ? ", seed " + figures.seed().getAsLong() : "";
    return switch (figures.coverage()) {
      case EXHAUSTIVE -> inputs;
      case PROVED -> inputs + " for " + all(size);
      case SEARCH -> inputs + seed;
    };
  }

  private void figures(Figures figures, boolean flushes) {
    errors(figures);
    figures.onTensors().ifPresent(found -> onTensors(found, figures));
    figures.defects().forEach(this::defects);
    figures
        .undecided()
        .ifPresent(
            cases ->
                cases(
                    "undecided",
                    Wording.count(cases.count(), "input") + " that the oracle could not grade",
                    cases));
    figures.breaks().forEach(this::breaks);
    figures.whyNotProved().ifPresent(reason -> line("no proof", reason));
    figures.bound().ifPresent(bound -> stretches(bound, figures));
    unreached(figures.unreached());
    if (figures.leftOut() > 0 && figures.coverage() == Coverage.PROVED) {
      line("left out", "the inputs where the source is not defined");
    } else if (figures.leftOut() > 0) {
      line(
          "left out",
          Wording.count(figures.leftOut(), "input")
              + " where the source is not defined"
              + (flushes ? ", or subnormal and so the same as zero" : "")
              + (figures.onTensors().isPresent() ? ", or may give anything" : ""));
    }
    if (figures.worst().isPresent()) {
      rounding(figures.histogram(), figures.inputs() - figures.leftOut());
    }
    regions(figures.regions());
  }

  /** Where a proof is not whole, it says how far it got. */
  private void stretches(ErrorBound bound, Figures figures) {
    List<Stretch> closed =
        bound.stretches().stream().filter(each -> each.obstacle().isEmpty()).toList();
    if (figures.budgetUlp().isEmpty() || closed.isEmpty()) {
      return;
    }
    if (verbose) {
      line(
          "bounds",
          "proved for each range"
              + (bound.beyondSource() ? ", beyond the source's own error" : ""));
      closed.forEach(
          each -> text.append("    " + BoundText.of(each) + " for " + each.inputs() + "\n"));
    } else if (bound.maxUlp().isEmpty()) {
      double largest = closed.stream().mapToDouble(Stretch::ulps).max().orElseThrow();
      line(
          "bounds",
          "at most "
              + BoundText.ulps(largest)
              + " ulp where there is one (--verbose shows the ranges)");
    }
  }

  private void unreached(List<String> arms) {
    List<String> shown = verbose ? arms : arms.subList(0, Math.min(BRIEF_REGIONS, arms.size()));
    if (!arms.isEmpty()) {
      String more =
          shown.size() < arms.size() ? ", and " + (arms.size() - shown.size()) + " more" : "";
      line("unreached", "no input was found for " + String.join(", ", shown) + more);
    }
  }

  private static String all(BigInteger size) {
    return "all " + (size.bitCount() == 1 ? "2^" + size.getLowestSetBit() : size) + " inputs";
  }

  private void errors(Figures figures) {
    String bound =
        figures.coverage() != Coverage.EXHAUSTIVE && figures.inputs() > 1 ? "at least " : "";
    String most = BoundText.atMost(figures);
    String extent = !most.isEmpty() ? " on " + all(figures.domain()) : "";
    String budget =
        figures.budgetUlp().isEmpty()
            ? "equal bits required"
            : "budget " + Decimals.shortest(figures.budgetUlp().getAsDouble());
    String floor = figures.absFloor() > 0 ? ", floor " + Decimals.shortest(figures.absFloor()) : "";
    Optional<Witness> headline =
        figures
            .overBudget()
            .filter(over -> figures.worstExcess().isPresent() && figures.onTensors().isEmpty())
            .or(figures::worstExcess)
            .or(figures::worst);
    headline.ifPresent(
        worst -> {
          String beyond = figures.worstExcess().isPresent() ? " beyond the source's own" : "";
          line(
              "max error",
              bound
                  + Wording.ulps(figures.headline())
                  + most
                  + " ulp"
                  + beyond
                  + extent
                  + ", "
                  + budget
                  + floor);
          witness(worst);
        });
    figures
        .worst()
        .filter(
            worst -> worst.ulp().orElse(0) > figures.headline() && figures.onTensors().isEmpty())
        .ifPresent(
            worst -> {
              line(
                  "in all",
                  bound
                      + Wording.ulps(worst.ulp().orElse(0))
                      + " ulp, with the error that the source has too");
              if (!Arrays.equals(worst.bits(), headline.orElseThrow().bits())) {
                witness(worst);
              }
            });
    figures
        .worstNormwise()
        .ifPresent(
            worst ->
                line(
                    "normwise",
                    bound
                        + Wording.ulps(worst.normwiseUlp().orElse(0))
                        + " ulp at "
                        + WitnessText.input(worst)));
  }

  private void onTensors(Figures.OnTensors found, Figures figures) {
    figures
        .overBudget()
        .filter(over -> !over.equals(figures.worstExcess().orElse(null)))
        .ifPresent(
            over -> {
              line(
                  "shrunk",
                  Wording.ulps(over.excessUlp().orElse(0)) + " ulp beyond the source's own");
              witness(over);
            });
    if (figures.worst().isPresent()) {
      line(
          "scaled",
          Wording.digits(found.scaled())
              + " u times the sum of magnitudes; absolute error "
              + Wording.digits(found.absolute()));
    }
    long percent = found.loose() == 0 ? 0 : 100 * found.loose() / (found.loose() + found.tight());
    if (percent >= NOTABLY_LOOSE_PERCENT) {
      line("loose", percent + "% of the elements tried, which the source could lose all of");
    }
  }

  private void defects(Defects defects) {
    String parts =
        Stream.concat(
                defects.inRealPart().stream()
                    .map(cases -> "real part " + Wording.count(cases.count())),
                defects.inImaginaryPart().stream()
                    .map(cases -> "imaginary part " + Wording.count(cases.count())))
            .collect(joining(", "));
    String standing =
        switch (defects.standing()) {
          case FAILS -> "";
          case ALLOWED -> ", allowed";
          case SHARED -> ", as in the source's own run";
        };
    String count = Wording.count(defects.cases().count(), "result");
    cases(
        defects.kind().label(),
        count
            + " "
            + FailureText.what(defects)
            + (parts.isEmpty() ? "" : " (" + parts + ")")
            + standing,
        defects.cases());
  }

  private void cases(String label, String description, Cases cases) {
    line(label, description);
    witness(cases.example());
  }

  private void breaks(Breaks breaks) {
    breaks
        .cases()
        .ifPresent(
            cases ->
                line(
                    breaks.property() == Property.MONOTONICITY ? "order" : "symmetry",
                    Wording.count(cases.count(), "break")
                        + " of "
                        + breaks.property().label()
                        + (breaks.required() ? ", which is required" : "")
                        + ", first at "
                        + WitnessText.input(cases.example())));
  }

  private void rounding(Histogram histogram, long total) {
    long wrong = histogram.notCorrectlyRounded();
    line(
        "rounding",
        wrong == 0
            ? "correct for every input tried"
            : Wording.count(wrong, "result") + " not correctly rounded");
    for (int bin = 0; verbose && bin < Histogram.BINS; bin++) {
      long count = histogram.count(bin);
      if (count > 0) {
        text.append(
            String.format(
                Locale.ROOT,
                "    %14s steps off %,15d %8.4f%%\n",
                Wording.steps(bin),
                count,
                100.0 * count / total));
      }
    }
  }

  private void regions(List<Region> regions) {
    if (regions.size() < 2) {
      return;
    }
    List<Region> shown =
        verbose
            ? regions
            : regions.stream()
                .sorted(Comparator.comparingDouble(region -> -region.worst().ulp().orElse(0)))
                .limit(BRIEF_REGIONS)
                .toList();
    line(
        "by region",
        shown.size() == regions.size()
            ? "all with an error over 0.5 ulp"
            : "the worst " + shown.size() + " of " + regions.size() + " (--verbose shows all)");
    for (Region region : shown) {
      String ulps = Wording.ulps(region.worst().ulp().orElse(0));
      text.append(" ".repeat(Math.max(4, 12 - ulps.length())))
          .append(ulps)
          .append(" ulp for ")
          .append(region.inputs());
      text.append(verbose ? ", at " + WitnessText.hex(region.worst().input()) : "").append('\n');
    }
  }

  private void witness(Witness witness) {
    text.append("    at ")
        .append(WitnessText.input(witness))
        .append(
            witness.got().isEmpty()
                ? ": no value"
                : ": got "
                    + WitnessText.decimals(witness.ofElement(witness.got()))
                    + WitnessText.index(witness));
    if (!witness.exact().isEmpty()) {
      text.append(", exact ").append(String.join(", ", witness.ofElement(witness.exact())));
    }
    if (!witness.sourceRun().isEmpty()) {
      text.append(", source ").append(WitnessText.decimals(witness.ofElement(witness.sourceRun())));
      witness.sourceUlp().stream()
          .filter(ulps -> witness.place().isEmpty())
          .forEach(ulps -> text.append(" (").append(Wording.ulps(ulps)).append(" ulp)"));
    }
    text.append('\n');
  }

  private void line(String label, String content) {
    text.append("  ")
        .append(label)
        .append(" ".repeat(Math.max(1, LABEL_WIDTH - label.length())))
        .append(content)
        .append('\n');
  }
}
