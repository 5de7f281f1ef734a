package org.ulpgate.conformance.tool.gate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Job;
import org.ulpgate.conformance.job.ReplayCommand;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.tool.gate.baseline.Baseline;
import org.ulpgate.conformance.tool.gate.baseline.BaselineEntry;
import org.ulpgate.conformance.tool.gate.baseline.Change;
import org.ulpgate.conformance.tool.gate.baseline.FormatOne;
import org.ulpgate.conformance.tool.gate.baseline.Mark;
import org.ulpgate.conformance.tool.gate.baseline.RecordedFigures;
import org.ulpgate.conformance.tool.gate.baseline.RecordedProgram;
import org.ulpgate.conformance.tool.gate.compare.DifferentialSearch;
import org.ulpgate.conformance.tool.gate.config.Candidate;
import org.ulpgate.conformance.tool.gate.config.GateCheck;
import org.ulpgate.conformance.tool.gate.config.Lazy;
import org.ulpgate.conformance.tool.run.Bodies;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.conformance.tool.shard.ResultCodec;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.UnsupportedException;

/** Measures one check, and compares it with a recorded program; from the cache where it can. */
final class Measurer {
  /** How the name of a job ends, unless it is of {@code @main}. */
  private static final Pattern FUNCTION = Pattern.compile("(?s).* (@.*|unread section [0-9]+)");

  private final GateCheck check;
  private final Candidate candidate;
  private final Setup setup;
  private final Cache cache;
  private boolean isCached = true;

  /** Asking for it loads the SIMD compiler. */
  private final Supplier<Effort> effort;

  /**
   * One result of one function, which a gate tracks by itself.
   *
   * @param job the place of its function among the candidate's
   */
  record Part(BaselineEntry entry, Result result, int job) {}

  /** Lines move, so none is in a label. */
  private record Labelled(String label, @Nullable RecordedProgram program) {}

  Measurer(GateCheck check, Setup setup, Cache cache) {
    this.check = check;
    this.candidate = check.candidate();
    this.setup = setup;
    this.cache = cache;
    this.effort = new Lazy<>(() -> setup.ulpgate().withListener(setup.listener()).effort());
  }

  /** Whether nothing has been measured anew so far. */
  boolean isCached() {
    return isCached;
  }

  /** Parses the programs, unless a cached result shows that they parse. */
  void prepare() {
    if (cache.get(key("results", check.options())).isEmpty()) {
      var unused = candidate.jobs();
    }
  }

  List<Part> measure() {
    List<Result> results;
    try {
      results = results("results", check.options(), candidate::jobs);
    } catch (UsageException e) {
      throw new BadInputException(check.at(), check.name() + ": " + e.getMessage());
    }
    Labelled[] functions =
        cache.value(key("programs", CheckOptions.DEFAULT), Labelled[].class, this::functions);
    List<Part> parts = new ArrayList<>();
    for (int job = 0; job < results.size(); job++) {
      Labelled function = functions[job];
      Optional<RecordedProgram> program = Optional.ofNullable(function.program);
      List<Result> outputs = results.get(job).outputs();
      for (Result output : outputs) {
        String label =
            (function.label + (output.output() == null ? "" : " result " + output.output()))
                .strip();
        BaselineEntry entry = BaselineEntry.of(label, output, check.options(), program);
        parts.add(new Part(entry, output, job));
      }
    }
    return parts;
  }

  private Labelled[] functions() {
    List<Labelled> functions = new ArrayList<>();
    for (Job job : candidate.jobs()) {
      Matcher function = FUNCTION.matcher(job.name());
      String label =
          candidate.jobs().size() == 1
              ? ""
              : function.matches() ? Baseline.stored(function.group(1)) : "@main";
      RecordedProgram program =
          job.target() instanceof Pair pair
              ? Bodies.sole(pair).map(RecordedProgram::of).orElse(null)
              : null;
      functions.add(new Labelled(label, program));
    }
    return functions.toArray(Labelled[]::new);
  }

  /** How errors and defects differ from those recorded; both must have figures. */
  List<Change> compare(BaselineEntry recorded, Part part) {
    Figures figures = Objects.requireNonNull(part.result.figures());
    // A pair of several bodies has no one program, so only its figures are compared.
    if (recorded.program().isEmpty() || part.entry.program().isEmpty()) {
      RecordedFigures now = part.entry.measurement().orElseThrow();
      if (candidate.isCompiled()) {
        return new FormatOne(recorded, figures, now, true).everyChange();
      }
      return new FormatOne(recorded, figures, now, part.result.output() == null)
          .changes(input -> replay(part, input));
    }
    RecordedProgram program = recorded.program().get();
    List<List<String>> inputs = recorded.measurement().orElseThrow().recordedInputs();
    String what = "changes of " + part.entry.part() + " from " + program.digest() + " at " + inputs;
    Supplier<List<Change>> changes =
        () -> {
          try {
            return differences(program.pair(setup.limits()), recorded, part);
          } catch (BadInputException | UnsupportedException e) {
            return List.of(Change.worse("comparison", "possible", String.valueOf(e.getMessage())));
          }
        };
    return List.of(
        cache.value(
            key(what, check.options()),
            Change[].class,
            () -> work(changes).toArray(Change[]::new)));
  }

  private List<Change> differences(Pair whole, BaselineEntry recorded, Part part) {
    Pair old = whole.only(part.result.output());
    Supplier<Result> result =
        new Lazy<>(() -> new Job(List.of(), old).check(check.options(), effort.get()));
    List<long[]> inputs =
        recorded.measurement().orElseThrow().recordedInputs().stream()
            .map(input -> input.stream().mapToLong(Mark::bits).toArray())
            .toList();
    return DifferentialSearch.of(
        new DifferentialSearch.Side(old, () -> Optional.ofNullable(result.get().figures())),
        new DifferentialSearch.Side(
            Bodies.sole((Pair) job(part).target()).orElseThrow(),
            () -> Optional.ofNullable(part.result.figures())),
        inputs,
        check.options(),
        effort.get());
  }

  Job job(Part part) {
    Job job = candidate.jobs().get(part.job);
    return job.target() instanceof Pair pair
        ? new Job(job.operands(), pair.only(part.result.output()))
        : job;
  }

  private Optional<RecordedFigures> replay(Part part, List<String> input) {
    CheckOptions there = check.options().withInput(input.toArray(String[]::new));
    try {
      Result result = results("of " + part.entry.part(), there, () -> List.of(job(part))).get(0);
      return Optional.ofNullable(result.figures())
          .map(figures -> RecordedFigures.of(figures, there));
    } catch (UsageException noLongerTaken) {
      return Optional.empty();
    }
  }

  private List<Result> results(String what, CheckOptions options, Supplier<List<Job>> jobs) {
    String key = key(what, options);
    Optional<List<Result>> cached = cache.get(key).flatMap(Measurer::decoded);
    if (cached.isPresent()) {
      return cached.get();
    }
    List<Result> results =
        work(() -> jobs.get().stream().map(job -> job.check(options, effort.get())).toList());
    // Why there is no proof may lie with this machine: it may be unable to load the solver.
    if (results.stream()
        .map(Result::figures)
        .allMatch(
            figures ->
                figures == null
                    || figures.whyNotProved().isEmpty()
                    || figures.bound().isPresent())) {
      cache.put(key, ResultCodec.encode(results));
    }
    return results;
  }

  private <T> T work(Supplier<T> work) {
    T done = setup.limits().withStack(work);
    isCached = false;
    if (setup.listener().isStopped()) {
      throw new CancellationException("the gate was stopped");
    }
    return done;
  }

  private static Optional<List<Result>> decoded(byte[] bytes) {
    try {
      return Optional.of(ResultCodec.decode(bytes));
    } catch (IOException damaged) {
      return Optional.empty();
    }
  }

  Culprit culprit(Part part, List<String> input) {
    String key = key("culprit of " + part.entry.part() + " at " + input, check.options());
    return cache.value(
        key,
        Culprit.class,
        () -> Culprit.find(job(part), candidate.feed(), check.options(), part.result, input));
  }

  private String key(String what, CheckOptions options) {
    List<String> parts = new ArrayList<>(List.of(what, String.join(" ", options.words())));
    parts.add(String.join(" ", ReplayCommand.flagsOf(setup.limits())));
    parts.addAll(candidate.identity());
    return Cache.key(parts);
  }
}
