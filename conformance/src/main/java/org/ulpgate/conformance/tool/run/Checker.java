package org.ulpgate.conformance.tool.run;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.eval.UnsupportedOps;
import org.ulpgate.interpreter.ir.DataFlow;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.UnsupportedException;

/** Holds the run of a lowered program against the exact reading of its source. */
public final class Checker {
  private final CheckOptions options;
  private final Effort effort;

  public Checker(CheckOptions options, Effort effort) {
    this.options = options;
    this.effort = effort;
  }

  public Result check(Target target) {
    return findings(target, Shard.WHOLE).result();
  }

  /** Does one shard's share of a check. */
  public Findings findings(Target target, Shard shard) {
    List<Part> parts =
        target instanceof Pair pair
            ? pair.lowered().limits().withStack(() -> measure(pair, shard))
            : List.of(Part.settled(((Target.Declined) target).result()));
    return new Findings(parts, options.machine());
  }

  private List<Part> measure(Pair pair, Shard shard) {
    if (effort.progress().isStopped()) {
      return List.of(Part.undone(pair.result(Verdict.UNDECIDED, null), Shard.WHOLE));
    }
    FuncOp source = pair.source().entry();
    FuncOp lowered = pair.lowered().entry();
    if (DataFlow.same(pair.source(), source, pair.lowered(), lowered)) {
      return pair.settled(
          Verdict.UNDECIDED, "nothing was lowered: both programs have the same ops");
    }
    try {
      UnsupportedOps unsupported = new UnsupportedOps();
      unsupported.add(pair.source(), source);
      unsupported.add(pair.lowered(), lowered);
      unsupported.requireNone();
      return measure(pair, source, lowered, shard);
    } catch (UnsupportedException e) {
      return pair.settled(Verdict.UNSUPPORTED, e.getMessage());
    }
  }

  private List<Part> measure(Pair pair, FuncOp source, FuncOp lowered, Shard shard) {
    try {
      ScalarFunction exact = ScalarFunction.of(pair.source(), source);
      ScalarFunction run = ScalarFunction.of(pair.lowered(), lowered);
      int count = exact.results().size();
      List<Part> parts = new ArrayList<>(new TensorCheck(pair, options, effort).shapeFaults());
      List<Integer> outputs = parts.isEmpty() ? pair.outputs(count) : List.of();
      Effort share = effort.oneOf(outputs.size(), effort.engine());
      for (int output : outputs) {
        ScalarFunction before = exact.only(output, output + 1);
        ScalarFunction after = run.only(output, output + 1);
        Result open = pair.open(output, count, before, after, null);
        parts.add(new Trial(before, after, options).run(open, share, shard.after(parts.size())));
      }
      return parts.isEmpty()
          ? pair.settled(Verdict.UNDECIDED, "there is no result to check")
          : parts;
    } catch (ScalarFunction.NotElementwiseException e) {
      return new TensorCheck(pair, options, effort).run(String.valueOf(e.getMessage()), shard);
    }
  }
}
