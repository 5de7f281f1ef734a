package org.ulpgate.conformance.tool.gate.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ulpgate.conformance.job.Job;
import org.ulpgate.conformance.job.Targets;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.gate.config.Candidate.Text;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.conformance.tool.run.Target;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.text.Source;

/** Lists the TableGen patterns that one {@code [[check]]} names, in each of their types. */
final class Patterns {
  private final Setting key;
  private final List<Optional<Setting>> ops;
  private final List<Optional<Setting>> types;
  private final Folder folder;
  private final Limits limits;
  private final Set<Optional<Setting>> met = new HashSet<>();

  Patterns(Table table, Folder folder, Limits limits) {
    this.key = table.require("patterns");
    this.ops = eachOrAny(table.get("op"));
    this.types = eachOrAny(table.get("types"));
    this.folder = folder;
    this.limits = limits;
  }

  private static List<Optional<Setting>> eachOrAny(Optional<Setting> list) {
    return list.isEmpty()
        ? List.of(Optional.empty())
        : list.get().oneOrMore().stream().map(Optional::of).toList();
  }

  /** Each op and each type that the table lists must have a pattern in some file. */
  List<Candidate> of(List<Path> files) {
    List<Candidate> found = new ArrayList<>();
    files.forEach(file -> found.addAll(in(file)));
    if (found.isEmpty() && !files.isEmpty()) {
      throw key.problem("there is no pattern to check in these files");
    }
    for (Optional<Setting> asked : Stream.concat(ops.stream(), types.stream()).toList()) {
      if (asked.isPresent() && !met.contains(asked) && !files.isEmpty()) {
        throw asked.get().problem("there is no pattern for " + asked.get().text());
      }
    }
    return found;
  }

  /** A pattern goes by its op and its turn among those for that op, since lines move. */
  private List<Candidate> in(Path file) {
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".td")) {
      throw key.takes(".td files, not " + file);
    }
    Source text = Source.read(file.toString(), limits);
    List<Candidate> found = new ArrayList<>();
    Set<List<String>> seen = new HashSet<>();
    Map<String, Integer> turns = new HashMap<>();
    for (Job job : jobs(file)) {
      Result heading = heading(job.target());
      String op = heading.name() + (heading.type() == null ? "" : " " + heading.type());
      // A pattern that cannot be applied at all comes once for each op and type that was asked.
      if (seen.add(List.of(op, String.valueOf(job.operands())))) {
        int turn = turns.merge(op, 1, Integer::sum);
        String name = op + " (" + folder.name(file) + (turn == 1 ? ")" : " #" + turn + ")");
        // The digest covers what included files add.
        Text read =
            Text.of("pattern " + job.operands() + job.digest(), List.of(text), () -> List.of(job));
        found.add(new Candidate(name, List.of(file.toString()), "", () -> read));
      }
    }
    if (!Source.read(file.toString(), limits).equals(text)) {
      throw key.problem(file + " changed while it was read");
    }
    return found;
  }

  private List<Job> jobs(Path file) {
    List<Job> jobs = new ArrayList<>();
    for (Optional<Setting> op : ops) {
      Targets targets =
          op.isEmpty()
              ? Targets.of(file.toString())
              : Targets.of(Candidates.op(op.get()), file.toString());
      for (Optional<Setting> type : types) {
        String name = type.map(each -> Candidates.type(each).shortName()).orElse(null);
        if (jobs.addAll(jobs(targets.withLimits(limits).withType(name)))) {
          met.addAll(List.of(op, type));
        }
      }
    }
    return jobs;
  }

  /** Without the result that stands in where there is no pattern, and so names none. */
  static List<Job> jobs(Targets targets) {
    return targets.select().jobs().stream()
        .filter(job -> heading(job.target()).lowering() != null)
        .toList();
  }

  /** The name, type and lowering that the result of a target of one op will have. */
  static Result heading(Target target) {
    if (target instanceof Pair pair) {
      ShapedType first = (ShapedType) pair.source().entry().type().inputs().get(0);
      return new Result(
          pair.name(), first.element().shortName(), pair.lowering(), Verdict.UNDECIDED, null, null);
    }
    return ((Target.Declined) target).result();
  }
}
