package org.ulpgate.interpreter.estimate;

import static org.ulpgate.interpreter.estimate.DoubleBall.INFLATE;
import static org.ulpgate.interpreter.estimate.DoubleBall.TINY;
import static org.ulpgate.interpreter.estimate.DoubleBall.exact;
import static org.ulpgate.interpreter.estimate.DoubleBall.finish;
import static org.ulpgate.interpreter.estimate.DoubleDouble.UNBOUNDED;
import static org.ulpgate.interpreter.estimate.DoubleDouble.ZERO;
import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Numeric;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * Rewrites a kernel into one that estimates its exact reading in f64 with a running error bound, so
 * that the oracle's first tier runs as SIMD loops for any source.
 *
 * <p>Each output becomes a value and a radius. The value of a float is an f64. A radius that is
 * infinite or NaN means nothing is known. A zero or an infinity with radius 0 may be an output that
 * left the range of f64, which rounds the same in every narrower format.
 */
public final class BallKernel {
  private static final Set<Primitive> PRODUCTS =
      Set.of(Primitive.FLOAT_MULTIPLY, Primitive.FLOAT_DIVIDE, Primitive.NEGATE);

  private final Kernel source;

  /** True in lanes where a comparison or a conversion could go either way. */
  private Expr doubt = Expr.bool(false);

  private boolean supported = true;

  private BallKernel(Kernel source) {
    this.source = source;
  }

  /** Empty if the source gives a rounded f64, or uses something that has no quick estimate. */
  public static Optional<Kernel> of(Kernel source) {
    BallKernel rewriter = new BallKernel(source);
    List<Expr> inputs = source.freshInputs();
    List<DoubleBall> balls =
        source.interpret(inputs.stream().map(DoubleBall::exact).toList(), rewriter::step);
    List<Expr> outputs = new ArrayList<>();
    for (int output : source.outputs()) {
      DoubleBall ball = balls.get(output);
      rewriter.supported &= ball.isExact() || source.step(output).type() != F64;
      Expr doubt = Conditions.or(rewriter.doubt, spansNumbers(ball, source.step(output).type()));
      ball = rewriter.vanished(output, balls);
      outputs.add(ball.value().type().isFloat() ? ball.midpoint() : ball.value());
      outputs.add(select(doubt, UNBOUNDED, ball.radius()));
    }
    return rewriter.supported ? Optional.of(Kernel.of(inputs, outputs)) : Optional.empty();
  }

  /** A product with an exponential may underflow, but its sign is that of its factors. */
  private DoubleBall vanished(int output, List<DoubleBall> balls) {
    Expr hasSign = Expr.bool(true);
    boolean hasExponential = false;
    Deque<Integer> factors = new ArrayDeque<>(List.of(output));
    for (Set<Integer> seen = new HashSet<>(); !factors.isEmpty(); ) {
      int index = factors.pop();
      Step step = source.step(index);
      DoubleBall factor = balls.get(index);
      if (!seen.add(index)) {
        continue;
      }
      if (PRODUCTS.contains(step.primitive())) {
        IntStream.range(0, step.arity()).forEach(k -> factors.push(step.operand(k)));
      } else if (step.operation().callee() == RealFunction.EXP) {
        hasExponential = true;
      } else if (!factor.isExact()) {
        hasSign = Conditions.and(hasSign, factor.radius().lt(factor.midpoint().abs()));
      }
    }
    DoubleBall ball = balls.get(output);
    if (!hasExponential
        || !PRODUCTS.contains(source.step(output).primitive())
        || !source.step(output).type().format().isIeee()) {
      return ball;
    }
    Expr vanishes =
        Conditions.and(hasSign, ball.midpoint().abs().add(ball.radius()).lt(ZERO.like(0x1p-300)));
    return choose(vanishes, exact(ball.midpoint().mul(ZERO)), ball);
  }

  private DoubleBall step(Step step, List<DoubleBall> operands) {
    Operation op = step.operation();
    if (!op.primitive().rounds() && operands.stream().allMatch(DoubleBall::isExact)) {
      return exact(Expr.of(op, operands.stream().map(DoubleBall::value).toList()));
    }

    DoubleBall result = Numeric.apply(op, operands);
    if (result != null) {
      return result;
    }
    DoubleBall a = operands.get(0);
    DoubleBall b = operands.get(Math.min(1, operands.size() - 1));
    return switch (op.primitive()) {
      case CALL -> call(step, operands);
      case SELECT -> choose(a.value(), b, operands.get(2));
      case MINIMUM, MAXIMUM -> extremum(op.primitive(), a, b);
      case FLOAT_LESS, FLOAT_LESS_EQUAL, FLOAT_EQUAL -> compare(op.primitive(), a, b);
      // No ball is tight enough to tell a rounding to f64, but one can hold it.
      case CONVERT ->
          op.type() == F64
              ? new DoubleBall(
                  a.midpoint(), select(a.radius().eq(ZERO), ZERO, a.end(1).sub(a.end(-1))))
              : convert(a, op.type());
      case FLOOR, CEIL, ROUND_EVEN, ROUND_AWAY -> whole(a, op.primitive());
      case BITCAST -> {
        supported &= op.operandType() != F64;
        // A select may have passed on a NaN, whose payload a ball does not keep.
        doubt = doubt.or(a.midpoint().isNaN());
        yield exact(convert(a, op.operandType()).value().bitcast(op.type()));
      }
      case TO_SIGNED, TO_UNSIGNED -> atBothEnds(a, end -> end.to(op.primitive(), op.type()));
      default -> unsupported(op);
    };
  }

  private DoubleBall unsupported(Operation op) {
    supported = false;
    return exact(Expr.bits(op.type(), 0));
  }

  private static DoubleBall choose(Expr condition, DoubleBall a, DoubleBall b) {
    return new DoubleBall(
        select(condition, a.midpoint(), b.midpoint()), select(condition, a.radius(), b.radius()));
  }

  private DoubleBall call(Step step, List<DoubleBall> operands) {
    MathFunction function = step.operation().function();
    Optional<Expr> estimate =
        Estimates.of(function, operands.stream().map(DoubleBall::midpoint).toList());
    if (estimate.isEmpty()) {
      return GammaEstimates.of(function, operands.get(0).midpoint())
          .filter(gamma -> operands.get(0).isExact())
          .orElseGet(() -> unsupported(step.operation()));
    }
    Expr value = estimate.get();
    Expr own = value.abs().mul(ZERO.like(Estimates.RELATIVE_ERROR));
    DoubleBall a = operands.get(0);
    if (operands.stream().allMatch(DoubleBall::isExact)) {
      boolean isOutput = source.step(source.steps().size() - 1).equals(step) && isOnlyOutput();
      return finish(value, isOutput ? own : own.add(TINY), operands, isOutput);
    }
    if (function == RealFunction.SIN || function == RealFunction.COS) {
      return finish(value, own.add(a.radius()).add(TINY), operands, false);
    }
    if (operands.size() > 1 || !function.monotonePerSign()) {
      return unsupported(step.operation());
    }
    Expr low = Estimates.of(function, List.of(a.end(-1))).orElseThrow();
    Expr high = Estimates.of(function, List.of(a.end(1))).orElseThrow();
    Expr oneSign = a.end(-1).gt(ZERO).or(a.end(1).lt(ZERO)).or(a.radius().eq(ZERO));
    // The value lies between those at the ends, and each of three estimates has its own error.
    Expr radius = high.sub(low).abs().add(own.mul(ZERO.like(4))).add(TINY);
    DoubleBall ball = finish(value, select(oneSign, radius, UNBOUNDED), operands, false);
    Expr outsideDomain = oneSign.and(low.isNaN()).and(high.isNaN()).and(a.radius().isFinite());
    return new DoubleBall(value, select(outsideDomain, ZERO, ball.radius()));
  }

  private boolean isOnlyOutput() {
    return source.outputs().equals(List.of(source.steps().size() - 1));
  }

  private DoubleBall extremum(Primitive primitive, DoubleBall a, DoubleBall b) {
    Expr aIsLower = a.end(1).lt(b.end(-1));
    Expr bIsLower = b.end(1).lt(a.end(-1));
    DoubleBall either =
        new DoubleBall(
            a.midpoint().apply(primitive, b.midpoint()), a.radius().add(b.radius()).mul(INFLATE));
    boolean lower = primitive == Primitive.MINIMUM;
    return choose(aIsLower, lower ? a : b, choose(bIsLower, lower ? b : a, either));
  }

  private DoubleBall compare(Primitive primitive, DoubleBall a, DoubleBall b) {
    Expr apart = a.end(1).lt(b.end(-1)).or(b.end(1).lt(a.end(-1)));
    Expr sure = a.equals(b) ? a.radius().isFinite() : apart.or(a.radius().add(b.radius()).eq(ZERO));
    doubt = doubt.or(sure.not());
    return exact(Expr.of(primitive, doubt.type(), a.midpoint(), b.midpoint()));
  }

  /** The result is a real number like any other, and need not be a value of the step's type. */
  private DoubleBall whole(DoubleBall a, Primitive rounding) {
    Expr low = a.end(-1).apply(rounding);
    Expr agree =
        low.asInteger().eq(a.end(1).apply(rounding).asInteger()).and(a.radius().isFinite());
    return new DoubleBall(
        a.midpoint().apply(rounding),
        select(agree, ZERO, a.radius().add(ZERO.like(1)).mul(INFLATE)));
  }

  private DoubleBall convert(DoubleBall a, ScalarType type) {
    doubt = Conditions.or(doubt, spansNumbers(a, type));
    return atBothEnds(a, end -> end.convert(type));
  }

  /** Where both ends may round to the one NaN of a format without infinities, and the rest not. */
  private static Expr spansNumbers(DoubleBall a, ScalarType type) {
    return a.isExact() || type.format().isIeee()
        ? Conditions.NEVER
        : a.end(-1).lt(ZERO).and(a.end(1).gt(ZERO.like(type.format().maxFinite())));
  }

  /** A monotone rounding, which is known where both ends agree. */
  private DoubleBall atBothEnds(DoubleBall a, UnaryOperator<Expr> rounding) {
    Expr low = rounding.apply(a.end(-1));
    Expr agree = low.asInteger().eq(rounding.apply(a.end(1)).asInteger());
    doubt = doubt.or(agree.and(a.radius().isFinite()).not());
    return exact(low);
  }
}
