package org.ulpgate.conformance.api;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Dump;
import org.ulpgate.conformance.job.Job;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.job.ReplayCommand;
import org.ulpgate.conformance.job.Selection;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.tool.explain.Checked;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.conformance.tool.run.Checker;
import org.ulpgate.conformance.tool.run.FailureWatch;
import org.ulpgate.conformance.tool.run.Findings;
import org.ulpgate.conformance.tool.shard.Entry;
import org.ulpgate.conformance.tool.shard.Merge;
import org.ulpgate.conformance.tool.shard.Run;
import org.ulpgate.conformance.tool.shard.ShardFile;
import org.ulpgate.interpreter.compile.SimdEngine;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.eval.Signatures;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.lowering.Lowering;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.text.Arguments;
import org.ulpgate.interpreter.text.Source;

/**
 * Parses, runs, lowers and checks MLIR. An instance is immutable and may be shared by threads.
 *
 * <pre>{@code
 * Report report = new Ulpgate().check(Check.op("chlo.erf", "f16"));
 * System.out.println(report);
 * }</pre>
 *
 * <p>A lowering that is wrong gives a failing {@link Report}, not an exception. Malformed input
 * throws {@link BadInputException}, a request that cannot be met {@link UsageException}, and a run
 * of an unknown op {@link UnsupportedException}.
 */
public final class Ulpgate {
  private static final int MAX_THREADS = 1024;
  private static final AtomicBoolean SLOWNESS_NOTED = new AtomicBoolean();

  private final int threads;
  private final Limits limits;
  private final Listener listener;
  private final @Nullable Path witnesses;
  private final boolean reference;
  private final boolean failFast;

  /** With a thread for each core and the default limits. */
  public Ulpgate() {
    this(
        Runtime.getRuntime().availableProcessors(),
        Limits.DEFAULT,
        Listener.DEFAULT,
        null,
        false,
        false);
  }

  private Ulpgate(
      int threads,
      Limits limits,
      Listener listener,
      @Nullable Path witnesses,
      boolean reference,
      boolean failFast) {
    this.failFast = failFast;
    this.reference = reference;
    this.witnesses = witnesses;
    this.threads = threads;
    this.limits = limits;
    this.listener = listener;
  }

  /** Checks on so many threads, which changes no result. */
  public Ulpgate withThreads(int count) {
    if (count < 1 || count > MAX_THREADS) {
      throw new UsageException("--threads takes a number from 1 to " + MAX_THREADS);
    }
    return new Ulpgate(count, limits, listener, witnesses, reference, failFast);
  }

  /** Refuses input past these sizes. */
  public Ulpgate withLimits(Limits other) {
    return new Ulpgate(threads, other, listener, witnesses, reference, failFast);
  }

  /** Tells a listener of progress, notes and each result, and lets it stop a check. */
  public Ulpgate withListener(Listener other) {
    return new Ulpgate(threads, limits, other, witnesses, reference, failFast);
  }

  /**
   * Saves the tensors of each failing input there as .npy files, which its replay command names.
   */
  public Ulpgate withWitnessFolder(Path folder) {
    return new Ulpgate(threads, limits, listener, folder, reference, failFast);
  }

  /** Checks by the definition alone, with no estimate, shortcut or SIMD. It changes no result. */
  public Ulpgate withReference(boolean alone) {
    return new Ulpgate(threads, limits, listener, witnesses, alone, failFast);
  }

  /**
   * Ends a {@link #check} at its first failure. The figures are then partial, and a note of the
   * report names the checks that were not begun. Without a failure it changes nothing.
   */
  public Ulpgate withFailFast(boolean stops) {
    return new Ulpgate(threads, limits, listener, witnesses, reference, stops);
  }

  /** Parses and verifies MLIR text. */
  public ModuleOp parse(String text) {
    return Modules.parse(Source.of("<text>", text), limits);
  }

  /** Parses and verifies an MLIR file. */
  public ModuleOp read(Path file) {
    return Modules.read(file.toString(), limits);
  }

  /** MLIR text that parses to the same program. */
  public String print(ModuleOp module) {
    return Modules.print(module);
  }

  /** Runs {@code @main}, or else the only public function, on literals such as {@code [0.5, 1]}. */
  public Evaluator.Outcome run(ModuleOp module, String... literals) {
    List<Tensor> arguments = new ArrayList<>();
    for (ShapedType type : Signatures.parameters(module.entry(), literals.length)) {
      int index = arguments.size();
      arguments.add(Arguments.parse(Source.of("argument " + index, literals[index]), type, limits));
    }
    return run(module, module.entry().name(), arguments);
  }

  /** Runs a function. The outcome has its results, and a message for each check op that failed. */
  public Evaluator.Outcome run(ModuleOp module, String function, List<Tensor> arguments) {
    return Evaluator.run(module, module.function(function, module.location()), arguments, limits);
  }

  /** Lowers with a built-in set, such as {@code accurate}. */
  public ModuleOp lower(ModuleOp module, String lowering) {
    return lower(module, Lookup.lowerings(lowering));
  }

  /** Lowers with any set; an {@link UnsupportedException} if it declines an op. */
  public ModuleOp lower(ModuleOp module, LoweringSet lowering) {
    LoweringSet.Lowered lowered = module.limits().withStack(() -> lowering.apply(module));
    if (!lowered.declined().isEmpty()) {
      throw new UnsupportedException(
          Location.of(lowering.name()), String.join("\n", lowered.declined()));
    }
    return lowered.module();
  }

  /** A set of one lowering: an op of one operand, by a formula in the builder's terms. */
  public static LoweringSet lowering(String op, UnaryOperator<Term> formula) {
    return lowering(op, 1, operands -> formula.apply(operands.get(0)));
  }

  /** A set of one lowering, of an op of two operands. */
  public static LoweringSet lowering(String op, BinaryOperator<Term> formula) {
    return lowering(op, 2, operands -> formula.apply(operands.get(0), operands.get(1)));
  }

  private static LoweringSet lowering(String op, int arity, Function<List<Term>, Term> formula) {
    Lowering rule =
        (replaced, builder, operands) -> {
          Lowering.declineIf(
              operands.size() != arity, "its formula takes " + Wording.count(arity, "operand"));
          return formula.apply(operands);
        };
    return new LoweringSet("custom", Map.of(Lookup.op(op), rule));
  }

  /** Finds how wrong each lowering is at worst, and where. */
  public Report check(Check check) {
    Selection selection = check.select(limits);
    listener.starting(selection.jobs());
    Effort effort = effort();
    List<Checked> checks = new ArrayList<>();
    for (Job job : selection.jobs()) {
      Result result = checker(check, effort).check(job.target());
      Checked checked =
          new Checked(
              job.target(), check.options(), job.replay(check.options()).addTo(result, witnesses));
      checks.add(checked);
      listener.finished(checked);
      if (endsRun(result)) {
        break;
      }
    }
    List<String> skipped =
        selection.jobs().stream().skip(checks.size()).map(job -> job.target().title()).toList();
    return Report.ofChecks(checks, Entry.Skipped.noted(selection.notes(), skipped));
  }

  private Checker checker(Check check, Effort effort) {
    return new Checker(check.options(), effort, new FailureWatch(listener::failing, failFast));
  }

  private boolean endsRun(Result result) {
    return failFast && result.verdict() == Verdict.FAIL;
  }

  /**
   * Checks the program after each pass of a compiler. The report's notes name the first pass that
   * breaks the budget, and the line to blame.
   */
  public Report bisect(Dump dump, CheckOptions options) {
    List<Job> jobs = limits.withStack(() -> dump.jobs(limits));
    listener.starting(jobs);
    Checker checker = Checker.ofStages(options, effort());
    List<Checked> checks = new ArrayList<>();
    for (Job job : jobs) {
      checks.add(new Checked(job.target(), options, checker.check(job.target())));
      listener.finished(checks.get(checks.size() - 1));
    }
    return Report.ofChecks(checks, Bisection.conclusion(checks));
  }

  /** Does one shard's share of each check. Only {@link #merge} speaks for the whole. */
  public Report check(Check check, Shard shard) {
    Selection selection = check.select(limits);
    listener.starting(selection.jobs());
    CheckOptions options = check.options();
    Effort effort = effort();
    boolean isOver = false;
    List<Entry> entries = new ArrayList<>();
    for (Job job : selection.jobs()) {
      if (isOver) {
        entries.add(new Entry.Skipped(job.target().title()));
        continue;
      }
      Findings findings =
          checker(check, effort).findings(job.target(), shard.after(entries.size()));
      Entry.Divided entry = new Entry.Divided(findings, job.replay(options));
      entries.add(entry);
      Optional<Result> share = entry.alone(shard);
      share.ifPresent(result -> listener.finished(new Checked(job.target(), options, result)));
      isOver = share.filter(this::endsRun).isPresent();
    }
    List<String> inputs =
        limits.withStack(() -> selection.jobs().stream().map(Job::digest).toList());
    return Report.of(
        new ShardFile(
            Run.of("check", inputs, withLimitFlags(options.words()), selection.notes()),
            shard,
            entries));
  }

  /** Runs files that check themselves. */
  public Report conform(Conform suite) {
    return Report.of("conform", suite.run(suite.files(), limits), List.of());
  }

  /** Runs one shard's share of the files. Only {@link #merge} speaks for the whole. */
  public Report conform(Conform suite, Shard shard) {
    List<String> files = suite.files();
    Run run =
        Run.of("conform", Conform.digests(files, limits), withLimitFlags(suite.words()), List.of());
    List<String> own =
        IntStream.range(0, files.size()).filter(shard::owns).mapToObj(files::get).toList();
    Iterator<Entry.Whole> outcomes = suite.run(own, limits).iterator();
    List<Entry> entries = new ArrayList<>();
    for (int position = 0; position < files.size(); position++) {
      entries.add(shard.owns(position) ? outcomes.next() : new Entry.Elsewhere());
    }
    return Report.of(new ShardFile(run, shard, entries));
  }

  private List<String> withLimitFlags(List<String> words) {
    return Stream.concat(words.stream(), ReplayCommand.flagsOf(limits).stream()).toList();
  }

  /**
   * The report that one run would have given, from the {@link Report#json} of each of its shards,
   * in any order. No program is read again.
   *
   * @throws UsageException if a shard is missing, repeated, unfinished or of another run
   */
  public static Report merge(List<String> shards) {
    return mergeFiles(
        IntStream.range(0, shards.size())
            .mapToObj(i -> ShardFile.parse("text " + (i + 1), shards.get(i)))
            .toList(),
        null);
  }

  /**
   * Like {@link #merge}, for shards from {@link ShardFile#read}; it saves witnesses if given a
   * folder.
   */
  public static Report mergeFiles(List<ShardFile> shards, @Nullable Path witnesses) {
    List<Entry.Whole> results = Merge.of(shards, witnesses);
    return Report.of(shards.get(0).run().command(), results, Merge.notes(shards));
  }

  /** The engine, threads and listener, for the packages below this one that take them. */
  public Effort effort() {
    if (reference) {
      return new Effort(Engine.PLAIN, threads, listener, true);
    }
    Engine engine = SimdEngine.orPlain();
    if (!engine.compiles() && !SLOWNESS_NOTED.getAndSet(true)) {
      listener.note(
          "the Vector API is off, so checks give the same results far more slowly; start Java with --add-modules jdk.incubator.vector");
    }
    return new Effort(engine, threads, listener);
  }
}
