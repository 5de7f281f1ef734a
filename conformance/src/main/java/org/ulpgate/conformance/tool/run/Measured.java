package org.ulpgate.conformance.tool.run;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.ErrorBound;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Figures.Breaks;
import org.ulpgate.conformance.result.Figures.Cases;
import org.ulpgate.conformance.result.Figures.Defects;
import org.ulpgate.conformance.result.Figures.Region;
import org.ulpgate.conformance.result.Figures.Standing;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.spec.Claim;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Work;
import org.ulpgate.conformance.spec.WorstCase;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.PassedOver;
import org.ulpgate.numerics.measure.Defect;

/**
 * Evidence whose inputs have been replayed, with what a report says of how it was got. See {@link
 * Figures} for the rest of the components.
 */
public record Measured(
    Claim claim,
    Evidence evidence,
    BigInteger domain,
    OptionalLong seed,
    OptionalDouble budgetUlp,
    double absFloor,
    Optional<String> whyNotProved,
    Optional<ErrorBound> bound,
    List<String> unreached,
    PassedOver passedOver,
    boolean simd,
    double seconds) {

  Measured plus(Measured other) {
    // A shard file of version 1 tells only of the allowed defects that it met.
    Set<Defect> allowed = new HashSet<>(claim.allowed());
    allowed.addAll(other.claim.allowed());
    return new Measured(
        new Claim(allowed, claim.required(), claim.measured()),
        evidence.plus(other.evidence),
        domain,
        seed,
        budgetUlp,
        absFloor,
        whyNotProved.or(other::whyNotProved),
        bound.or(other::bound),
        unreached,
        passedOver.plus(other.passedOver),
        simd && other.simd,
        seconds + other.seconds);
  }

  Measured with(PassedOver untried) {
    return new Measured(
        claim,
        evidence,
        domain,
        seed,
        budgetUlp,
        absFloor,
        whyNotProved,
        bound,
        unreached,
        untried,
        simd,
        seconds);
  }

  boolean isRefuted() {
    return claim.isRefutedBy(evidence);
  }

  Measured withProof(Optional<ErrorBound> proved, Optional<String> whyNot) {
    return new Measured(
        claim,
        evidence,
        domain,
        seed,
        budgetUlp,
        absFloor,
        whyNot,
        proved,
        unreached,
        passedOver,
        simd,
        seconds);
  }

  Figures figures(Work work, boolean whole) {
    Counts counts = evidence.counts();
    WorstCases worst = evidence.worstCases();
    // Amid a sweep, inputs outside the range are not told from others that were left out.
    long outside = work.patterns() == 0 ? 0 : work.patterns() - domain.longValueExact();
    outside = whole || outside == 0 ? outside : counts.leftOut();
    List<Region> regions = new ArrayList<>();
    for (int index : worst.regions()) {
      witness(worst.in(index))
          .ifPresent(
              found -> regions.add(new Region(index, label(worst.in(index)).orElseThrow(), found)));
    }
    Coverage coverage = whole ? work.coverage(evidence) : Coverage.SEARCH;
    return new Figures(
        coverage,
        domain,
        counts.inputs() - outside,
        counts.leftOut() - outside,
        seed,
        budgetUlp,
        absFloor,
        witness(worst.worst()),
        witness(worst.overBudget()),
        witness(worst.excess()),
        witness(worst.normwise()),
        counts.histogram(),
        regions,
        defects(counts),
        cases(counts.undecided()),
        claim.measured().stream()
            .map(
                each ->
                    new Breaks(each, claim.required().contains(each), cases(counts.breaks(each))))
            .toList(),
        whyNotProved,
        bound,
        coverage == Coverage.SEARCH ? unreached : List.of(),
        Optional.empty(),
        simd,
        seconds);
  }

  private List<Defects> defects(Counts counts) {
    List<Defects> found = new ArrayList<>();
    for (Defect kind : Defect.values()) {
      for (boolean shared : new boolean[] {false, true}) {
        WorstCase all = counts.of(kind, shared, Problem.Part.WHOLE);
        Standing standing =
            shared
                ? Standing.SHARED
                : claim.allowed().contains(kind) ? Standing.ALLOWED : Standing.FAILS;
        Optional<Cases> real = cases(counts.of(kind, shared, Problem.Part.REAL));
        Optional<Cases> imaginary = cases(counts.of(kind, shared, Problem.Part.IMAGINARY));
        cases(all)
            .ifPresent(
                cases ->
                    found.add(new Defects(kind, standing, cases, real, imaginary, label(all))));
      }
    }
    return found;
  }

  private static Optional<Cases> cases(WorstCase found) {
    return witness(found).map(example -> new Cases(found.count(), example));
  }

  private static Optional<Witness> witness(WorstCase found) {
    return Optional.ofNullable(found.example()).map(WorstCase.Example::witness);
  }

  private static Optional<String> label(WorstCase found) {
    return Optional.ofNullable(found.example()).map(WorstCase.Example::label);
  }
}
