package org.ulpgate.conformance.check;

import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.score.Effort;
import org.ulpgate.interpreter.eval.ScalarFunction;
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
    Result result =
        target instanceof Target.Declined declined ? declined.result() : measure((Pair) target);
    return withRequirements(result).on(options.machine().label());
  }

  /** A property that was required but could not be measured must not pass unseen. */
  private Result withRequirements(Result result) {
    Figures figures = result.figures();
    for (Property property : Property.values()) {
      if (result.verdict() == Verdict.PASS
          && options.required().contains(property)
          && (figures == null
              || figures.breaks().stream().noneMatch(found -> found.property() == property))) {
        String reason =
            property.label() + " is required, but is not measured for this source or machine";
        return new Result(
            result.name(), result.type(), result.lowering(), Verdict.UNDECIDED, reason, figures);
      }
    }
    return result;
  }

  private Result measure(Pair pair) {
    FuncOp source = pair.source().entry();
    FuncOp lowered = pair.lowered().entry();
    if (DataFlow.same(pair.source(), source, pair.lowered(), lowered)) {
      return pair.result(
          Verdict.UNDECIDED, "nothing was lowered: both programs have the same ops", null);
    }
    try {
      return measure(pair, source, lowered);
    } catch (UnsupportedException e) {
      return pair.result(Verdict.UNSUPPORTED, e.getMessage(), null);
    }
  }

  private Result measure(Pair pair, FuncOp source, FuncOp lowered) {
    try {
      ScalarFunction exact = ScalarFunction.of(pair.source(), source);
      ScalarFunction run = ScalarFunction.of(pair.lowered(), lowered);
      return exact.results().isEmpty()
          ? pair.result(Verdict.UNDECIDED, "there is no result to check", null)
          : judged(pair, new Trial(exact, run, options).run(effort), null);
    } catch (ScalarFunction.NotElementwiseException e) {
      return new TensorCheck(pair, options, effort).run(String.valueOf(e.getMessage()));
    }
  }

  static Result judged(Pair pair, Figures figures, @Nullable String note) {
    if (figures.firstFailure().isPresent()) {
      return pair.result(Verdict.FAIL, note, figures);
    }
    if (figures.leftOut() == figures.inputs()) {
      return pair.result(Verdict.UNDECIDED, "every input was left out", figures);
    }
    return pair.result(
        figures.undecided().isPresent() ? Verdict.UNDECIDED : Verdict.PASS, note, figures);
  }
}
