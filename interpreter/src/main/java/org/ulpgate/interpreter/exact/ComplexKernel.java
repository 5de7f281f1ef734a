package org.ulpgate.interpreter.exact;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ulpgate.interpreter.kernel.ComplexBalls;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScaledBall;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.interpreter.kernel.Twofold;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * Estimates a kernel that is one complex op. Half the inputs of a search have a part so large or
 * small that plain {@link Twofold} balls would leave it to the oracle; these take every size.
 */
final class ComplexKernel {
  private ComplexKernel() {}

  /** A finished ball for each output; empty unless each is a complex function's or a product's. */
  static Optional<List<Twofold>> outputs(Kernel source, List<Expr> inputs) {
    if (source.outputs().size() != 2 && !isModulus(source)) {
      return Optional.empty();
    }
    List<Twofold> outputs = new ArrayList<>();
    for (int output : source.outputs()) {
      Step step = source.step(output);
      List<Expr> read = new ArrayList<>();
      Optional<ScaledBall> ball = Optional.empty();
      if (step.primitive() == Primitive.CALL && readsInputs(source, step, inputs, read)) {
        ball = ComplexBalls.of(step.operation().function(), read);
      } else if (isSumOfProducts(source, step, inputs, read)) {
        ScaledBall second = product(read.get(2), read.get(3));
        boolean subtracts = step.primitive() == Primitive.FLOAT_SUBTRACT;
        ball =
            Optional.of(product(read.get(0), read.get(1)).add(subtracts ? second.neg() : second));
      }
      if (ball.isEmpty()) {
        return Optional.empty();
      }
      Expr finite = read.stream().map(Expr::isFinite).reduce(Expr::and).orElseThrow();
      outputs.add(ball.get().finished(step.type(), finite));
    }
    return Optional.of(outputs);
  }

  private static boolean isModulus(Kernel source) {
    return source.outputs().size() == 1
        && source.step(source.outputs().get(0)).operation().callee() == RealFunction.HYPOT;
  }

  private static boolean isSumOfProducts(
      Kernel source, Step step, List<Expr> inputs, List<Expr> read) {
    boolean matches =
        step.primitive() == Primitive.FLOAT_ADD || step.primitive() == Primitive.FLOAT_SUBTRACT;
    for (int k = 0; matches && k < 2; k++) {
      Step term = source.step(step.operand(k));
      matches =
          term.primitive() == Primitive.FLOAT_MULTIPLY && readsInputs(source, term, inputs, read);
    }
    return matches;
  }

  /** Whether every operand is an input; those are added to a list. */
  private static boolean readsInputs(Kernel source, Step step, List<Expr> inputs, List<Expr> read) {
    for (int k = 0; k < step.arity(); k++) {
      if (step.operand(k) >= source.inputCount()) {
        return false;
      }
      read.add(inputs.get(step.operand(k)));
    }
    return true;
  }

  private static ScaledBall product(Expr a, Expr b) {
    return ScaledBall.of(a).mul(ScaledBall.of(b));
  }
}
