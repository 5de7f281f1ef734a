package org.ulpgate.conformance.tool.accuracy;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.tool.run.Checker;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.conformance.tool.run.Target;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.ShapedType;

/** Three lowerings of one op, each held to the bound of the last. */
public record SetComparison(
    Bound bound, Optional<Measured> classic, Optional<Measured> upstream, Measured own) {

  /** A lowering's result, and its cost as {@link #opCount} gives it. */
  public record Measured(Result result, int ops) {}

  /** Measures them. Upstream's is the first of the pairs whose source is just that op. */
  public static SetComparison of(
      String set, Bound bound, List<Pair> pairs, CheckOptions coverage, Effort effort) {
    Checker checker = new Checker(bound.demandedOf(coverage), effort);
    Optional<Pair> upstream = pairs.stream().filter(pair -> lowers(pair, bound)).findFirst();
    return new SetComparison(
        bound,
        builtIn(bound, "classic").map(pair -> measure(pair, checker)),
        upstream.map(pair -> measure(pair, checker)),
        measure(builtIn(bound, set).orElseThrow(), checker));
  }

  /** The ops of a program's entry function, but for constants and the return. */
  public static int opCount(ModuleOp module) {
    return (int) work(module).count();
  }

  private static Stream<Op> work(ModuleOp module) {
    return module.entry().body().allOps().stream()
        .filter(op -> !op.results().isEmpty() && !op.name().contains(".constant"));
  }

  private static boolean lowers(Pair pair, Bound bound) {
    List<Op> ops = work(pair.source()).toList();
    return ops.size() == 1
        && ops.get(0).name().equals(bound.op())
        && ops.get(0).operands().equals(pair.source().entry().body().arguments())
        && ((ShapedType) ops.get(0).operands().get(0).type())
            .element()
            .equals(Lookup.type(bound.type()))
        && !work(pair.lowered()).map(Op::name).toList().equals(List.of(bound.op()));
  }

  private static Optional<Pair> builtIn(Bound bound, String set) {
    Target target = Target.lowering(bound.op(), Lookup.type(bound.type()), Lookup.lowerings(set));
    return target instanceof Pair pair && opCount(pair.lowered()) > 1
        ? Optional.of(pair)
        : Optional.empty();
  }

  private static Measured measure(Pair pair, Checker checker) {
    return new Measured(checker.check(pair), opCount(pair.lowered()));
  }
}
