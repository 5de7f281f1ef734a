package org.ulpgate.conformance.strategy.smt;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.generate.SeededChoices;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.measure.Defect;

/**
 * Proves that a lowered integer program gives its source's results. The work is bounded by a count
 * of the solver's steps, so the outcome is the same on every run.
 */
public final class Prover {
  /** The steps that a pair gets: some seconds. */
  public static final long FULL_EFFORT = 12_000_000;

  /** The solver cannot be stopped while it reads a query, so size has a limit of its own. */
  private static final int MAX_STEPS = 5_000;

  private static final int MAX_CIRCUIT = 250_000;

  /** A step in linear arithmetic takes about as long as this many on bit vectors. */
  private static final int LINEAR_COST = 15;

  /** Simplifying and encoding a primitive takes about as long as this many solver steps. */
  private static final int ENCODING_COST = 20;

  /** The plain evaluator runs about this many primitives in the time of one solver step. */
  private static final int EVALUATED_PER_STEP = 32;

  private static final int NEIGHBOURS = 2_000;
  private static final Proof PROVED = new Proof.Proved();

  private final Kernel violation;
  private long remaining;

  private Prover(Kernel violation, long effort) {
    this.violation = violation;
    this.remaining = effort;
  }

  /** Whether both programs compute with integers alone. */
  public static boolean applies(Problem problem) {
    return problem.implementation().kernel().isPresent()
        && applies(problem.sourceRun())
        && applies(problem.lowered());
  }

  public static boolean applies(Kernel kernel) {
    return kernel.steps().stream().noneMatch(step -> step.type().isFloat());
  }

  /** The claim is that no input has a defect other than these. */
  public static Proof attempt(Problem problem, Set<Defect> allowed) {
    return never(problem.violation(allowed), FULL_EFFORT);
  }

  /** The claim is that a kernel's one output is false for every input. */
  public static Proof never(Kernel violation, long effort) {
    if (!applies(violation)) {
      return new Proof.Unknown("the solver takes integer programs only");
    }
    if (violation.steps().size() > MAX_STEPS) {
      return new Proof.Unknown("the solver takes at most " + MAX_STEPS + " primitive steps");
    }
    try {
      return new Prover(violation, effort).prove();
    } catch (LinkageError e) {
      Throwable cause = e.getCause() != null ? e.getCause() : e;
      return new Proof.Unknown("the solver's native library did not load: " + cause.getMessage());
    }
  }

  private Proof prove() {
    return Cases.of(Simplifier.simplify(violation))
        .map(this::prove)
        .filter(proof -> !(proof instanceof Proof.Proved))
        .findFirst()
        .orElse(PROVED);
  }

  private Proof prove(Kernel unsimplified) {
    Kernel condition = Simplifier.simplify(unsimplified);
    remaining -= (long) unsimplified.steps().size() * ENCODING_COST;
    if (Simplifier.isFalse(condition)) {
      return PROVED;
    }
    return ask(Abstraction.encode(condition), remaining / 3, LINEAR_COST)
        .or(() -> askExactly(condition))
        .orElseGet(() -> new Proof.Unknown("the solver reached its resource limit"));
  }

  /** The solver undercounts the building of a circuit, and its steps slow down in a large one. */
  private Optional<Proof> askExactly(Kernel condition) {
    long size = BitVectors.circuitSize(condition);
    return size > MAX_CIRCUIT
        ? Optional.empty()
        : ask(BitVectors.encode(condition), remaining, 1 + (int) (4 * size / MAX_CIRCUIT));
  }

  private Optional<Proof> ask(Query query, long allowance, int cost) {
    if (allowance < cost) {
      return Optional.empty();
    }
    Z3.Answer answer = Z3.ask(query, allowance / cost);
    remaining -= answer.work() * cost + query.text().length();
    return switch (answer.kind()) {
      case UNSATISFIABLE -> Optional.of(PROVED);
      case SATISFIABLE -> replay(answer.model());
      case UNKNOWN -> Optional.empty();
    };
  }

  /**
   * A model is only a candidate: the plain evaluator says whether it refutes the claim. One of the
   * abstraction is often spurious, yet lies in the right case and near a real one.
   */
  private Optional<Proof> replay(List<Long> model) {
    long[] center = new long[model.size()];
    for (int i = 0; i < center.length; i++) {
      center[i] = model.get(i) & violation.step(i).type().mask();
    }
    Inputs inputs = new Inputs(violation.inputTypes().stream().map(Range::all).toList());
    Choices choices = new SeededChoices(0, 0);
    long[] input = center.clone();
    for (int tried = 0; violation.evaluate(input)[0] == 0; tried++) {
      if (tried == NEIGHBOURS || input.length == 0) {
        return Optional.empty();
      }
      remaining -= violation.steps().size() / EVALUATED_PER_STEP;
      inputs.drawNear(center, choices, input);
    }
    return Optional.of(new Proof.Counterexample(input));
  }
}
