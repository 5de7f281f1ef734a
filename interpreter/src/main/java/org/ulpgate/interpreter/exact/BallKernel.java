package org.ulpgate.interpreter.exact;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Estimates;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.interpreter.kernel.Twofold;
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
  private static final Expr ZERO = Expr.number(F64, 0);
  private static final Expr UNBOUNDED = Expr.number(F64, Double.POSITIVE_INFINITY);

  /** Covers the rounding of the few operations that compute a radius. */
  private static final Expr INFLATE = Expr.number(F64, 1 + 0x1p-45);

  /** Covers underflow. Products of this are lost in turn, so each step adds it anew. */
  private static final Expr TINY = Expr.number(F64, 0x1p-900);

  /** A value with radius {@link #ZERO} itself keeps its own type; any other is an f64. */
  private record Ball(Expr value, Expr radius) {
    boolean isExact() {
      return radius == ZERO;
    }

    Expr mid() {
      return value.convert(F64);
    }

    /** One end, moved outward by more than its own rounding. */
    Expr end(int direction) {
      if (isExact()) {
        return mid();
      }
      Expr reach = mid().abs().fma(ZERO.like(0x1p-51), radius.mul(INFLATE));
      return select(radius.eq(ZERO), mid(), reach.fma(ZERO.like(direction), mid()));
    }
  }

  private final Kernel source;

  /** True in lanes where a comparison or a conversion could go either way. */
  private Expr doubt = Expr.bool(false);

  private boolean supported = true;

  private BallKernel(Kernel source) {
    this.source = source;
  }

  /** Empty if the source rounds in f64 itself, or uses something that has no quick estimate. */
  public static Optional<Kernel> of(Kernel source) {
    BallKernel rewriter = new BallKernel(source);
    List<Expr> inputs = source.freshInputs();
    List<Ball> balls =
        source.interpret(inputs.stream().map(BallKernel::exact).toList(), rewriter::step);
    List<Expr> outputs = new ArrayList<>();
    for (int output : source.outputs()) {
      Ball ball = balls.get(output);
      Expr doubt = Conditions.or(rewriter.doubt, spansNumbers(ball, source.step(output).type()));
      outputs.add(ball.value.type().isFloat() ? ball.mid() : ball.value);
      outputs.add(select(doubt, UNBOUNDED, ball.radius));
    }
    return rewriter.supported ? Optional.of(Kernel.of(inputs, outputs)) : Optional.empty();
  }

  private static Ball exact(Expr value) {
    return new Ball(value, ZERO);
  }

  private Ball step(Step step, List<Ball> operands) {
    Operation op = step.operation();
    if (!op.primitive().rounds() && operands.stream().allMatch(Ball::isExact)) {
      return exact(Expr.of(op, operands.stream().map(Ball::value).toList()));
    }
    supported &= op.type() != F64;
    Ball a = operands.get(0);
    Ball b = operands.get(Math.min(1, operands.size() - 1));
    return switch (op.primitive()) {
      case FLOAT_ADD -> add(a, b);
      case FLOAT_SUBTRACT -> add(a, negate(b));
      case FLOAT_MULTIPLY -> multiply(a, b);
      case FMA -> add(multiply(a, b), operands.get(2));
      case FLOAT_DIVIDE -> divide(a, b);
      case SQRT -> sqrt(a);
      case CALL -> call(step, operands);
      case NEGATE -> op.type().format().hasNegativeZero() ? negate(a) : unsupported(op);
      case ABS -> new Ball(a.mid().abs(), a.radius);
      case SELECT -> choose(a.value, b, operands.get(2));
      case MINIMUM, MAXIMUM -> extremum(op.primitive(), a, b);
      case FLOAT_LESS, FLOAT_LESS_EQUAL, FLOAT_EQUAL -> compare(op.primitive(), a, b);
      case CONVERT -> convert(a, op.type());
      case BITCAST -> {
        // A select may have passed on a NaN, whose payload a ball does not keep.
        doubt = doubt.or(a.mid().isNaN());
        yield exact(convert(a, op.operandType()).value.bitcast(op.type()));
      }
      case TO_SIGNED, TO_UNSIGNED -> atBothEnds(a, end -> end.to(op.primitive(), op.type()));
      default -> unsupported(op);
    };
  }

  private Ball unsupported(Operation op) {
    supported = false;
    return exact(Expr.bits(op.type(), 0));
  }

  private static Ball negate(Ball a) {
    return new Ball(a.mid().neg(), a.radius);
  }

  private static Ball choose(Expr condition, Ball a, Ball b) {
    return new Ball(select(condition, a.mid(), b.mid()), select(condition, a.radius, b.radius));
  }

  private static Ball add(Ball a, Ball b) {
    Expr sum = a.mid().add(b.mid());
    Expr lost = Twofold.lost(a.mid(), b.mid(), sum);
    return finish(sum, lost.abs().add(a.radius).add(b.radius), List.of(a, b), false);
  }

  private static Ball multiply(Ball a, Ball b) {
    Expr product = a.mid().mul(b.mid());
    Expr lost = a.mid().fma(b.mid(), product.neg()).abs();
    Expr spread = a.mid().abs().fma(b.radius, a.radius.mul(b.mid().abs().add(b.radius)));
    return finish(product, lost.add(spread).add(underflow(product, a, b)), List.of(a, b), false);
  }

  private static Ball divide(Ball a, Ball b) {
    Expr quotient = a.mid().div(b.mid());
    Expr remainder = quotient.neg().fma(b.mid(), a.mid()).abs();
    Expr numerator = quotient.abs().fma(b.radius, remainder.add(a.radius));
    Expr least = b.mid().abs().sub(b.radius);
    Expr radius = numerator.add(underflow(a.mid(), a, a)).div(least).add(underflow(quotient, a, a));
    return finish(quotient, select(least.gt(ZERO), radius, UNBOUNDED), List.of(a, b), false);
  }

  /** {@link #TINY} where a result or its radius may have underflowed, and else 0. */
  private static Expr underflow(Expr result, Ball a, Ball b) {
    Expr hasZero = isZeroBeside(a, b).or(isZeroBeside(b, a));
    Expr safe = result.abs().gt(TINY).and(a.radius.add(b.radius).eq(ZERO));
    return select(hasZero.or(safe), ZERO, TINY);
  }

  /** The other factor decides the sign of the zero, so its own sign must be known. */
  private static Expr isZeroBeside(Ball zero, Ball other) {
    Expr isZero = isSure(zero, zero.mid().eq(ZERO));
    return other.isExact() || other.equals(zero)
        ? isZero
        : isZero.and(other.radius.lt(other.mid().abs()));
  }

  private static Expr isSure(Ball a, Expr condition) {
    return a.isExact() ? condition : condition.and(a.radius.eq(ZERO));
  }

  private static Ball sqrt(Ball a) {
    Expr root = a.mid().sqrt();
    Expr remainder = root.neg().fma(root, a.mid()).abs().add(underflow(a.mid(), a, a));
    Expr radius = select(isSure(a, root.eq(ZERO)), ZERO, remainder.add(a.radius).div(root));
    Ball ball = finish(root, select(a.end(-1).ge(ZERO), radius, UNBOUNDED), List.of(a), false);
    return new Ball(root, select(a.end(1).lt(ZERO), ZERO, ball.radius));
  }

  private Ball call(Step step, List<Ball> operands) {
    MathFunction function = step.operation().function();
    Optional<Expr> estimate = Estimates.of(function, operands.stream().map(Ball::mid).toList());
    if (estimate.isEmpty()) {
      return GammaEstimates.of(function, operands.get(0).mid())
          .filter(gamma -> operands.get(0).isExact())
          .map(gamma -> new Ball(gamma.value(), gamma.radius()))
          .orElseGet(() -> unsupported(step.operation()));
    }
    Expr value = estimate.get();
    Expr own = value.abs().mul(ZERO.like(Estimates.RELATIVE_ERROR));
    Ball a = operands.get(0);
    if (operands.stream().allMatch(Ball::isExact)) {
      boolean isOutput = source.step(source.steps().size() - 1).equals(step) && isOnlyOutput();
      return finish(value, isOutput ? own : own.add(TINY), operands, isOutput);
    }
    if (function == RealFunction.SIN || function == RealFunction.COS) {
      return finish(value, own.add(a.radius).add(TINY), operands, false);
    }
    if (operands.size() > 1 || !function.monotonePerSign()) {
      return unsupported(step.operation());
    }
    Expr low = Estimates.of(function, List.of(a.end(-1))).orElseThrow();
    Expr high = Estimates.of(function, List.of(a.end(1))).orElseThrow();
    Expr oneSign = a.end(-1).gt(ZERO).or(a.end(1).lt(ZERO)).or(a.radius.eq(ZERO));
    Expr radius = high.sub(low).abs().add(own.mul(ZERO.like(4))).add(TINY);
    Ball ball = finish(value, select(oneSign, radius, UNBOUNDED), operands, false);
    Expr outsideDomain = oneSign.and(low.isNaN()).and(high.isNaN()).and(a.radius.isFinite());
    return new Ball(value, select(outsideDomain, ZERO, ball.radius));
  }

  private boolean isOnlyOutput() {
    return source.outputs().equals(List.of(source.steps().size() - 1));
  }

  /** Gives a NaN or an infinity radius 0 where it is certain, and no bound where it is not. */
  private static Ball finish(Expr value, Expr radius, List<Ball> operands, boolean mayOverflow) {
    Expr allExact = Expr.bool(true);
    Expr special = value.isNaN();
    for (Ball operand : operands) {
      allExact = isSure(operand, allExact);
      special = special.or(operand.mid().isInfinite());
    }
    Expr certain = mayOverflow ? allExact : allExact.and(special);
    for (Ball operand : operands.size() > 1 ? operands : List.<Ball>of()) {
      certain = certain.or(isSure(operand, operand.mid().isNaN()).and(value.isNaN()));
    }
    return new Ball(
        value, select(value.isFinite(), radius.mul(INFLATE), select(certain, ZERO, UNBOUNDED)));
  }

  private Ball extremum(Primitive primitive, Ball a, Ball b) {
    Expr aIsLower = a.end(1).lt(b.end(-1));
    Expr bIsLower = b.end(1).lt(a.end(-1));
    Ball either = new Ball(a.mid().apply(primitive, b.mid()), a.radius.add(b.radius).mul(INFLATE));
    boolean lower = primitive == Primitive.MINIMUM;
    return choose(aIsLower, lower ? a : b, choose(bIsLower, lower ? b : a, either));
  }

  private Ball compare(Primitive primitive, Ball a, Ball b) {
    Expr apart = a.end(1).lt(b.end(-1)).or(b.end(1).lt(a.end(-1)));
    Expr sure = a.equals(b) ? a.radius.isFinite() : apart.or(a.radius.add(b.radius).eq(ZERO));
    doubt = doubt.or(sure.not());
    return exact(Expr.of(primitive, doubt.type(), a.mid(), b.mid()));
  }

  private Ball convert(Ball a, ScalarType type) {
    doubt = Conditions.or(doubt, spansNumbers(a, type));
    return atBothEnds(a, end -> end.convert(type));
  }

  /** Where both ends may round to the one NaN of a format without infinities, and the rest not. */
  private static Expr spansNumbers(Ball a, ScalarType type) {
    return a.isExact() || type.format().isIeee()
        ? Conditions.NEVER
        : a.end(-1).lt(ZERO).and(a.end(1).gt(ZERO.like(type.format().maxFinite())));
  }

  /** A monotone rounding, which is known where both ends agree. */
  private Ball atBothEnds(Ball a, UnaryOperator<Expr> rounding) {
    Expr low = rounding.apply(a.end(-1));
    Expr agree = low.asInteger().eq(rounding.apply(a.end(1)).asInteger());
    doubt = doubt.or(agree.and(a.radius.isFinite()).not());
    return exact(low);
  }
}
