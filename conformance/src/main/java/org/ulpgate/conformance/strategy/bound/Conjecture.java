package org.ulpgate.conformance.strategy.bound;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.strategy.Lines;
import org.ulpgate.interpreter.bound.ModelReading;
import org.ulpgate.interpreter.bound.Path;
import org.ulpgate.interpreter.bound.Phase;
import org.ulpgate.interpreter.bound.PieceRun;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;

/** A check of a function of one float, as one kernel, so that what its sides share is one step. */
public final class Conjecture {
  /** Runs recurse, on threads with the usual stack. */
  private static final int MAX_DEPTH = 800;

  /** Of a machine whose primitives do not miss. */
  final Grader grader;

  final FloatFormat format;
  final int exactStep;
  final int ownStep;
  final int gotStep;

  /** Or -1. */
  final int statusStep;

  /** Whether primitives may miss. The source's run then has no steps of its own. */
  final boolean misses;

  /** Whether the source's run is the correctly rounded value. */
  final boolean roundsOnce;

  private final Kernel kernel;
  private final ToIntFunction<Step> slack;
  private final boolean[] inexact;
  private final @Nullable String[] names;

  /**
   * @param grader of a problem whose source this {@link #appliesTo}
   * @param slack how many floats a step of the lowering may be off
   */
  public Conjecture(Grader grader, ToIntFunction<Step> slack, Lines lines) {
    Problem problem = grader.problem();
    List<Expr> inputs = problem.source().freshInputs();
    List<Expr> outputs = new ArrayList<>();
    for (Kernel each :
        List.of(problem.source(), problem.sourceRun(), problem.lowered(), lines.kernel())) {
      outputs.addAll(each.inline(inputs));
    }
    this.grader = grader;
    this.slack = slack;
    this.format = problem.outputType(0).format();
    this.kernel = Kernel.of(inputs, outputs);
    this.exactStep = kernel.outputs().get(0);
    this.ownStep = kernel.outputs().get(1);
    this.gotStep = kernel.outputs().get(2);
    this.statusStep = problem.hasStatus() ? kernel.outputs().get(3) : -1;
    this.inexact = ModelReading.inexactSteps(kernel);
    this.misses = problem.lowered().steps().stream().anyMatch(step -> slack.applyAsInt(step) > 0);
    Step last = kernel.step(exactStep);
    this.roundsOnce = IntStream.range(0, last.arity()).noneMatch(k -> inexact[last.operand(k)]);
    this.names = names(lines);
  }

  /** Whether a source maps one IEEE float to another. */
  public static boolean appliesTo(Kernel source) {
    return source.inputCount() == 1
        && source.outputs().size() == 1
        && Stream.of(source.inputTypes().get(0), source.outputTypes().get(0))
            .allMatch(type -> type.isFloat() && type.format().isIeee());
  }

  /** Each step goes by the first line that needs it. */
  private @Nullable String[] names(Lines lines) {
    int[] first = new int[kernel.steps().size()];
    int count = lines.lines().size();
    Arrays.fill(first, count);
    for (int line = count - 1; line >= 0; line--) {
      first[kernel.outputs().get(kernel.outputs().size() - count + line)] = line;
    }
    @Nullable String[] byStep = new String[first.length];
    for (int i = first.length - 1; i >= 0; i--) {
      byStep[i] = first[i] < count ? lines.lines().get(first[i]).name() : null;
      for (int k = 0; k < kernel.step(i).arity(); k++) {
        int operand = kernel.step(i).operand(k);
        first[operand] = Math.min(first[operand], first[i]);
      }
    }
    return byStep;
  }

  /** Why no proof can be tried, if none can. */
  public Optional<String> refusal() {
    int[] depth = new int[kernel.steps().size()];
    for (int i = 0; i < depth.length; i++) {
      for (int k = 0; k < kernel.step(i).arity(); k++) {
        depth[i] = Math.max(depth[i], depth[kernel.step(i).operand(k)] + 1);
      }
      if (depth[i] > MAX_DEPTH) {
        return Optional.of("a result hangs on a chain of over " + MAX_DEPTH + " steps");
      }
    }
    return misses && !grader.problem().open().lowereds().isEmpty()
        ? Optional.of("primitives may miss in a program that leaves choices open")
        : Optional.empty();
  }

  PieceRun run(Range inputs, @Nullable Range rests, Path path) {
    return new PieceRun(
        kernel, inputs, rests, path, format.precision(), misses ? slack : step -> 0);
  }

  boolean isPeriodic() {
    return grader.problem().source().steps().stream().anyMatch(Phase::decides);
  }

  ModelReading reading(PieceRun run) {
    return new ModelReading(run, inexact);
  }

  String name(int index) {
    Step step = kernel.step(index);
    String name = names[index];
    return name != null
        ? name
        : "a step of kind " + step.primitive().name().toLowerCase(Locale.ROOT);
  }

  /** Whether bounds are on the excess over the error of the source's own run. */
  boolean isBeyondSource() {
    return grader.usesOwnRun() && !demandsEqualBits();
  }

  boolean demandsEqualBits() {
    return grader.classifier().demandsEqualBits();
  }

  /** The parts of the bound on some inputs by where they come from, the largest first. */
  public List<Map.Entry<String, Double>> shares(Range inputs) {
    return new PieceGrader(this, null).shares(inputs);
  }
}
