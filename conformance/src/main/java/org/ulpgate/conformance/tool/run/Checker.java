package org.ulpgate.conformance.tool.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.Behaviours;
import org.ulpgate.interpreter.eval.FastMath;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.eval.UnsupportedOps;
import org.ulpgate.interpreter.ir.DataFlow;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.UnsupportedException;

/** Holds the run of a lowered program against the exact reading of its source. */
public final class Checker {
  private final CheckOptions options;
  private final Effort effort;
  private final FailureWatch watch;

  /** The trials so far, by all that decides their outcome; null unless it checks stages. */
  private final @Nullable Map<List<Object>, Part> trials;

  public Checker(CheckOptions options, Effort effort) {
    this(options, effort, FailureWatch.NONE);
  }

  /** For one check, which is all that a watch serves. */
  public Checker(CheckOptions options, Effort effort, FailureWatch watch) {
    this(options, effort, watch, null);
  }

  private Checker(
      CheckOptions options,
      Effort effort,
      FailureWatch watch,
      @Nullable Map<List<Object>, Part> trials) {
    this.options = options;
    this.effort = effort;
    this.watch = watch;
    this.trials = trials;
  }

  /**
   * For the stages of one program, unsharded. It measures each kernel once, and measures a stage
   * even if nothing was lowered.
   */
  public static Checker ofStages(CheckOptions options, Effort effort) {
    return new Checker(options, effort, FailureWatch.NONE, new HashMap<>());
  }

  /** For one of so many equal pieces of its work. */
  Checker oneOf(int count) {
    return new Checker(options, effort.oneOf(count, effort.engine()), watch, trials);
  }

  /** For a question whose answer is not the verdict. */
  Checker unwatched() {
    return new Checker(options, effort, FailureWatch.NONE, trials);
  }

  public Result check(Target target) {
    return findings(target, Shard.WHOLE).result();
  }

  /** Does one shard's share of a check. */
  public Findings findings(Target target, Shard shard) {
    List<Part> parts =
        target instanceof Pair pair
            ? pair.lowered()
                .limits()
                .withStack(
                    () ->
                        new Checker(pair.options(options), effort, watch, trials)
                            .measure(pair, shard))
            : target instanceof Compiled code
                ? code.source()
                    .module()
                    .limits()
                    .withStack(() -> code.measure(options, effort, shard, watch))
                : List.of(Part.settled(((Target.Declined) target).result()));
    return new Findings(watch.close(parts), options.machine());
  }

  private List<Part> measure(Pair pair, Shard shard) {
    if (effort.progress().isStopped()) {
      return List.of(Part.undone(pair.result(Verdict.UNDECIDED, null), Shard.WHOLE));
    }
    FuncOp source = pair.source().entry();
    FuncOp lowered = pair.lowered().entry();
    if (trials == null
        && !pair.isExact()
        && DataFlow.same(pair.source(), source, pair.lowered(), lowered)
        && (!pair.isStaged()
            || Modules.print(pair.source()).equals(Modules.print(pair.lowered())))) {
      return pair.settled(
          Verdict.UNDECIDED, "nothing was lowered: both programs have the same ops");
    }
    try {
      if (pair.isStaged()) {
        return Bodies.measure(pair, this, shard);
      }
      UnsupportedOps unsupported = new UnsupportedOps();
      unsupported.add(pair.source(), source);
      unsupported.add(pair.lowered(), lowered);
      unsupported.requireNone();
      return plain(pair, shard);
    } catch (UnsupportedException e) {
      return pair.settled(Verdict.UNSUPPORTED, e.getMessage());
    }
  }

  private Part trial(ScalarFunction source, ScalarFunction lowered, Result open, Shard shard) {
    Supplier<Part> trial =
        () ->
            watch.run(
                open,
                () ->
                    new TrialRun(new Trial(source, lowered, options), open, effort, shard, watch)
                        .run());
    if (trials == null) {
      return trial.get();
    }
    List<Object> key = new ArrayList<>(List.of(FastMath.added(source, lowered)));
    for (ScalarFunction function : List.of(source, lowered)) {
      Behaviours all = function.behaviours(options.machine().fma());
      Collections.addAll(key, all.usual(), all.others(true).runs(), all.reordered());
    }
    Part part = trials.computeIfAbsent(key, same -> trial.get());
    return new Part(open, part.work(), part.measured(), part.proof());
  }

  /** For a pair that needs no raising. */
  List<Part> plain(Pair pair, Shard shard) {
    try {
      ScalarFunction exact = ScalarFunction.of(pair.source(), pair.source().entry());
      ScalarFunction run = ScalarFunction.of(pair.lowered(), pair.lowered().entry());
      if (WholeTensors.suits(exact, options)) {
        return new TensorCheck(pair, options, effort, watch)
            .run("a conversion may be skipped", shard);
      }
      int count = exact.results().size();
      List<Part> parts =
          new ArrayList<>(new TensorCheck(pair, options, effort, watch).shapeFaults());
      List<Integer> outputs = parts.isEmpty() ? pair.outputs(count) : List.of();
      Checker share = oneOf(outputs.size());
      for (int output : outputs) {
        ScalarFunction before = exact.only(output, output + 1);
        ScalarFunction after = run.only(output, output + 1);
        Result open = pair.open(output, count, before, after, null);
        parts.add(share.trial(before, after, open, shard.after(parts.size())));
      }
      return parts.isEmpty()
          ? pair.settled(Verdict.UNDECIDED, "there is no result to check")
          : parts;
    } catch (ScalarFunction.NotElementwiseException e) {
      return new TensorCheck(pair, options, effort, watch)
          .run(String.valueOf(e.getMessage()), shard);
    }
  }
}
