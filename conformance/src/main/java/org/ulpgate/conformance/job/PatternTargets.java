package org.ulpgate.conformance.job;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.conformance.tool.run.Target;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.lowering.tablegen.Pattern;
import org.ulpgate.interpreter.lowering.tablegen.PatternFile;
import org.ulpgate.interpreter.text.Source;

/**
 * What {@code FILE.td[[:INCLUDED]:LINE[:COLUMN]]} asks to have checked: each pattern in each of its
 * types.
 */
final class PatternTargets {
  private final String name;
  private final String place;
  private final PatternFile file;

  PatternTargets(String operand, Limits limits) {
    this.name = Lookup.file(operand);
    this.place = operand.substring(name.length());
    this.file = PatternFile.of(Source.read(name, limits), limits);
  }

  static boolean isNamedBy(String operand) {
    return Lookup.file(operand).toLowerCase(Locale.ROOT).endsWith(".td");
  }

  List<Job> jobs(@Nullable OpDefinition op, @Nullable ElementType type) {
    // The gate numbers the patterns of an op, and an include must not renumber the file's own.
    List<Pattern> chosen =
        file.patterns().stream()
            .filter(this::isAtPlace)
            .sorted(Comparator.comparing(this::isIncluded))
            .toList();
    if (chosen.isEmpty() && !place.isEmpty()) {
      throw new UsageException("no pattern starts at " + name + place);
    }
    List<Job> jobs = new ArrayList<>();
    for (Pattern pattern : chosen) {
      // A pattern whose op is unknown may be for any.
      boolean wanted = op == null || pattern.op().map(Dialects::named).map(op::equals).orElse(true);
      if (wanted && !pattern.renamesConstant()) {
        jobs.addAll(jobs(pattern, type));
      }
    }
    if (jobs.isEmpty()) {
      String forOp = op == null ? "" : " for " + op.name();
      String forType = type == null || chosen.isEmpty() ? "" : " that takes " + type.shortName();
      String reason = "nothing to check: there is no pattern" + forOp + forType;
      Result nothing = Result.of(name + place, Verdict.UNDECIDED, reason);
      return List.of(Job.known(List.of(name + place), nothing));
    }
    return jobs;
  }

  private boolean isAtPlace(Pattern pattern) {
    Location at = pattern.location();
    return place.isEmpty()
        || (within(pattern) + ":" + at.line() + ":" + at.column() + ":").startsWith(place + ":");
  }

  private boolean isIncluded(Pattern pattern) {
    return !pattern.location().file().equals(name);
  }

  /** An included file as an operand names it, from the folder of the file that is checked. */
  private String within(Pattern pattern) {
    if (!isIncluded(pattern)) {
      return "";
    }
    Path folder = Path.of(name).toAbsolutePath().normalize().resolveSibling("");
    return ":" + folder.relativize(Path.of(pattern.location().file()).toAbsolutePath().normalize());
  }

  private List<Job> jobs(Pattern pattern, @Nullable ElementType asked) {
    if (asked != null) {
      // A pattern that no type suits is reported below, or it would never be noticed.
      Optional<Job> job = job(pattern, asked);
      if (job.isPresent()
          || Modules.usualTypes().stream().anyMatch(type -> job(pattern, type).isPresent())) {
        return job.stream().toList();
      }
    }
    if (pattern.problem().isPresent()) {
      return List.of(unsupported(pattern, null, pattern.problem().get()));
    }
    List<Job> jobs = new ArrayList<>();
    Set<String> reasons = new HashSet<>();
    for (ElementType type : Modules.usualTypes()) {
      job(pattern, type).ifPresent(jobs::add);
    }
    for (Job job : jobs) {
      reasons.add(
          job.target() instanceof Target.Declined declined ? "" + declined.result().message() : "");
    }
    if (jobs.isEmpty()) {
      String reason = pattern.location() + ": the source matches no arguments of one type";
      return List.of(unsupported(pattern, null, reason));
    }
    // A reason that holds for every type is given once.
    return reasons.size() == 1 && !reasons.contains("")
        ? List.of(unsupported(pattern, null, reasons.iterator().next()))
        : jobs;
  }

  private Optional<Job> job(Pattern pattern, ElementType type) {
    PatternFile.Outcome outcome = file.instantiate(pattern, type);
    if (outcome instanceof PatternFile.Applied applied) {
      Pair pair =
          new Pair(
              pattern.op().orElseThrow(),
              label(pattern) + kept(applied.lowered()),
              applied.source(),
              applied.lowered());
      return Optional.of(new Job(List.of(operand(pattern), "--type", type.shortName()), pair));
    }
    return outcome instanceof PatternFile.Unsupported unsupported
        ? Optional.of(unsupported(pattern, type.shortName(), unsupported.reason()))
        : Optional.empty();
  }

  /** A CHLO op that no pattern lowers is run correctly rounded, which flatters the result. */
  private static String kept(ModuleOp lowered) {
    List<String> names =
        lowered.entry().body().ops().stream()
            .map(Op::name)
            .filter(op -> op.startsWith("chlo."))
            .distinct()
            .toList();
    return names.isEmpty() ? "" : ", keeping " + String.join(" and ", names);
  }

  private Job unsupported(Pattern pattern, @Nullable String type, String reason) {
    String op = pattern.op().orElse("pattern");
    Verdict verdict = pattern.isMissing() ? Verdict.UNDECIDED : Verdict.UNSUPPORTED;
    return Job.known(
        List.of(operand(pattern)), new Result(op, type, label(pattern), verdict, reason, null));
  }

  /** The operand that names this pattern alone, among the patterns that lower its result. */
  private String operand(Pattern pattern) {
    return name + within(pattern) + lineOf(pattern);
  }

  private String label(Pattern pattern) {
    return pattern.location().file() + lineOf(pattern);
  }

  /** With the column, if another pattern starts on the line. */
  private String lineOf(Pattern pattern) {
    Location at = pattern.location();
    boolean shared =
        file.patterns().stream()
            .map(Pattern::location)
            .anyMatch(
                other ->
                    other.file().equals(at.file())
                        && other.line() == at.line()
                        && other.column() != at.column());
    return ":" + at.line() + (shared ? ":" + at.column() : "");
  }
}
