package org.ulpgate.interpreter.compile;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Step;

/**
 * Cuts a kernel's computing steps into stages. A stage is one step without a vector form, or a run
 * of steps short enough for the JIT to compile quickly. Work that only one arm of a select needs
 * gets stages of its own, so that it can be skipped.
 */
final class Schedule {
  private static final int MAX_STAGE_COST = 48;

  /** Below this, skipping an arm saves less than the extra stage costs. */
  private static final int MIN_ARM_COST = 10;

  private static final int MAX_ARM_DEPTH = 32;

  /** A condition's step and the value that it must have. */
  record Guard(int condition, int value) {}

  /** A stage's steps and, for a step without a vector form, the lanes that need it. */
  record Group(List<Integer> steps, List<Guard> guards) {}

  /** The steps needed only under one arm of a select, or the whole kernel at the root. */
  private static final class Arm {
    final @Nullable Arm parent;
    final List<Guard> guards;
    final int depth;
    final List<Integer> stepsLastFirst = new ArrayList<>();
    int cost;

    Arm(@Nullable Arm parent, List<Guard> guards) {
      this.parent = parent;
      this.guards = guards;
      this.depth = guards.size();
    }

    Arm inner(int condition, int value) {
      List<Guard> more = new ArrayList<>(guards);
      more.add(new Guard(condition, value));
      return new Arm(this, more);
    }

    Arm commonWith(@Nullable Arm other) {
      if (other == null || other == this) {
        return this;
      }
      return depth >= other.depth
          ? Objects.requireNonNull(parent).commonWith(other)
          : other.commonWith(this);
    }
  }

  private final Kernel kernel;
  private final List<List<Arm>> armsOfStep = new ArrayList<>();
  private final List<Group> stages = new ArrayList<>();
  private final List<Integer> open = new ArrayList<>();
  private int openCost;

  private Schedule(Kernel kernel) {
    this.kernel = kernel;
    kernel.steps().forEach(step -> armsOfStep.add(List.of()));
  }

  /** The steps of each stage, in an order that they can run in. */
  static List<Group> of(Kernel kernel) {
    Schedule schedule = new Schedule(kernel);
    schedule.emit(schedule.assignArms());
    schedule.cut();
    return schedule.stages;
  }

  private Arm assignArms() {
    Arm root = new Arm(null, List.of());
    Arm[] armOf = new Arm[kernel.steps().size()];
    kernel.outputs().forEach(output -> armOf[output] = root);
    kernel.tallies().forEach(tally -> armOf[tally] = root);
    for (int i = armOf.length - 1; i >= kernel.inputCount(); i--) {
      Step step = kernel.step(i);
      if (step.primitive() == Primitive.CONSTANT) {
        continue;
      }
      Arm arm = armOf[i];
      arm.stepsLastFirst.add(i);
      for (Arm outer = arm; outer != null; outer = outer.parent) {
        outer.cost += cost(step);
      }
      boolean branches = step.primitive() == Primitive.SELECT && arm.depth < MAX_ARM_DEPTH;
      if (branches) {
        armsOfStep.set(i, List.of(arm.inner(step.operand(0), 1), arm.inner(step.operand(0), 0)));
      }
      for (int k = 0; k < step.arity(); k++) {
        Arm user = branches && k > 0 ? armsOfStep.get(i).get(k - 1) : arm;
        armOf[step.operand(k)] = user.commonWith(armOf[step.operand(k)]);
      }
    }
    return root;
  }

  private void emit(Arm arm) {
    for (int position = arm.stepsLastFirst.size() - 1; position >= 0; position--) {
      int index = arm.stepsLastFirst.get(position);
      for (Arm inner : armsOfStep.get(index)) {
        boolean skippable = inner.cost >= MIN_ARM_COST;
        if (skippable) {
          cut();
        }
        emit(inner);
        if (skippable && openCost >= MIN_ARM_COST) {
          cut();
        }
      }
      append(index, arm);
    }
  }

  private void append(int index, Arm arm) {
    Step step = kernel.step(index);
    boolean alone = !Legalizer.accepts(step.operation());
    if (alone || openCost + cost(step) > MAX_STAGE_COST) {
      cut();
    }
    if (alone) {
      stages.add(new Group(List.of(index), arm.guards));
    } else {
      open.add(index);
      openCost += cost(step);
    }
  }

  private void cut() {
    if (!open.isEmpty()) {
      stages.add(new Group(List.copyOf(open), List.of()));
    }
    open.clear();
    openCost = 0;
  }

  /** Roughly, in vector instructions. It also bounds a loop's code, which the JIT needs small. */
  static int cost(Step step) {
    if (!Legalizer.accepts(step.operation())) {
      return MIN_ARM_COST;
    }
    return switch (step.primitive()) {
      case ESTIMATE -> MIN_ARM_COST;
      case FLOAT_DIVIDE, SQRT -> 4 + Legalizer.size(step);
      default -> Legalizer.size(step);
    };
  }
}
