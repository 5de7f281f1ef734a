package org.ulpgate.conformance.tool.shard;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ulpgate.conformance.job.ReplayCommand;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.run.Findings;

/** What one shard has of one check or file of a run. */
public sealed interface Entry {
  /** How a whole result bears on the run. */
  enum Mark {
    NONE,
    /** It is reported, but does not keep the run from passing. */
    EXCUSED,
    /** It failed as it is known to, and is only counted. */
    EXCLUDED,
    /** It failed as bad input. */
    MALFORMED
  }

  /** All of it, as it was dealt to this shard. */
  record Whole(Result result, Mark mark) implements Entry {
    /** Like {@link Verdict#ofAll}, but heeding the marks. */
    public static Verdict verdictOf(List<Whole> all) {
      return Verdict.ofAll(
          all.stream().filter(whole -> whole.mark != Mark.EXCLUDED).map(Whole::counted).toList());
    }

    private Result counted() {
      return mark == Mark.EXCUSED ? result.with(Verdict.PASS, null, null) : result;
    }
  }

  /** None of it, as it was dealt to another. */
  record Elsewhere() implements Entry {}

  /** None of it, as the run had stopped at the failure of an earlier check. */
  record Skipped(String title) implements Entry {
    /** The notes of a run, and one that names the checks that it skipped. */
    public static List<String> noted(List<String> notes, List<String> titles) {
      String note = "not checked after the first failure: " + String.join(", ", titles);
      return titles.isEmpty() ? notes : Stream.concat(notes.stream(), Stream.of(note)).toList();
    }
  }

  /** This shard's pieces of a check that all shards divide. */
  record Divided(Findings findings, ReplayCommand replay) implements Entry {
    /** The result of this share; empty if the shard got no piece of the check. */
    public Optional<Result> alone(Shard shard) {
      return findings.shareOf(shard).map(replay::addTo);
    }
  }
}
