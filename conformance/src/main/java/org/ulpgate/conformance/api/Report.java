package org.ulpgate.conformance.api;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.explain.Checked;
import org.ulpgate.conformance.tool.report.JsonReport;
import org.ulpgate.conformance.tool.report.JunitReport;
import org.ulpgate.conformance.tool.report.TextReport;
import org.ulpgate.conformance.tool.report.VerdictCounts;
import org.ulpgate.conformance.tool.report.html.HtmlReport;
import org.ulpgate.conformance.tool.shard.Entry;
import org.ulpgate.conformance.tool.shard.ShardFile;

/** The results of a run, and each form that they can be written in. */
public final class Report {
  private final String command;
  private final List<Checked> checks;
  private final List<Entry.Whole> marked;
  private final List<String> notes;
  private final @Nullable ShardFile shard;

  private Report(
      String command,
      List<Checked> checks,
      List<Entry.Whole> marked,
      List<String> notes,
      @Nullable ShardFile shard) {
    this.command = command;
    this.checks = List.copyOf(checks);
    this.marked = marked;
    this.notes = notes;
    this.shard = shard;
  }

  /** Of results that were got some other way, by a command such as {@code score}. */
  public static Report of(String command, List<Result> results) {
    return of(command, unmarked(results), List.of());
  }

  static Report of(String command, List<Entry.Whole> marked, List<String> notes) {
    return new Report(command, reported(marked), marked, notes, null);
  }

  static Report ofChecks(List<Checked> checks, List<String> notes) {
    return new Report(
        "check", checks, unmarked(checks.stream().map(Checked::result).toList()), notes, null);
  }

  static Report of(ShardFile shard) {
    List<Entry.Whole> own = shard.own();
    return new Report(shard.run().command(), reported(own), own, shard.notes(), shard);
  }

  private static List<Entry.Whole> unmarked(List<Result> results) {
    return results.stream().map(result -> new Entry.Whole(result, Entry.Mark.NONE)).toList();
  }

  private static List<Checked> reported(List<Entry.Whole> marked) {
    return marked.stream()
        .filter(whole -> whole.mark() != Entry.Mark.EXCLUDED)
        .map(whole -> new Checked(null, CheckOptions.DEFAULT, whole.result()))
        .toList();
  }

  /** One for each check or file, in order; in a shard, for those that it had work of. */
  public List<Result> results() {
    return checks.stream().map(Checked::result).toList();
  }

  /** The only result; an {@link IllegalStateException} if there is not just one. */
  public Result result() {
    if (checks.size() != 1) {
      throw new IllegalStateException("there are " + checks.size() + " results, not one");
    }
    return checks.get(0).result();
  }

  /** The results with what it takes to explain them. */
  public List<Checked> checks() {
    return checks;
  }

  /** A line for each thing that was asked for and not checked. */
  public List<String> notes() {
    return notes;
  }

  /** A failure if there is one; a pass if there are results and all pass; else undecided. */
  public Verdict verdict() {
    return Entry.Whole.verdictOf(marked);
  }

  /**
   * Whether something was checked, and all of it passed. Never for a shard, whose verdict is only
   * that of its share.
   */
  public boolean passed() {
    return shard == null && verdict() == Verdict.PASS;
  }

  /** Whether a file of a conformance suite failed as bad input rather than on a check. */
  public boolean hasMalformedFile() {
    return marked.stream().anyMatch(whole -> whole.mark() == Entry.Mark.MALFORMED);
  }

  /** What the command line prints; {@code verbose} adds histograms and every region. */
  public String text(boolean verbose) {
    StringBuilder text = new StringBuilder();
    for (Result result : results()) {
      text.append(isOfFiles() ? TextReport.ofFile(result) : TextReport.of(result, verbose));
    }
    return text + summary();
  }

  /** The last lines of the text: the count of each verdict, and the notes. */
  public String summary() {
    List<String> lines = new ArrayList<>();
    if (shard != null && marked.isEmpty()) {
      lines.add("nothing to check: no work fell to this shard");
    } else if (isOfFiles()) {
      lines.add(VerdictCounts.ofFiles(results(), marked.size() - checks.size()));
    } else if (checks.size() > 1) {
      lines.add(VerdictCounts.ofChecks(results()));
    }
    lines.addAll(notes);
    lines.addAll(shard == null ? List.of() : List.of(shard.reminder()));
    return lines.isEmpty() ? "" : String.join("\n", lines) + "\n";
  }

  /** The result record. That of a shard is also what {@link Ulpgate#merge} takes. */
  public String json() {
    return shard == null ? JsonReport.of(results(), notes) : shard.json();
  }

  /** JUnit XML, with a test case for each result. */
  public String junit() {
    return JunitReport.of("ulpgate " + command, results());
  }

  /** A page with charts and explanations. */
  public String html() {
    return HtmlReport.of(checks);
  }

  private boolean isOfFiles() {
    return command.equals("conform");
  }

  @Override
  public String toString() {
    return text(false);
  }
}
