package org.ulpgate.conformance.tool.run;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.interpreter.kernel.MachineModel;

/**
 * What some or all of the work of one check has found. One run and merged shards both reach their
 * result from here.
 */
public record Findings(List<Part> parts, MachineModel machine) {
  private static final List<Coverage> WIDEST_FIRST =
      List.of(Coverage.EXHAUSTIVE, Coverage.PROVED, Coverage.SEARCH);
  private static final List<Verdict> MILDEST_FIRST =
      List.of(Verdict.PASS, Verdict.UNDECIDED, Verdict.FAIL);

  /** Whether every piece of the work is done. */
  public boolean isComplete() {
    return parts.stream().allMatch(part -> part.work().isComplete());
  }

  /** Whether a failure ended the check, so that no other shard has anything to add. */
  public boolean isEnded() {
    return parts.stream().anyMatch(Part::endsCheck);
  }

  /** Together with what another shard found; empty if that divided the work differently. */
  public Optional<Findings> plus(Findings other) {
    if (isEnded() || other.isEnded()) {
      return Optional.of(isEnded() ? this : other);
    }
    List<Part> sums = new ArrayList<>();
    for (int i = 0; i < parts.size() && parts.size() == other.parts.size(); i++) {
      parts.get(i).plus(other.parts.get(i)).ifPresent(sums::add);
    }
    return sums.size() == parts.size()
        ? Optional.of(new Findings(sums, machine))
        : Optional.empty();
  }

  /** The result of the check, which can pass only if it is complete. */
  public Result result() {
    String reason =
        isEnded() ? "stopped at the first failure, so the figures are partial" : "interrupted";
    return isComplete() ? gravest(parts, true) : labelled(reason, gravest(parts, false));
  }

  /**
   * The result of one shard's pieces, as a search; empty if it got none. If no shard's fails or is
   * undecided, the whole check passes.
   */
  public Optional<Result> shareOf(Shard shard) {
    if (isEnded() && !isComplete()) {
      return Optional.of(result());
    }
    List<Part> own =
        parts.stream().filter(part -> part.work().owed() > 0 || part.work().due() == 0).toList();
    if (own.isEmpty()) {
      return Optional.empty();
    }
    boolean finished = own.stream().allMatch(part -> part.work().done() == part.work().owed());
    return Optional.of(
        labelled("shard " + shard + (finished ? " only" : ", interrupted"), gravest(own, false)));
  }

  private Result labelled(String reason, Result result) {
    long due = parts.stream().mapToLong(part -> part.work().due()).sum();
    long done = parts.stream().mapToLong(part -> part.work().done()).sum();
    String extent =
        reason
            + ": "
            + Wording.count(done)
            + " of "
            + Wording.count(due, "piece")
            + " of the work done";
    String note = result.message() == null ? "" : "; " + result.message();
    return due == 0 ? result : result.with(result.verdict(), extent + note, result.figures());
  }

  private Result gravest(List<Part> among, boolean whole) {
    List<Result> results = among.stream().map(part -> part.decided(whole)).toList();
    List<Result> byOutput = new ArrayList<>();
    for (Integer output :
        results.stream()
            .map(Result::output)
            .filter(Objects::nonNull)
            .distinct()
            .sorted()
            .toList()) {
      // A failure of shapes is one of every result.
      Result worst =
          gravest(
              results.stream()
                  .filter(result -> result.output() == null || output.equals(result.output())));
      byOutput.add(worst.ofOutput(output, worst.unlowered()));
    }
    return gravest(results.stream()).withOutputs(byOutput.size() > 1 ? byOutput : List.of());
  }

  /** Among passes, one that was only searched speaks for all, as it claims the least. */
  private Result gravest(Stream<Result> results) {
    return results
        .max(
            Comparator.<Result>comparingInt(result -> MILDEST_FIRST.indexOf(result.verdict()))
                .thenComparingInt(
                    result ->
                        result.verdict() != Verdict.PASS || result.figures() == null
                            ? 0
                            : WIDEST_FIRST.indexOf(result.figures().coverage()))
                .thenComparingDouble(
                    result -> result.figures() == null ? 0 : result.figures().headline()))
        .orElseThrow()
        .on(machine);
  }
}
