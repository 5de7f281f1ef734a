package org.ulpgate.conformance.check;

import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ulpgate.conformance.score.Subject;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.interpreter.kernel.Step;

/** Restates a pair for a machine model, so that the scoring need know nothing of machines. */
public final class OnMachine {
  /** Every combination of misses is a copy of the kernel; this bounds their steps in all. */
  private static final long MAX_STEPS = 200_000;

  private OnMachine() {}

  /**
   * Where primitives may miss, the subject has its results twice: the lowest that any combination
   * of misses gives, then the highest. One of the two is the worst.
   */
  static Subject apply(Subject subject, MachineModel machine) {

    Subject run =
        hasMisses(subject.lowered(), machine)
            ? withMisses(subject, machine)
            : with(
                subject,
                subject.source(),
                machine.apply(subject.source()),
                machine.apply(subject.lowered()));
    return machine.flush() ? flushing(run, subject.inputTypes().size()) : run;
  }

  /** For results that a machine has given already, which follow the arguments as inputs. */
  static Subject recorded(Subject subject, MachineModel machine, int arguments) {
    Subject run =
        with(subject, subject.source(), machine.apply(subject.source()), subject.lowered());
    return machine.flush() ? flushing(run, arguments) : run;
  }

  private static Subject flushing(Subject run, int arguments) {
    Kernel source = run.source();
    return with(
            run,
            source,
            acceptingFlush(run.sourceRun(), source),
            acceptingFlush(run.lowered(), source))
        .onlyWhere(inputs -> hasNoSubnormal(inputs.subList(0, arguments)));
  }

  private static Subject with(Subject like, Kernel source, Kernel sourceRun, Kernel lowered) {
    List<Subject.Part> parts = new ArrayList<>();
    while (parts.size() < source.outputs().size()) {
      parts.addAll(like.parts());
    }
    return new Subject(
        source, sourceRun, lowered, parts, like.exactlySpecified(), like.severalOps());
  }

  /** A subnormal input is a zero on the machine, and the zeros are tried anyway. */
  private static Expr hasNoSubnormal(List<Expr> inputs) {
    return inputs.stream()
        .filter(x -> x.type().isFloat())
        .map(x -> MachineModel.isSubnormal(x).not())
        .reduce(Expr.bool(true), Expr::and);
  }

  /** Reads a zero as the subnormal that is due, where flushing that would give this zero. */
  private static Kernel acceptingFlush(Kernel run, Kernel source) {
    List<Expr> inputs = run.freshInputs();
    List<Expr> outputs = new ArrayList<>(run.inline(inputs));
    List<Expr> due = source.inline(inputs);
    for (int i = 0; i < due.size(); i++) {
      Expr got = outputs.get(i);
      if (got.type().isFloat()) {
        Expr value = due.get(i);
        // Equal only if both have one sign, which keeps a wrong zero wrong.
        Expr sameSign = got.like(1).div(got).mul(value).gt(got.like(0));
        Expr ifZero = select(MachineModel.isSubnormal(value).and(sameSign), value, got);
        outputs.set(i, select(got.eq(got.like(0)), ifZero, got));
      }
    }
    return Kernel.of(inputs, outputs);
  }

  private static boolean hasMisses(Kernel kernel, MachineModel machine) {
    return kernel.steps().stream().anyMatch(step -> machine.slack(step) > 0);
  }

  private static Subject withMisses(Subject subject, MachineModel machine) {
    Kernel lowered =
        new MachineModel(false, machine.fma(), machine.primitiveUlps()).apply(subject.lowered());
    List<Expr> inputs = lowered.freshInputs();
    MachineModel flushing = new MachineModel(machine.flush(), false, machine.primitiveUlps());
    List<List<Expr>> outcomes = outcomes(lowered, machine, inputs);
    List<Expr> lowest = outcomes.get(0);
    List<Expr> highest = lowest;
    for (List<Expr> outputs : outcomes.subList(1, outcomes.size())) {
      lowest = extremes(lowest, outputs, false);
      highest = extremes(highest, outputs, true);
    }
    List<Expr> outputs = new ArrayList<>(lowest.subList(0, subject.outputCount()));
    // The highest status code is the gravest, and the last output.
    outputs.addAll(highest);
    return with(
        subject,
        twice(subject.source()),
        twice(machine.apply(subject.source())),
        flushing.apply(Kernel.of(inputs, outputs)));
  }

  /** The outputs of a kernel for each way in which its primitives can miss. */
  public static List<List<Expr>> outcomes(Kernel lowered, MachineModel machine, List<Expr> inputs) {
    List<Step> missing = lowered.steps().stream().filter(step -> machine.slack(step) > 0).toList();
    long combinations = 1;
    for (Step step : missing) {
      combinations *= 2L * machine.slack(step) + 1;
      if (combinations * lowered.steps().size() > MAX_STEPS) {
        throw new UsageException(
            "--primitive-ulp: "
                + missing.size()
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

  private static Kernel twice(Kernel kernel) {
    List<Expr> inputs = kernel.freshInputs();
    List<Expr> outputs = kernel.inline(inputs);
    return Kernel.of(inputs, Stream.concat(outputs.stream(), outputs.stream()).toList());
  }
}
