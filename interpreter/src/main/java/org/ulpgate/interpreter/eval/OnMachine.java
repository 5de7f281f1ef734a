package org.ulpgate.interpreter.eval;

import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Restates the runs of a pair for a machine model, so that the scoring need know nothing of
 * machines.
 */
public final class OnMachine {
  /** Every combination of misses is a copy of the kernel; this bounds their steps in all. */
  private static final long MAX_STEPS = 200_000;

  private final MachineModel machine;
  private final MachineModel flushing;
  private final List<Expr> inputs;
  private final int copies;
  private final List<Expr> due;

  /**
   * Where the lowering's primitives may miss, every run has its results twice: the lowest that any
   * combination of misses gives, then the highest. One of the two is the worst.
   */
  public OnMachine(MachineModel machine, Kernel source, Kernel lowered, List<Expr> inputs) {
    this.machine = machine;
    this.flushing = new MachineModel(machine.flush(), false, Map.of());
    this.inputs = inputs;
    boolean misses =
        !machine.primitiveUlps().isEmpty()
            && lowered.folded().steps().stream().anyMatch(step -> machine.slack(step) > 0);
    this.copies = misses ? 2 : 1;
    this.due = repeated(source.inline(inputs));
  }

  public <T> List<T> repeated(List<T> items) {
    return Collections.nCopies(copies, items).stream().flatMap(List::stream).toList();
  }

  /** From a kernel of {@link Behaviours}. */
  public Behaviour ofSource(Kernel run) {
    Behaviour once = Behaviour.of(flushing.apply(run).inline(inputs));
    return accepting(repeated(once.values()), once);
  }

  public Behaviour ofLowered(Kernel unfolded) {
    Kernel run = unfolded.folded();
    if (copies == 1) {
      return ofSource(run);
    }
    List<Behaviour> outcomes =
        outcomes(run, machine, inputs).stream()
            .map(flat -> Behaviour.of(flushing.apply(Kernel.of(inputs, flat)).inline(inputs)))
            .toList();
    List<Expr> values = new ArrayList<>();
    for (boolean highest : new boolean[] {false, true}) {
      values.addAll(
          outcomes.stream()
              .map(Behaviour::values)
              .reduce((a, b) -> extremes(a, b, highest))
              .orElseThrow());
    }
    return accepting(values, outcomes.stream().reduce(Behaviour::or).orElseThrow());
  }

  /** A condition on the usual run, or true if the machine makes others. */
  public Expr holds(Kernel condition) {
    Expr usual = flushing.apply(condition).inline(inputs).get(0);
    return copies == 1 || Conditions.isNever(usual) ? usual : Expr.bool(true);
  }

  /** A subnormal argument is a zero on the machine, and the zeros are tried anyway. */
  public Expr isLeftOut(int arguments) {
    return inputs.stream()
        .limit(arguments)
        .filter(x -> machine.flush() && x.type().isFloat())
        .map(MachineModel::isSubnormal)
        .reduce(Conditions.NEVER, Conditions::or);
  }

  /** Reads a zero as the subnormal that is due, where flushing that would give this zero. */
  private Behaviour accepting(List<Expr> results, Behaviour conditions) {
    List<Expr> values = new ArrayList<>(results);
    for (int i = 0; machine.flush() && i < values.size(); i++) {
      Expr got = values.get(i);
      if (got.type().isFloat()) {
        Expr value = due.get(i);
        Expr ifZero =
            select(
                Conditions.and(MachineModel.isSubnormal(value), hasSignOf(got, value)), value, got);
        values.set(i, select(got.eq(got.like(0)), ifZero, got));
      }
    }
    return new Behaviour(
        values,
        repeated(conditions.poison()),
        repeated(conditions.unspecified()),
        conditions.undefined());
  }

  /** By way of an infinity rather than of bits, which would hide the symmetry of a program. */
  private static Expr hasSignOf(Expr zero, Expr value) {
    FloatFormat format = zero.type().format();
    ScalarType wide = format.isIeee() ? zero.type() : ScalarType.F32;
    Expr infinity = Expr.number(wide, 1).div(zero.convert(wide));
    return format.hasNegativeZero()
        ? infinity.mul(value.convert(wide)).gt(infinity.like(0))
        : Expr.bool(true);
  }

  /** The outputs of a kernel for each way in which its primitives can miss. */
  public static List<List<Expr>> outcomes(Kernel lowered, MachineModel machine, List<Expr> inputs) {
    List<Step> missing = lowered.steps().stream().filter(step -> machine.slack(step) > 0).toList();
    long combinations = 1;
    for (Step step : missing) {
      combinations *= 2L * machine.slack(step) + 1;
      if (combinations * lowered.steps().size() > MAX_STEPS) {
        throw new BadInputException(
            Location.of("--primitive-ulp"),
            missing.size()
                + " primitives can miss in too many ways together; name fewer, or allow less");
      }
    }
    return LongStream.range(0, combinations)
        .mapToObj(combination -> missedBy(combination, missing, lowered, machine, inputs))
        .toList();
  }

  /** The outputs when each step misses by its digit of a combination's number. */
  private static List<Expr> missedBy(
      long combination,
      List<Step> missing,
      Kernel kernel,
      MachineModel machine,
      List<Expr> inputs) {
    IdentityHashMap<Step, Integer> misses = new IdentityHashMap<>();
    long rest = combination;
    for (Step step : missing) {
      int ways = 2 * machine.slack(step) + 1;
      misses.put(step, (int) (rest % ways) - machine.slack(step));
      rest /= ways;
    }
    return kernel.outputsOf(
        kernel.interpret(
            inputs,
            (step, operands) -> {
              Expr value = Expr.of(step.operation(), operands);
              return misses.containsKey(step)
                  ? MachineModel.missed(value, misses.get(step))
                  : value;
            }));
  }

  /** A NaN is kept as the lowest, and a number as the highest, so that neither hides the other. */
  private static List<Expr> extremes(List<Expr> soFar, List<Expr> next, boolean highest) {
    List<Expr> extremes = new ArrayList<>();
    for (int i = 0; i < soFar.size(); i++) {
      Expr a = soFar.get(i);
      Expr b = next.get(i);
      Expr larger =
          a.type().isFloat() ? select(a.isNaN(), b, select(b.isNaN(), a, a.max(b))) : a.max(b);
      extremes.add(highest ? larger : a.min(b));
    }
    return extremes;
  }
}
