package org.ulpgate.conformance.tool.gate;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.gate.baseline.Baseline;
import org.ulpgate.conformance.tool.gate.baseline.BaselineEntry;
import org.ulpgate.conformance.tool.report.Wording;

/** The outcomes of a run, taken together. */
public record GateResult(List<Outcome> outcomes) {
  /** A pass needs every outcome to be accepted, and one at least to rest on a measurement. */
  public Verdict verdict() {
    if (outcomes.stream().anyMatch(outcome -> outcome.status().fails())) {
      return Verdict.FAIL;
    }
    return count(Status.UNDECIDED) == 0 && hasCheckedSomething() ? Verdict.PASS : Verdict.UNDECIDED;
  }

  public boolean hasCheckedSomething() {
    return outcomes.stream()
        .flatMap(outcome -> outcome.entries().stream())
        .map(BaselineEntry::verdict)
        .anyMatch(GateResult::restsOnMeasurement);
  }

  static boolean restsOnMeasurement(Verdict verdict) {
    return verdict == Verdict.PASS || verdict == Verdict.FAIL;
  }

  public List<Result> all() {
    return outcomes.stream().map(Outcome::result).toList();
  }

  public long count(Status status) {
    return outcomes.stream().filter(outcome -> outcome.status() == status).count();
  }

  /** How many outcomes an update would turn from refused into accepted. */
  public long loosenings() {
    return outcomes.stream().filter(outcome -> !outcome.status().isAccepted()).count();
  }

  /** The baseline that records these outcomes, which must be all of a gate's. */
  public Baseline baseline() {
    SortedMap<String, List<BaselineEntry>> entries = new TreeMap<>();
    for (Outcome outcome : outcomes) {
      if (!outcome.entries().isEmpty()) {
        entries.put(outcome.name(), outcome.entries());
      }
    }
    return new Baseline(Baseline.FORMAT, entries);
  }

  /** One line that counts each status. */
  public String summary() {
    List<String> counts = Wording.counts(outcomes.stream().map(Outcome::status), Status::label);
    return Wording.count(outcomes.size(), "check")
        + (counts.isEmpty() ? "" : ": ")
        + String.join(", ", counts);
  }
}
