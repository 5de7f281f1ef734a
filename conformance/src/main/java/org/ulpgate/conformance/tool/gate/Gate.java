package org.ulpgate.conformance.tool.gate;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ulpgate.conformance.backend.BackendException;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.job.Job;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.explain.Checked;
import org.ulpgate.conformance.tool.gate.baseline.Baseline;
import org.ulpgate.conformance.tool.gate.baseline.BaselineEntry;
import org.ulpgate.conformance.tool.gate.baseline.Change;
import org.ulpgate.conformance.tool.gate.baseline.Mark;
import org.ulpgate.conformance.tool.gate.config.CompilerFailure;
import org.ulpgate.conformance.tool.gate.config.GateCheck;
import org.ulpgate.conformance.tool.gate.config.GateFile;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.text.Source;

/**
 * The checks of a gate file, held to their budgets and to the baseline.
 *
 * <pre>{@code
 * Gate gate = Gate.load(Path.of("ulpgate.toml"));
 * for (String name : gate.names()) {
 *   System.out.print(gate.run(name).text());
 * }
 * }</pre>
 */
public final class Gate {
  private static final String CACHE = ".ulpgate-cache";

  private final Path file;
  private final Setup setup;
  private final Cache cache;
  private final Map<String, GateCheck> checks = new LinkedHashMap<>();
  private final Path baselineFile;
  private final Optional<Baseline> baseline;

  private Gate(Path file, Setup setup) {
    this.file = file;
    this.setup = setup;
    Path folder = setup.cache().orElse(file.resolveSibling(CACHE));
    this.cache = new Cache(folder, setup.reuses(), setup.listener()::note);
    GateFile asked = GateFile.read(file, setup.limits());
    asked.checks().forEach(check -> checks.put(check.name(), check));
    this.baselineFile = asked.baseline();
    // A dangling link, or a file that cannot be looked at, is an error and not a fresh start.
    boolean isMissing = Files.notExists(baselineFile, LinkOption.NOFOLLOW_LINKS);
    if (isMissing && asked.baselineNamedAt().isPresent() && !setup.startsBaseline()) {
      throw new BadInputException(
          asked.baselineNamedAt().get(),
          "there is no " + baselineFile + "; 'ulpgate gate --update' writes it");
    }
    this.baseline =
        isMissing
            ? Optional.empty()
            : Optional.of(Baseline.parse(Source.read(baselineFile.toString(), setup.limits())));
  }

  /**
   * Reads a gate file and its baseline. It runs no command and no check.
   *
   * @throws BadInputException if either is malformed, or the gate names something that is not there
   */
  public static Gate load(Path file) {
    return load(file, Setup.DEFAULT);
  }

  public static Gate load(Path file, Setup setup) {
    return new Gate(file, setup);
  }

  /** Each check in the order of the file, then each recorded one that has vanished. */
  public List<String> names() {
    List<String> names = new ArrayList<>(checks.keySet());
    recorded().keySet().stream().filter(name -> !checks.containsKey(name)).forEach(names::add);
    return names;
  }

  /** The files that the gate reads and a report must not overwrite, but for the baseline. */
  public List<String> inputs() {
    List<String> inputs = new ArrayList<>(List.of(file.toString()));
    checks.values().forEach(check -> inputs.addAll(check.candidate().files()));
    return inputs.stream().distinct().toList();
  }

  /** A digest of what each command prints, which tells one build of a compiler from another. */
  List<String> compiled() {
    List<String> digests = new ArrayList<>();
    for (GateCheck check : checks.values()) {
      try {
        if (!check.candidate().feed().isEmpty() || check.candidate().isCompiled()) {
          check.candidate().jobs().forEach(job -> digests.add(job.digest()));
        }
      } catch (CompilerFailure | BackendException e) {
        digests.add(Status.BROKEN.label());
      }
    }
    return digests;
  }

  Limits limits() {
    return setup.limits();
  }

  public Path baselineFile() {
    return baselineFile;
  }

  /** Absent until the first update. */
  public Optional<Baseline> baseline() {
    return baseline;
  }

  private SortedMap<String, List<BaselineEntry>> recorded() {
    return baseline.map(Baseline::entries).orElseGet(TreeMap::new);
  }

  /** Reads the programs of some checks, so that a bad file is reported before any long work. */
  public void prepare(List<String> names) {
    for (String name : names) {
      GateCheck check = checks.get(name);
      try {
        if (check != null) {
          new Measurer(check, setup, cache).prepare();
        }
      } catch (CompilerFailure | BackendException expected) {
        // It is thrown again when the check is run, and becomes its outcome.
      }
    }
    cache.prune();
  }

  /**
   * Runs one of {@link #names}.
   *
   * @throws BadInputException if one of its files is malformed
   */
  public Outcome run(String name) {
    GateCheck check = checks.get(name);
    if (check == null) {
      if (!recorded().containsKey(name)) {
        throw new IllegalArgumentException(file + " has no check named " + name);
      }
      String reason = "it is in the baseline, but no longer in the gate";
      return unmeasured(name, Status.VANISHED, reason, Location.of(file.toString()));
    }
    try {
      return judge(check, recorded().getOrDefault(name, List.of()));
    } catch (CompilerFailure | BackendException e) {
      return unmeasured(name, Status.BROKEN, String.valueOf(e.getMessage()), check.at());
    }
  }

  private static Outcome unmeasured(String name, Status status, String reason, Location place) {
    Result result = Result.of(name, Verdict.FAIL, reason);
    return new Outcome(
        name, status, result, "", List.of(), List.of(), Optional.empty(), place, false);
  }

  private Outcome judge(GateCheck check, List<BaselineEntry> recorded) {
    Measurer measurer = new Measurer(check, setup, cache);
    int format = baseline.map(Baseline::format).orElse(Baseline.FORMAT);
    Review review = new Review(measurer, recorded, format);
    Review.Judged worst = review.worst();
    Result result = worst.part().result();
    Optional<Culprit> culprit =
        worst.status().fails()
            ? inputToExplain(result, worst.changes())
                .map(input -> measurer.culprit(worst.part(), input))
            : Optional.empty();
    String replay = result.replay();
    return new Outcome(
        check.name(),
        review.status(),
        result.withReplay(replay == null ? null : check.candidate().feed() + replay),
        worst.part().entry().part(),
        review.entries(),
        review.changes(),
        culprit,
        place(check, result, culprit),
        measurer.isCached());
  }

  /** That of a change if there are any, since a known flaw elsewhere may be larger. */
  private static Optional<List<String>> inputToExplain(Result result, List<Change> changes) {
    Optional<List<String>> input =
        changes.isEmpty() && result.figures() != null
            ? result.figures().firstFailure().map(failure -> Mark.shown(failure.input()))
            : changes.stream()
                .filter(change -> change.isWorse() && !change.input().isEmpty())
                .map(Change::input)
                .findFirst();
    return input.filter(patterns -> !patterns.isEmpty());
  }

  private static Location place(GateCheck check, Result result, Optional<Culprit> culprit) {
    List<String> files = check.candidate().files();
    if (culprit.isPresent() && files.contains(culprit.get().file())) {
      return new Location(culprit.get().file(), culprit.get().line(), 1);
    }
    for (String file : result.figures() == null ? files : List.<String>of()) {
      String message = String.valueOf(result.message());
      String rest = message.startsWith(file + ":") ? message.substring(file.length() + 1) : "";
      String line = rest.substring(0, Math.max(0, rest.indexOf(':')));
      if (line.matches("[0-9]{1,9}")) {
        return new Location(file, Integer.parseInt(line), 1);
      }
    }
    return check.at();
  }

  /** An outcome with its programs, for a page that looks into them. */
  public Checked checked(Outcome outcome) {
    GateCheck check = checks.get(outcome.name());
    if (check == null || outcome.entries().isEmpty()) {
      return new Checked(null, CheckOptions.DEFAULT, outcome.result());
    }
    Measurer measurer = new Measurer(check, setup, cache);
    int part = outcome.entries().stream().map(BaselineEntry::part).toList().indexOf(outcome.part());
    Job job =
        outcome.entries().size() == 1
            ? check.candidate().jobs().get(0)
            : measurer.job(measurer.measure().get(part));
    return new Checked(job.target(), check.options(), outcome.result());
  }
}
