package org.ulpgate.conformance.tool.gate;

import java.util.List;
import java.util.Optional;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.gate.baseline.BaselineEntry;
import org.ulpgate.conformance.tool.gate.baseline.Change;
import org.ulpgate.interpreter.ir.Location;

/**
 * What a gate makes of one check.
 *
 * @param measured the result against the budget alone; of the worst part, if there are several
 * @param part the label of that part, or empty
 * @param entries what an update would record; none if the check vanished or is broken
 * @param culprit present for a failure that shows at some input
 * @param place the blamed line, or else the nearest thing to it that the user can edit
 * @param cached whether nothing had to be measured
 */
public record Outcome(
    String name,
    Status status,
    Result measured,
    String part,
    List<BaselineEntry> entries,
    List<Change> changes,
    Optional<Culprit> culprit,
    Location place,
    boolean cached) {

  /** A known flaw passes. What could not be checked never does, even if that is known. */
  public Verdict verdict() {
    if (status.fails()) {
      return Verdict.FAIL;
    }
    return measured.verdict() == Verdict.FAIL ? Verdict.PASS : measured.verdict();
  }

  /** Whether it misses its budget, or could not be checked, with the baseline's consent. */
  public boolean isKnown() {
    return status.isAccepted() && measured.verdict() != Verdict.PASS;
  }

  /** The measured figures under the gate's verdict, with a message that says why. */
  public Result result() {
    return measured
        .with(verdict(), new OutcomeText(this).message(), measured.figures())
        .withReplay(culprit.map(Culprit::next).orElse(measured.replay()))
        .ofOutput(null, List.of())
        .withOutputs(List.of());
  }

  /** What the command line prints. */
  public String text() {
    return text(false);
  }

  /** With {@code verbose}, every change and the figures of a check that passes. */
  public String text(boolean verbose) {
    return new OutcomeText(this).text(verbose);
  }

  /** The lines of the text that say what is wrong, or what is better. */
  List<String> reasons() {
    return new OutcomeText(this).reasons(false);
  }

  /** The figures in a few words. */
  String digest() {
    return new OutcomeText(this).digest();
  }
}
