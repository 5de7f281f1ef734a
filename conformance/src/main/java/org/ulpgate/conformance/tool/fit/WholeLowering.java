package org.ulpgate.conformance.tool.fit;

import static org.ulpgate.numerics.fit.Minimax.brief;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.ShapeLowerings;
import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.Base;
import org.ulpgate.interpreter.lowering.parts.Coefficients;
import org.ulpgate.numerics.fit.Fit;
import org.ulpgate.numerics.fit.FitException;
import org.ulpgate.numerics.fit.Formula;
import org.ulpgate.numerics.fit.Minimax;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * A lowering for every input: a range reduction, the shortest fit that meets a budget, a scaling.
 */
public final class WholeLowering {
  /** What roundings cost a narrower type, in ulps: it is computed in f32 and rounded once more. */
  private static final double NARROW_ROUNDINGS = 0.501;

  /** A coarser fit would no longer be positive, or 1 at 0. */
  private static final double COARSEST = 0.01;

  private static final int POINTS = 4096;
  private static final double GOLDEN_RATIO = 0.6180339887498949;

  private final Formula function;
  private final RangeReduction reduction;
  private final Base base;
  private final FloatFormat format;
  private final boolean fma;
  private final Fit fit;
  private final List<String> table = new ArrayList<>();

  /**
   * Fits and measures it.
   *
   * @throws FitException if the function is not the reduction's, or the budget is too small
   */
  public WholeLowering(
      Formula function, RangeReduction reduction, FloatFormat format, double maxUlp, boolean fma) {
    this.function = function;
    this.reduction = reduction;
    this.format = format;
    this.fma = fma;
    this.base = reduction.base(function);
    FloatFormat working = format == FloatFormat.F64 ? format : FloatFormat.F32;
    double least = working == format ? 1 : 0.51;
    if (maxUlp < least) {
      throw new FitException(
          "in %s the least budget is %s ulp".formatted(format, Decimals.shortest(least)));
    }
    double spare = maxUlp - (working == format ? reduction.roundings : NARROW_ROUNDINGS);
    double error = Math.min(Math.scalb(spare, -format.precision()), COARSEST);
    this.fit =
        Fit.of(
            Minimax.within(reduction.problem(), error), new Fit.Storage(working, 0, false, true));
    table.add("lowering: " + function + " for every " + format + " x");
    table.add(measured(maxUlp));
    FitReport.table(fit).forEach(line -> table.add("  " + line));
  }

  /** What was measured, and under it the fit. */
  public List<String> table() {
    return List.copyOf(table);
  }

  /** The function in StableHLO, under the table as a comment. */
  public List<String> mlir() {
    List<String> lines = new ArrayList<>();
    table.forEach(line -> lines.add("// " + line));
    lines.addAll(Modules.print(module(Shape.SCALAR)).lines().toList());
    return lines;
  }

  private ModuleOp module(Shape shape) {
    return new LoweringSet("fit", ShapeLowerings.table())
        .function(
            ShapedType.tensor(shape, ElementType.of(format)), List.of("x"), x -> lower(x.get(0)));
  }

  private Term lower(Term x) {
    if (fma) {
      x.builder().useFma();
    }
    Coefficients coefficients = new Coefficients("", fit.scheme().numerator(), List.of());
    return format == fit.scheme().format()
        ? reduction.lower(x, base, coefficients)
        : reduction.lower(x.convert(ElementType.F32), base, coefficients).convert(x.element());
  }

  /** Runs the lowering against the function itself, which also shows that the base is right. */
  private String measured(double maxUlp) {
    long[] inputs =
        IntStream.range(0, POINTS)
            .mapToDouble(i -> reduction.input(i * GOLDEN_RATIO % 1, i % 2 == 0, base, format))
            .filter(Double::isFinite)
            .mapToLong(format::encode)
            .distinct()
            .toArray();
    Shape shape = Shape.of(inputs.length);
    ModuleOp module = module(shape);
    List<Tensor> arguments = List.of(Tensor.of(ElementType.of(format), shape, inputs));
    Tensor results =
        Evaluator.run(module, module.entry(), arguments, Limits.DEFAULT).results().get(0);
    double worst = 0;
    int points = 0;
    for (int i = 0; i < inputs.length; i++) {
      double x = format.decode(inputs[i]);
      double got = format.decode(results.bits(0, i));
      // A formula gives 0 for whatever is tiny.
      if (Double.isFinite(got) && Math.abs(got) > 1e-240) {
        double ulps = ulps(got, function.at(x));
        if (ulps > maxUlp) {
          String input = Decimals.shortest(format, inputs[i]);
          throw reduction.misfit(function, ": the lowering is over the budget at x = " + input);
        }
        worst = Math.max(worst, ulps);
        points++;
      }
    }
    return String.format(
        Locale.ROOT,
        "measured: %s ulp on %,d inputs, budget %s",
        brief(worst),
        points,
        Decimals.shortest(maxUlp));
  }

  private double ulps(double got, Optional<BigDecimal> exact) {
    return exact
        .map(
            value ->
                Math.scalb(
                    new BigDecimal(got).subtract(value).abs().doubleValue(),
                    -format.ulpExponent(Math.getExponent(value.doubleValue()))))
        .orElse(Double.POSITIVE_INFINITY);
  }
}
