package org.ulpgate.interpreter.estimate;

import static org.ulpgate.numerics.oracle.RealFunction.EXP;
import static org.ulpgate.numerics.oracle.RealFunction.LOG;
import static org.ulpgate.numerics.oracle.RealFunction.LOG1P;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.oracle.Jet;
import org.ulpgate.numerics.oracle.LocalPolynomial;
import org.ulpgate.numerics.oracle.Slope;

/**
 * The exact reading as Taylor series, which gives any smooth source a polynomial with a bound. A
 * condition is the constant 0 or 1 where it is the same over the whole block, and else unknown.
 */
public final class JetReading {
  /**
   * A jet holds doubles, so an exponential overflows it for nearly half of all inputs. Like the
   * oracle's own extreme values, a large value therefore keeps its logarithm, where that is known.
   */
  private record Large(Jet value, Jet logarithm) {}

  private static final Large ONE = new Large(Jet.constant(1), Jet.UNKNOWN);

  private final Kernel kernel;
  private final boolean takesLogarithms;

  /** Reads the first output as a function of the one input. */
  public JetReading(Kernel kernel) {
    this.kernel = kernel;
    this.takesLogarithms = kernel.steps().stream().anyMatch(JetReading::isLogarithm);
  }

  /** A polynomial over a block of inputs, where the function is smooth. */
  public Optional<LocalPolynomial> polynomial(double low, double high) {
    return LocalPolynomial.fit(this::series, low, high);
  }

  /** The ratio of the output to the input, for inputs of up to some magnitude. */
  public Slope slope(double reach) {
    return Slope.throughZero(this::series, reach);
  }

  private Jet series(Jet x) {
    List<Large> values = kernel.interpret(List.of(new Large(x, Jet.UNKNOWN)), this::withLogarithm);
    return values.get(kernel.outputs().get(0)).value;
  }

  private static boolean isLogarithm(Step step) {
    return step.operation().callee() == LOG || step.operation().callee() == LOG1P;
  }

  private Large withLogarithm(Step step, List<Large> operands) {
    List<Jet> values = new ArrayList<>(operands.size());
    operands.forEach(operand -> values.add(operand.value));
    if (isLogarithm(step) && !operands.get(0).logarithm.isUnknown()) {
      Large x = operands.get(0);
      return new Large(
          step.operation().callee() == LOG ? x.logarithm : logOfSum(x, ONE), Jet.UNKNOWN);
    }
    return new Large(step(step, values), takesLogarithms ? logarithm(step, operands) : Jet.UNKNOWN);
  }

  private static Jet logarithm(Step step, List<Large> x) {
    if (step.operation().callee() == EXP) {
      return x.get(0).value.lower() > 0 ? x.get(0).value : Jet.UNKNOWN;
    }
    if (step.primitive() != Primitive.FLOAT_ADD) {
      return Jet.UNKNOWN;
    }
    int lead =
        x.get(0).logarithm.upper() < x.get(1).logarithm.lower() || x.get(0).logarithm.isUnknown()
            ? 1
            : 0;
    return logOfSum(x.get(lead), x.get(1 - lead));
  }

  /** {@code log a + log1p(b / a)}. */
  private static Jet logOfSum(Large a, Large b) {
    if (a.logarithm.isUnknown()) {
      return a.logarithm;
    }
    Jet ratio =
        b.logarithm.isUnknown()
            ? b.value.multiply(EXP.apply(a.logarithm.negate()))
            : EXP.apply(b.logarithm.subtract(a.logarithm));
    return a.logarithm.add(LOG1P.apply(ratio));
  }

  private static Jet step(Step step, List<Jet> x) {
    Operation op = step.operation();
    if (!op.operandType().isFloat()) {
      return op.type().width() == 1 && op.operandType().width() == 1 ? logic(op, x) : Jet.UNKNOWN;
    }
    if (!op.operandType().format().isIeee()) {
      return Jet.UNKNOWN;
    }
    return switch (op.primitive()) {
      case CONSTANT -> Jet.constant(op.decode(op.constant()));
      case CALL -> op.function().apply(x.toArray(new Jet[0]));
      case FLOAT_ADD -> x.get(0).add(x.get(1));
      case FLOAT_SUBTRACT -> x.get(0).subtract(x.get(1));
      case FLOAT_MULTIPLY -> x.get(0).multiply(x.get(1));
      case FLOAT_DIVIDE -> x.get(0).divide(x.get(1));
      case FMA -> x.get(0).multiply(x.get(1)).add(x.get(2));
      case SQRT -> x.get(0).sqrt();
      case NEGATE -> x.get(0).negate();
      case ABS -> x.get(0).abs();
      case SELECT -> choose(x.get(0), x.get(1), x.get(2));
      case MINIMUM -> choose(less(x.get(0), x.get(1)), x.get(0), x.get(1));
      case MAXIMUM -> choose(less(x.get(0), x.get(1)), x.get(1), x.get(0));
      case FLOAT_LESS, FLOAT_LESS_EQUAL -> less(x.get(0), x.get(1));
      case FLOAT_EQUAL -> equal(step, x.get(0), x.get(1));
      case COPY_SIGN ->
          choose(less(x.get(1), Jet.constant(0)), x.get(0).abs().negate(), x.get(0).abs());
      default -> Jet.UNKNOWN;
    };
  }

  private static Jet logic(Operation op, List<Jet> conditions) {
    if (conditions.stream().anyMatch(Jet::isUnknown)) {
      return Jet.UNKNOWN;
    }
    return Jet.constant(
        (double) op.apply(conditions.stream().mapToLong(jet -> (long) jet.lower()).toArray()));
  }

  private static Jet less(Jet a, Jet b) {
    return a.upper() < b.lower()
        ? Jet.constant(1)
        : a.lower() > b.upper() ? Jet.constant(0) : Jet.UNKNOWN;
  }

  private static Jet equal(Step step, Jet a, Jet b) {
    if (step.operand(0) == step.operand(1)) {
      return a.isUnknown() ? a : Jet.constant(1);
    }
    return less(a, b).isUnknown() ? Jet.UNKNOWN : Jet.constant(0);
  }

  private static Jet choose(Jet condition, Jet whenTrue, Jet whenFalse) {
    return condition.isUnknown() ? condition : condition.lower() > 0 ? whenTrue : whenFalse;
  }
}
