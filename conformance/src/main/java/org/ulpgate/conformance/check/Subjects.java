package org.ulpgate.conformance.check;

import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.score.Subject;
import org.ulpgate.conformance.score.Subject.Part;
import org.ulpgate.conformance.score.Subject.Status;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;

/** Folds what two functions leave open, such as poison, into the kernel that is judged. */
public final class Subjects {
  private Subjects() {}

  public static Subject of(ScalarFunction source, ScalarFunction lowered) {
    List<Part> parts = new ArrayList<>();
    for (ElementType result : source.results()) {
      parts.addAll(result.isComplex() ? List.of(Part.REAL, Part.IMAGINARY) : List.of(Part.WHOLE));
    }
    return new Subject(
        source.kernel(),
        source.kernel(),
        judged(source, lowered),
        parts,
        source.exact(),
        source.computingOps() > 1);
  }

  /** For a module that is known to be elementwise, such as one of a single op. */
  public static ScalarFunction elementwise(ModuleOp module) {
    try {
      return ScalarFunction.of(module, module.entry());
    } catch (ScalarFunction.NotElementwiseException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static Kernel judged(ScalarFunction source, ScalarFunction lowered) {
    List<Expr> inputs = lowered.kernel().freshInputs();
    List<Expr> due = source.kernel().inline(inputs);
    List<Expr> got = new ArrayList<>(lowered.kernel().inline(inputs));
    List<Expr> sourceFlags = source.flags().inline(inputs);
    List<Expr> loweredFlags = lowered.flags().inline(inputs);
    List<Expr> sourceOpen = source.signOpen().inline(inputs);
    List<Expr> loweredOpen = lowered.signOpen().inline(inputs);
    int results = source.results().size();
    Expr allPoison = Expr.bool(true);
    Expr newPoison = Expr.bool(false);
    for (int result = 0, output = 0; result < results; result++) {
      Expr anything = sourceFlags.get(result);
      allPoison = allPoison.and(anything);
      newPoison = newPoison.or(loweredFlags.get(result).and(anything.not()));
      for (int part = 0; part < source.results().get(result).partCount(); part++, output++) {
        Expr value = got.get(output);
        if (value.type().isFloat()) {
          // Where the lowering may give either zero, it is held to the worse; where the source may,
          // to neither.
          value = select(loweredOpen.get(result), value.copySign(due.get(output).neg()), value);
          Expr unsigned = select(value.eq(value.like(0)), due.get(output), value);
          value = select(sourceOpen.get(result), unsigned, value);
        }
        got.set(output, results > 1 ? select(anything, due.get(output), value) : value);
      }
    }
    if (!source.hasFlags() && !lowered.hasFlags()) {
      return Kernel.of(inputs, got);
    }
    Expr status = select(newPoison, Status.POISON.code(), Status.DEFINED.code());
    status = select(loweredFlags.get(results), Status.UNDEFINED.code(), status);
    status = select(sourceFlags.get(results).or(allPoison), Status.LEFT_OUT.code(), status);
    return Subject.withStatus(inputs, got, status);
  }
}
