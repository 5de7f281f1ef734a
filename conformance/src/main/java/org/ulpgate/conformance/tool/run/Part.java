package org.ulpgate.conformance.tool.run;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.spec.Claim;
import org.ulpgate.conformance.spec.Work;
import org.ulpgate.conformance.strategy.PassedOver;
import org.ulpgate.conformance.tool.report.Wording;

/**
 * How far one trial has got. A check has one for each result, and for tensors at each choice of
 * shapes.
 *
 * @param result final if nothing is measured and no work is due; else its verdict is open
 * @param proof what the piece that proves a bound has found, which counts unless the others fail
 * @param endsCheck whether it has a failure at which the check ended, whatever work was left
 */
public record Part(
    Result result,
    Work work,
    @Nullable Measured measured,
    @Nullable Measured proof,
    boolean endsCheck) {
  static final String NO_PROOF = "a proof is required, and there is none";

  /** How far an error may pass a bound by the way that it is measured. */
  private static final double RESOLUTION = 0x1p-20;

  public Part(Result result, Work work, @Nullable Measured measured) {
    this(result, work, measured, null);
  }

  Part(Result result, Work work, @Nullable Measured measured, @Nullable Measured proof) {
    this(result, work, measured, proof, false);
  }

  Part endingTheCheck() {
    return new Part(result, work, measured, proof, true);
  }

  /** A result that took no work, so that every shard knows it. */
  static Part settled(Result result) {
    return new Part(result, new Work(0, 0, 0, 0, false), null);
  }

  /** A trial that is one piece, and is not done. */
  static Part undone(Result open, Shard shard) {
    return new Part(open, new Work(0, shard.shareOf(1), 1, 0, false), null);
  }

  /** A pass of one piece, after all cut short. */
  Part unfinished() {
    return undone(result.with(Verdict.UNDECIDED, result.message(), result.figures()), Shard.WHOLE);
  }

  /** Empty unless both are of the same trial, as far as they can tell. */
  Optional<Part> plus(Part other) {
    // A check on whole tensors is one piece, which the shard that does it decides.
    Result known = other.result.figures() == null ? result : other.result;
    return work.plus(other.work)
        .map(sum -> new Part(known, sum, sum(measured, other.measured), sum(proof, other.proof)));
  }

  private static @Nullable Measured sum(@Nullable Measured a, @Nullable Measured b) {
    return a == null ? b : b == null ? a : a.plus(b);
  }

  /** Unless the whole check is done, this speaks only for the inputs tried. */
  Result decided(boolean whole) {
    Measured all = measured != null && measured.isRefuted() ? measured : sum(measured, proof);
    if (all == null) {
      return result;
    }
    Figures figures = all.figures(work, whole);
    boolean belied =
        figures.headline()
            > (figures.provedUlp().orElse(Double.POSITIVE_INFINITY) + RESOLUTION)
                * (1 + RESOLUTION);
    if (belied || (proof != null && all.isRefuted())) {
      Optional<String> why =
          Optional.of("an input belies the bound, which is a bug in ulpgate").filter(any -> belied);
      figures = all.withProof(Optional.empty(), why).figures(work.asSearch(), whole);
    }
    Claim.Decision decision = all.claim().decide(all.evidence(), work);
    // Of a shard, only the proof's own can tell that there is none.
    boolean isOpen =
        whole ? figures.coverage() == Coverage.SEARCH : figures.whyNotProved().isPresent();
    if (decision.verdict() == Verdict.PASS
        && isOpen
        && all.claim().required().contains(Property.PROOF)) {
      decision = new Claim.Decision(Verdict.UNDECIDED, NO_PROOF);
    }
    String reason = decision.reason() == null ? result.message() : decision.reason();
    PassedOver untried = all.passedOver();
    if (untried.inputs() > 0 && figures.coverage() == Coverage.SEARCH) {
      boolean isBlind = decision.verdict() == Verdict.PASS && untried.outOfReach() > 0;
      return result.with(
          isBlind ? Verdict.UNDECIDED : decision.verdict(),
          (reason == null ? "" : reason + "; ")
              + "passed over "
              + Wording.count(untried.inputs(), "more input")
              + " for the cost of the oracle; --samples tries all that it draws",
          figures);
    }
    return result.with(decision.verdict(), reason, figures);
  }
}
