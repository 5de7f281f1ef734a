package org.ulpgate.interpreter.bound;

import static org.ulpgate.numerics.taylor.TaylorModel.UNKNOWN;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Operation;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.Expansions;
import org.ulpgate.numerics.taylor.TaylorModel;

/**
 * The exact reading of a kernel's steps on a piece, as Taylor models. Until something rounds it is
 * the run. After that a condition is 0 or 1 where it is the same over the piece, and else unknown.
 */
public final class ModelReading {
  private final PieceRun run;
  private final boolean[] inexact;
  private final @Nullable TaylorModel[] models;
  private final Map<Integer, Integer> truths = new HashMap<>();

  /**
   * @param inexact the {@link #inexactSteps} of the run's kernel
   */
  public ModelReading(PieceRun run, boolean[] inexact) {
    this.run = run;
    this.inexact = inexact;
    this.models = new TaylorModel[inexact.length];
  }

  /** For each step, whether it rounds or depends on one that does. */
  public static boolean[] inexactSteps(Kernel kernel) {
    boolean[] inexact = new boolean[kernel.steps().size()];
    for (int i = 0; i < inexact.length; i++) {
      Step step = kernel.step(i);
      inexact[i] = step.primitive().rounds();
      for (int k = 0; k < step.arity(); k++) {
        inexact[i] |= inexact[step.operand(k)];
      }
    }
    return inexact;
  }

  /** Of a float step. */
  public TaylorModel value(int index) {
    TaylorModel model = models[index];
    if (model == null) {
      model = inexact[index] ? compute(run.kernel.step(index)) : run.value(index).model;
      models[index] = model;
      run.charge(run.kernel.step(index), model);
    }
    return model;
  }

  private TaylorModel compute(Step step) {
    if (!step.operation().operandType().isFloat()) {
      return UNKNOWN;
    }
    int first = step.operand(0);
    int last = step.operand(step.arity() - 1);
    return switch (step.primitive()) {
      case SELECT -> choose(truth(first), step.operand(1), last);
      case FLOAT_ADD -> value(first).add(value(last));
      case FLOAT_SUBTRACT -> value(first).subtract(value(last));
      case FLOAT_MULTIPLY -> value(first).multiply(value(last));
      case FLOAT_DIVIDE -> Expansions.divide(value(first), value(last));
      case FMA -> value(first).multiply(value(step.operand(1))).add(value(last));
      case SQRT -> Expansions.sqrt(value(first));
      case CALL -> run.call(step, value(first), value(last));
      case NEGATE -> value(first).negate();
      case ABS -> Expansions.abs(value(first));
      case COPY_SIGN -> {
        int sign = Expansions.signum(value(last));
        yield sign == 0 ? UNKNOWN : Expansions.abs(value(first)).negateIf(sign < 0);
      }
      case MINIMUM -> choose(order(first, last), last, first);
      case MAXIMUM -> choose(order(first, last), first, last);
      default -> UNKNOWN;
    };
  }

  private TaylorModel choose(int sign, int ifPositive, int ifNegative) {
    return sign == 0 ? UNKNOWN : value(sign > 0 ? ifPositive : ifNegative);
  }

  private int order(int left, int right) {
    return Expansions.signum(value(left).subtract(value(right)));
  }

  /** 1 for true, -1 for false, and 0 where it is not known. */
  private int truth(int index) {
    if (!inexact[index]) {
      Range range = run.value(index).range;
      return !range.isPoint() ? 0 : range.low() != 0 ? 1 : -1;
    }
    Integer known = truths.get(index);
    if (known == null) {
      known = decide(run.kernel.step(index));
      truths.put(index, known);
    }
    return known;
  }

  private int decide(Step step) {
    Operation op = step.operation();
    int first = step.operand(0);
    int last = step.operand(step.arity() - 1);
    if (step.operation().operandType() == ScalarType.BOOL) {
      long[] bits = new long[step.arity()];
      for (int k = 0; k < bits.length; k++) {
        if (truth(step.operand(k)) == 0) {
          return 0;
        }
        bits[k] = truth(step.operand(k)) > 0 ? 1 : 0;
      }
      return op.apply(bits) != 0 ? 1 : -1;
    }
    if (!step.operation().operandType().isFloat()
        || step.arity() != 2
        || value(first).isUnknown()) {
      return 0;
    }
    int sign = order(first, last);
    FloatFormat format = step.operation().operandType().format();
    boolean known = (sign != 0 || first == last) && format.isIeee();
    return !known ? 0 : op.apply(format.encode(sign), format.encode(0)) != 0 ? 1 : -1;
  }
}
