package org.ulpgate.interpreter.estimate;

import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Numeric;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * Rewrites a kernel into one that estimates its exact reading in {@link DoubleDouble} balls, where
 * a {@link BallKernel} is not precise enough. Each output becomes three: high, low and radius. For
 * a format narrower than f64, the radius takes in the low part. A complex op's ball may be any that
 * {@link ScaledBall#finished} gives.
 */
public final class DoubleDoubleKernel {
  /**
   * As a radius: the value is too small for a ball in f64, and the head is its correct rounding.
   */
  public static final double ROUNDED_ONLY = -1;

  /** An unrounded value in its own type, or else a ball that is checked. Either may be absent. */
  private record Value(@Nullable Expr exact, @Nullable DoubleDouble ball) {
    static Value of(Expr exact) {
      return new Value(exact, exact.type().isFloat() ? DoubleDouble.of(exact) : null);
    }
  }

  private DoubleDoubleKernel() {}

  /** Empty if the source has an output that is no float, or a step with no such estimate. */
  public static Optional<Kernel> of(Kernel source) {
    List<Expr> inputs = source.freshInputs();
    List<DoubleDouble> balls = complexOp(inputs, source.inline(inputs));
    if (balls.size() < source.outputs().size()) {
      List<Value> values = inputs.stream().map(Value::of).toList();
      balls = balls(source.outputsOf(source.interpret(values, DoubleDoubleKernel::step)));
    }
    List<Expr> outputs = new ArrayList<>();
    for (int i = 0; i < balls.size(); i++) {
      DoubleDouble ball = balls.get(i);
      // The factor makes up for the rounding of the sum and of the product.
      Expr whole = ball.radius().add(ball.low().abs()).mul(ball.high().like(1 + 0x1p-51));
      boolean wide = source.outputTypes().get(i) == F64;
      outputs.addAll(List.of(ball.high(), ball.low(), wide ? ball.radius() : whole));
    }
    return balls.size() < source.outputs().size()
        ? Optional.empty()
        : Optional.of(Kernel.of(inputs, outputs));
  }

  private static List<DoubleDouble> balls(List<Value> values) {
    return values.stream().flatMap(value -> Stream.ofNullable(value.ball)).toList();
  }

  private static Value step(Step step, List<Value> operands) {
    Operation op = step.operation();
    List<Expr> exact = operands.stream().flatMap(value -> Stream.ofNullable(value.exact)).toList();
    if (exact.size() == operands.size() && !op.primitive().rounds()) {
      return Value.of(Expr.of(op, exact));
    }
    if (exact.size() == operands.size() && op.callee() != null) {
      return new Value(null, DoubleDoubleFunctions.atFloats(op.function(), exact).orElse(null));
    }
    List<DoubleDouble> x = balls(operands);
    Expr condition = operands.get(0).exact;
    DoubleDouble ball = null;
    if (op.primitive() == Primitive.SELECT && condition != null && x.size() == 2) {
      ball = DoubleDouble.select(condition, x.get(0), x.get(1));
    } else if (x.size() == operands.size()) {
      ball =
          op.callee() == null
              ? Numeric.apply(op, x)
              : DoubleDoubleFunctions.of(op.function(), x).orElse(null);
    }
    // Checking each ball keeps an overflow from being lost, as in 1 / infinity.
    return new Value(null, ball == null ? null : ball.checked());
  }

  /**
   * The parts or the modulus that one complex op gives. Half the inputs of a search have a part so
   * large or small that plain balls would leave it to the oracle; these take every size.
   */
  private static List<DoubleDouble> complexOp(List<Expr> inputs, List<Expr> outputs) {
    boolean modulus =
        outputs.size() == 1 && outputs.get(0).operation().callee() == RealFunction.HYPOT;
    Expr finite =
        inputs.stream()
            .filter(x -> x.type().isFloat())
            .map(Expr::isFinite)
            .reduce(Expr::and)
            .orElse(Conditions.NEVER);
    return outputs.stream()
        .filter(output -> modulus || outputs.size() == 2)
        .flatMap(y -> scaled(y, inputs).stream().map(ball -> ball.finished(y.type(), finite)))
        .toList();
  }

  /** Of a complex function of the inputs, or a sum of two of their products. */
  private static Optional<ScaledBall> scaled(Expr y, List<Expr> inputs) {
    Operation op = y.operation();
    if (op.callee() != null && inputs.containsAll(y.operands())) {
      return ComplexBalls.of(op.function(), y.operands());
    }
    List<ScaledBall> products =
        y.operands().stream()
            .filter(term -> term.operation().primitive() == Primitive.FLOAT_MULTIPLY)
            .map(Expr::operands)
            .filter(inputs::containsAll)
            .map(x -> ScaledBall.of(x.get(0)).mul(ScaledBall.of(x.get(1))))
            .toList();
    boolean sums =
        op.primitive() == Primitive.FLOAT_ADD || op.primitive() == Primitive.FLOAT_SUBTRACT;
    return Optional.ofNullable(sums && products.size() == 2 ? Numeric.apply(op, products) : null);
  }
}
