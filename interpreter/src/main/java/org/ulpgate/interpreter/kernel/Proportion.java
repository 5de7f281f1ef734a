package org.ulpgate.interpreter.kernel;

import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.oracle.Jet;
import org.ulpgate.numerics.oracle.Slope;

/**
 * Proves that over a block of f32 inputs a run is proportional to its input, rounding aside: for
 * tiny inputs most steps are constant or absorbed, and only sums and constant multiples of the
 * input are left. Among normal floats, rounding is blind to the exponent. So where two blocks a
 * power of two apart leave the same steps, their results are that same power of two apart.
 */
public final class Proportion {
  private final Kernel kernel;
  private final List<Range> ranges;
  private final Expr input = Expr.input(F32);

  /** For each step: a constant, a value in proportion to the input, or null for anything else. */
  private final @Nullable Expr[] forms;

  private Proportion(Kernel kernel, List<Range> ranges) {
    this.kernel = kernel;
    this.ranges = ranges;
    this.forms = new Expr[kernel.steps().size()];
  }

  /**
   * The steps that are left of the first output, if it is in proportion to the one input.
   *
   * @param ranges from {@link Ranges#of}
   */
  public static Optional<Kernel> of(Kernel kernel, List<Range> ranges) {
    Proportion proportion = new Proportion(kernel, ranges);
    for (int i = 0; i < proportion.forms.length; i++) {
      proportion.forms[i] = proportion.form(i);
    }
    return Optional.ofNullable(proportion.forms[kernel.outputs().get(0)])
        .filter(Proportion::scales)
        .map(output -> Kernel.of(List.of(proportion.input), List.of(output)));
  }

  private static boolean scales(@Nullable Expr form) {
    return form != null && !form.isConstant();
  }

  private @Nullable Expr form(int index) {
    Step step = kernel.step(index);
    Range range = ranges.get(index);
    if (range.isPoint()) {
      return Expr.bits(step.type(), range.lowBits());
    }
    if (step.type() != F32 || range.leastSize() <= F32.format().minNormal()) {
      return null;
    }
    if (step.primitive().isInput()) {
      return kernel.inputCount() == 1 ? input : null;
    }
    int passedOn = Bypass.of(step, ranges);
    return passedOn == Bypass.NONE ? computed(step) : forms[passedOn];
  }

  private @Nullable Expr computed(Step step) {
    Expr a = forms[step.operand(0)];
    Expr b = forms[step.operand(step.arity() - 1)];
    if (a == null || b == null) {
      return null;
    }
    Primitive primitive = step.primitive();
    return switch (primitive) {
      case NEGATE, ABS -> a.apply(primitive);
      case COPY_SIGN -> scales(a) ? a.copySign(b) : null;
      case FLOAT_ADD, FLOAT_SUBTRACT -> scales(a) && scales(b) ? a.apply(primitive, b) : null;
      case FLOAT_MULTIPLY -> scales(a) != scales(b) ? a.mul(b) : null;
      case FLOAT_DIVIDE -> scales(a) && !scales(b) ? a.div(b) : null;
      case CALL ->
          scales(a) && (step.arity() == 1 || isLastOfTwoConstant(step)) ? call(step, a) : null;
      default -> null;
    };
  }

  private boolean isLastOfTwoConstant(Step step) {
    return step.arity() == 2 && ranges.get(step.operand(1)).isPoint();
  }

  /** Where a function is all but a power of two times its argument, it rounds to just that. */
  private @Nullable Expr call(Step step, Expr argument) {
    Jet last = Jet.constant(ranges.get(step.operand(step.arity() - 1)).lowValue());
    Slope slope =
        Slope.throughZero(
            x ->
                step.operation()
                    .function()
                    .apply(step.arity() == 1 ? new Jet[] {x} : new Jet[] {x, last}),
            ranges.get(step.operand(0)).largestSize());
    double power = F32.format().round(Math.scalb(1.0, Math.getExponent(slope.middle() * 1.5)));
    return slope.isWithin(power, 0x1p-26) ? argument.mul(argument.like(power)) : null;
  }
}
