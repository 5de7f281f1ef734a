package org.ulpgate.conformance.result;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.measure.Histogram;

/**
 * What a check measured.
 *
 * @param domain how many inputs there are
 * @param inputs all that were tried, those left out included
 * @param seed present for a search
 * @param budgetUlp absent where equal bits were demanded
 * @param worst the input with the largest error, if any has an error
 * @param overBudget the input that is furthest over the budget
 * @param worstExcess the one furthest beyond the error of the source's own run, where that is
 *     excused
 * @param regions those with an error over half an ulp, along the number line
 * @param whyNotProved present if a proof was attempted in vain
 * @param bound present if a proof of a bound was attempted, and no input fails
 * @param unreached the arms of selects for which a search found no input
 * @param simd whether generated SIMD loops ran, rather than the plain evaluator
 */
public record Figures(
    Coverage coverage,
    BigInteger domain,
    long inputs,
    long leftOut,
    OptionalLong seed,
    OptionalDouble budgetUlp,
    double absFloor,
    Optional<Witness> worst,
    Optional<Witness> overBudget,
    Optional<Witness> worstExcess,
    Optional<Witness> worstNormwise,
    Histogram histogram,
    List<Region> regions,
    List<Defects> defects,
    Optional<Cases> undecided,
    List<Breaks> breaks,
    Optional<String> whyNotProved,
    Optional<ErrorBound> bound,
    List<String> unreached,
    Optional<OnTensors> onTensors,
    boolean simd,
    double seconds) {

  /**
   * What a check on whole tensors found on its ordinary inputs: those far from overflow and
   * underflow.
   *
   * @param scaled the largest error in units of u times the sum of the magnitudes of the terms
   * @param absolute the largest difference from an exact value
   * @param loose how many elements the source's own sums could lose all of
   * @param tight how many other ones there were, zeros aside
   */
  public record OnTensors(double scaled, double absolute, long loose, long tight) {
    /** Whether a wrong result would mostly have gone unseen. */
    public boolean isVacuous() {
      return loose > 3 * tight;
    }
  }

  /** Inputs that have something in common, and the lowest bit pattern among them. */
  public record Cases(long count, Witness example) {}

  /** The worst input of a region, such as {@code 1 <= x < 2}; the index gives their order. */
  public record Region(int index, String inputs, Witness worst) {}

  /** Why a defect does or does not fail a check. */
  public enum Standing {
    FAILS,
    ALLOWED,
    /** The source's own run has it too. */
    SHARED
  }

  /**
   * The inputs that count under one defect.
   *
   * @param bounds for {@link Defect#RANGE}, the range of the function; for {@link
   *     Defect#FAST_MATH}, the flags
   */
  public record Defects(
      Defect kind,
      Standing standing,
      Cases cases,
      Optional<Cases> inRealPart,
      Optional<Cases> inImaginaryPart,
      Optional<String> bounds) {}

  /** How often a property of the source's graph fails for the lowering; absent cases mean never. */
  public record Breaks(Property property, boolean required, Optional<Cases> cases) {}

  /** The proved bound on the {@link #headline} for all inputs, where an error is what counts. */
  public OptionalDouble provedUlp() {
    return bound.isPresent() && budgetUlp.isPresent()
        ? bound.get().maxUlp()
        : OptionalDouble.empty();
  }

  /** The largest error, less what the source's own run excuses. */
  public double headline() {
    return worstExcess.or(() -> worst).map(found -> found.excessUlp().orElse(0)).orElse(0.0);
  }

  /** The input that best shows why a check failed. */
  public Optional<Witness> firstFailure() {
    return overBudget
        .or(
            () ->
                defects.stream()
                    .filter(found -> found.standing() == Standing.FAILS)
                    .map(found -> found.cases().example())
                    .findFirst())
        .or(
            () ->
                breaks.stream()
                    .filter(Breaks::required)
                    .flatMap(found -> found.cases().stream())
                    .map(Cases::example)
                    .findFirst());
  }
}
