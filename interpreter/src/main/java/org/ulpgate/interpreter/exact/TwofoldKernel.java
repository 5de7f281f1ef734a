package org.ulpgate.interpreter.exact;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.interpreter.kernel.Twofold;
import org.ulpgate.interpreter.kernel.TwofoldFunctions;

/**
 * Rewrites a kernel into one that estimates its exact reading in {@link Twofold} balls, where a
 * {@link BallKernel} is not precise enough. Each output becomes three: high, low and radius. For a
 * format narrower than f64, the radius takes in the low part. A complex op's ball may be any that
 * {@link org.ulpgate.interpreter.kernel.ScaledBall#finished} gives.
 */
public final class TwofoldKernel {
  /** An unrounded value in its own type, or else a ball. */
  private record Value(@Nullable Expr exact, @Nullable Twofold ball, boolean finished) {
    static final Value UNSUPPORTED = new Value(null, null, false);

    static Value of(Twofold ball) {
      return new Value(null, ball, false);
    }

    Optional<Twofold> asOperand() {
      return ball != null ? Optional.of(ball.checked()) : asBall();
    }

    Optional<Twofold> asBall() {
      return exact != null && exact.type().isFloat()
          ? Optional.of(Twofold.of(exact))
          : Optional.ofNullable(ball);
    }
  }

  private TwofoldKernel() {}

  /** Empty if the source has an output that is no float, or a step with no such estimate. */
  public static Optional<Kernel> of(Kernel source) {
    List<Expr> inputs = source.freshInputs();
    return ComplexKernel.outputs(source, inputs)
        .or(() -> stepByStep(source, inputs))
        .map(balls -> Kernel.of(inputs, spelled(balls, source.outputTypes())));
  }

  private static Optional<List<Twofold>> stepByStep(Kernel source, List<Expr> inputs) {
    List<Value> values =
        source.interpret(
            inputs.stream().map(x -> new Value(x, null, true)).toList(), TwofoldKernel::step);
    List<Twofold> balls = new ArrayList<>();
    for (Value value : source.outputsOf(values)) {
      if (value.asBall().isEmpty()) {
        return Optional.empty();
      }
      balls.add(value.finished ? value.asBall().get() : value.asBall().get().checked());
    }
    return Optional.of(balls);
  }

  private static List<Expr> spelled(List<Twofold> balls, List<ScalarType> types) {
    List<Expr> outputs = new ArrayList<>();
    for (int i = 0; i < balls.size(); i++) {
      Twofold ball = balls.get(i);
      Expr whole = ball.radius().add(ball.low().abs()).mul(ball.high().like(1 + 0x1p-51));
      outputs.addAll(
          List.of(ball.high(), ball.low(), types.get(i) == ScalarType.F64 ? ball.radius() : whole));
    }
    return outputs;
  }

  private static Value step(Step step, List<Value> operands) {
    Operation op = step.operation();
    List<Expr> exact =
        operands.stream().flatMap(value -> Optional.ofNullable(value.exact).stream()).toList();
    if (exact.size() == operands.size() && !op.primitive().rounds()) {
      return new Value(Expr.of(op, exact), null, true);
    }
    if (exact.size() == operands.size() && op.callee() != null) {
      return TwofoldFunctions.atFloats(op.function(), exact)
          .map(ball -> new Value(null, ball, true))
          .orElse(Value.UNSUPPORTED);
    }
    // Checking each ball keeps an overflow from being lost, as in 1 / infinity.
    List<Twofold> x = operands.stream().flatMap(value -> value.asOperand().stream()).toList();
    Expr condition = operands.get(0).exact;
    if (op.primitive() == Primitive.SELECT && condition != null && x.size() == 2) {
      return Value.of(Twofold.select(condition, x.get(0), x.get(1)));
    }
    if (x.size() < operands.size()) {
      return Value.UNSUPPORTED;
    }
    return switch (op.primitive()) {
      case FLOAT_ADD -> Value.of(x.get(0).add(x.get(1)));
      case FLOAT_SUBTRACT -> Value.of(x.get(0).sub(x.get(1)));
      case FLOAT_MULTIPLY -> Value.of(x.get(0).mul(x.get(1)));
      case FLOAT_DIVIDE -> Value.of(x.get(0).div(x.get(1)));
      case FMA -> Value.of(x.get(0).mul(x.get(1)).add(x.get(2)));
      case SQRT -> Value.of(x.get(0).sqrt());
      case NEGATE ->
          op.type().format().hasNegativeZero() ? Value.of(x.get(0).neg()) : Value.UNSUPPORTED;
      case ABS -> Value.of(x.get(0).abs());
      case CALL -> TwofoldFunctions.of(op.function(), x).map(Value::of).orElse(Value.UNSUPPORTED);
      default -> Value.UNSUPPORTED;
    };
  }
}
