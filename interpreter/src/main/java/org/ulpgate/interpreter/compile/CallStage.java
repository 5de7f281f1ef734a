package org.ulpgate.interpreter.compile;

import static org.ulpgate.interpreter.kernel.ScalarType.BOOL;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.estimate.Estimates;
import org.ulpgate.interpreter.estimate.LanePolynomial;
import org.ulpgate.interpreter.estimate.StepPolynomial;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.oracle.LocalPolynomial;
import org.ulpgate.numerics.oracle.MathFunction;

/**
 * A correctly rounded function in a format narrower than f64, or one in f64 of which only its
 * conversion to such a format is seen. An estimate with a bound rounds nearly all lanes, and the
 * oracle takes those that it leaves in doubt.
 *
 * <p>The estimate is a polynomial where the arguments are known to lie close together, else one of
 * the {@link Estimates}. With neither, the oracle takes all.
 */
final class CallStage implements Stage {
  private final Engine engine;
  private final int index;
  private final Step step;
  private final ScalarType seenAs;
  private final ScalarStage oracle;
  private final List<Expr> arguments = new ArrayList<>();

  CallStage(Engine engine, Kernel kernel, int index, ScalarType seenAs, ScalarStage oracle) {
    this.seenAs = seenAs;
    this.engine = engine;
    this.index = index;
    this.step = kernel.step(index);
    this.oracle = oracle;
    for (int k = 0; k < step.arity(); k++) {
      boolean uniform = kernel.step(step.operand(k)).primitive() == Primitive.UNIFORM;
      arguments.add(uniform ? Expr.uniform(step.type()) : Expr.input(step.type()));
    }
  }

  /** The estimate that needs to know nothing of the arguments. */
  private Optional<Kernel> anywhere() {
    MathFunction function = step.operation().function();

    // The second half covers the rounding of the two products.
    double slack = 2 * Estimates.RELATIVE_ERROR;
    return Estimates.of(function, arguments.stream().map(x -> x.convert(F64)).toList())
        .map(
            value ->
                between(
                    arguments, value.mul(value.like(1 - slack)), value.mul(value.like(1 + slack))));
  }

  /** The ends have one sign, so they differ as numbers wherever they differ in bits. */
  private Kernel between(List<Expr> inputs, Expr oneEnd, Expr otherEnd) {
    Expr rounded = oneEnd.convert(seenAs);
    Expr other = otherEnd.convert(seenAs);
    Expr doubt =
        seenAs == F32
            ? rounded.lt(other).or(other.lt(rounded))
            : rounded.asInteger().ne(other.asInteger());
    return withDoubt(inputs, rounded.convert(step.type()), doubt);
  }

  private static Kernel withDoubt(List<Expr> inputs, Expr rounded, Expr doubt) {
    return Kernel.of(inputs, List.of(rounded, doubt), List.of(doubt));
  }

  @Override
  public Bound bind(IntFunction<Column> columns, int[] tallies) {
    return new Estimating(columns, oracle.bind(columns, tallies));
  }

  private final class Estimating extends Bound {
    private final List<Column> operands = new ArrayList<>();
    private final List<Column> outputs;
    private final Column doubt = Column.tile(BOOL);
    private final ScalarStage.Lanes lanes;
    private final LanePolynomial polynomial = new LanePolynomial();
    private final StepPolynomial steps = new StepPolynomial();

    /** By their uniforms and arguments. Each is compiled when first needed. */
    private final Map<List<Object>, Program> fits = new HashMap<>();

    private @Nullable Program general;
    private boolean triedGeneral;
    private @Nullable Program fitted;

    Estimating(IntFunction<Column> columns, ScalarStage.Lanes lanes) {
      for (int k = 0; k < step.arity(); k++) {
        operands.add(columns.apply(step.operand(k)));
      }
      this.outputs = List.of(columns.apply(index), doubt);
      this.lanes = lanes;
    }

    @Override
    public void assume(List<Range> ranges) {
      fitted = null;
      if (ranges.isEmpty()) {
        return;
      }
      CallFit fit = new CallFit(step, seenAs, ranges);
      int varying = fit.onlyVaryingArgument();
      LocalPolynomial found =
          (varying < 0 ? fit.inQuotient() : fit.inArgument(varying)).orElse(null);
      List<Integer> used = varying < 0 ? List.of(0, 1) : List.of(varying);
      if (found == null
          || Kernel.pick(arguments, used).stream()
              .anyMatch(x -> x.operation().primitive() == Primitive.UNIFORM)) {
        return;
      }
      boolean inSteps =
          varying >= 0
              && step.type() == F32
              && steps.load(found, ranges.get(step.operand(varying)));
      if (!inSteps) {
        polynomial.load(found);
      }
      fitted = fits.computeIfAbsent(List.of(inSteps, used), key -> compile(inSteps, used));
    }

    /** Of one argument, or of the quotient of two. */
    private Program compile(boolean inSteps, List<Integer> used) {
      Expr[] x = Kernel.pick(arguments, used).toArray(new Expr[0]);
      Kernel kernel;
      if (inSteps) {
        StepPolynomial.Steps y = steps.at(x[0]);
        kernel = withDoubt(steps.inputsWith(x), y.nearest().bitcast(F32), y.isSure().not());
      } else {
        Expr y = polynomial.at(x.length == 1 ? x[0] : x[0].convert(F64).div(x[1].convert(F64)));
        kernel =
            between(polynomial.inputsWith(x), y.sub(polynomial.bound()), y.add(polynomial.bound()));
      }
      Column[] columns = Kernel.pick(operands, used).toArray(new Column[0]);
      return engine
          .compileWithAnyNaN(kernel)
          .bind((inSteps ? steps : polynomial).columnsWith(columns), outputs);
    }

    @Override
    public void run(int count) {
      if (fitted == null && !triedGeneral) {
        triedGeneral = true;
        general =
            anywhere().map(kernel -> engine.compile(kernel).bind(operands, outputs)).orElse(null);
      }
      Program estimate = fitted != null ? fitted : general;
      if (estimate == null) {
        lanes.run(count);
        return;
      }
      estimate.run(count);
      for (int lane = 0, left = estimate.tally(0); left > 0 && lane < count; lane++) {
        if (doubt.get(lane) != 0) {
          lanes.runLane(lane);
          left--;
        }
      }
    }
  }
}
