package org.ulpgate.conformance.check;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.score.Effort;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.DataFlow;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.lowering.LoweringSet;

/** Holds the run of a lowered program against the exact reading of its source. */
public final class Checker {
  private final CheckOptions options;
  private final Effort effort;

  public Checker(CheckOptions options, Effort effort) {
    this.options = options;
    this.effort = effort;
  }

  /** Checks a built-in lowering of one op. */
  public Result check(String op, ElementType type, LoweringSet lowerings) {
    ModuleOp source = Modules.ofOneOp(op, type);
    LoweringSet.Lowered lowered = lowerings.apply(source);
    if (!lowered.declined().isEmpty() || lowered.rewritten() == 0) {
      String reason =
          lowered.declined().isEmpty()
              ? lowerings.name() + " has no lowering of " + op + " for " + type.shortName()
              : lowered.declined().get(0).substring((op + ": ").length());
      return new Result(op, type.shortName(), lowerings.name(), Verdict.UNSUPPORTED, reason, null);
    }
    return check(new Pair(op, lowerings.name(), source, lowered.module()));
  }

  /** Checks a user's lowering of one op, in the element type that its function takes. */
  public Result check(String op, ModuleOp lowered) {
    FuncOp function = lowered.entry();
    List<Type> inputs = function.type().inputs();
    if (inputs.isEmpty() || !(inputs.get(inputs.size() - 1) instanceof ShapedType operand)) {
      throw new BadInputException(
          function.location(), "@" + function.name() + " must take the operands of " + op);
    }
    ModuleOp source = Modules.ofOneOp(op, operand.element());
    requireAlike(source.entry(), function, false, op);
    return measure(new Pair(op, null, source, lowered));
  }

  /**
   * Checks the entry functions of a pair.
   *
   * @throws BadInputException if their types differ
   */
  public Result check(Pair pair) {
    requireAlike(pair.source().entry(), pair.lowered().entry(), true, "the source");
    return measure(pair);
  }

  private static void requireAlike(FuncOp source, FuncOp lowered, boolean shapesToo, String what) {
    boolean alike =
        shapesToo
            ? Type.areCompatible(source.type().inputs(), lowered.type().inputs())
                && Type.areCompatible(source.type().results(), lowered.type().results())
            : elementwise(source.type()).equals(elementwise(lowered.type()));
    if (!alike) {
      Type.Signature due = shapesToo ? source.type() : elementwise(source.type());
      throw new BadInputException(
          lowered.location(),
          "@" + lowered.name() + " has type " + lowered.type() + ", but " + what + " has " + due);
    }
  }

  private static Type.Signature elementwise(Type.Signature signature) {
    return new Type.Signature(elements(signature.inputs()), elements(signature.results()));
  }

  private static List<Type> elements(List<Type> types) {
    return types.stream()
        .map(type -> type instanceof ShapedType shaped ? ShapedType.scalar(shaped.element()) : type)
        .toList();
  }

  private Result measure(Pair pair) {
    FuncOp source = pair.source().entry();
    FuncOp lowered = pair.lowered().entry();
    if (DataFlow.same(pair.source(), source, pair.lowered(), lowered)) {
      return result(
          pair, Verdict.UNDECIDED, "nothing was lowered: both programs have the same ops", null);
    }
    if (source.type().results().isEmpty()) {
      return result(pair, Verdict.UNDECIDED, "there is no result to check", null);
    }
    try {
      Figures figures =
          trial(
                  ScalarFunction.of(pair.source(), source),
                  ScalarFunction.of(pair.lowered(), lowered))
              .run(effort);
      return judged(pair, figures);
    } catch (UnsupportedException | ScalarFunction.NotElementwiseException e) {
      return result(pair, Verdict.UNSUPPORTED, e.getMessage(), null);
    }
  }

  private Trial trial(ScalarFunction source, ScalarFunction lowered) {
    return new Trial(
        Subjects.of(source, lowered), slots(source.arguments()), slots(source.results()), options);
  }

  private static List<Slot> slots(List<ElementType> types) {
    return types.stream()
        .map(type -> new Slot(type.scalar(), type.isUnsigned(), type.isComplex()))
        .toList();
  }

  private static Result judged(Pair pair, Figures figures) {
    if (figures.firstFailure().isPresent()) {
      return result(pair, Verdict.FAIL, null, figures);
    }
    if (figures.leftOut() == figures.inputs()) {
      return result(pair, Verdict.UNDECIDED, "every input was left out", figures);
    }
    return result(
        pair, figures.undecided().isPresent() ? Verdict.UNDECIDED : Verdict.PASS, null, figures);
  }

  /** A pair goes by the element type of its first argument. */
  private static Result result(
      Pair pair, Verdict verdict, @Nullable String message, @Nullable Figures figures) {
    Type.Signature signature = pair.source().entry().type();
    String type =
        Stream.concat(signature.inputs().stream(), signature.results().stream())
            .flatMap(
                each ->
                    each instanceof ShapedType shaped
                        ? Stream.of(shaped.element().shortName())
                        : Stream.empty())
            .findFirst()
            .orElse(null);
    return new Result(pair.name(), type, pair.lowering(), verdict, message, figures);
  }
}
