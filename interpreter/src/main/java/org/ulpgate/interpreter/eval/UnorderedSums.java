package org.ulpgate.interpreter.eval;

import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Step;

/**
 * The ends of what a sum can come to in any order. For k terms, that is the exact sum give or take
 * (k - 1) u times the sum of their magnitudes, where u is the unit roundoff.
 */
final class UnorderedSums {
  /**
   * A sum so far.
   *
   * @param lost the exact sum less the value
   * @param largest the magnitude of the largest term
   */
  private record Partial(Expr lost, Expr magnitudes, Expr largest, int terms) {
    static Partial of(Expr term) {
      return new Partial(term.like(0), term.abs(), term.abs(), 1);
    }
  }

  private UnorderedSums() {}

  /** The last steps of the sums of three terms or more, among additions that may be regrouped. */
  static List<Integer> of(Kernel kernel, List<Integer> outputs, BitSet additions) {
    Set<Integer> used = new TreeSet<>(outputs);
    for (int i = 0; i < kernel.steps().size() && !additions.isEmpty(); i++) {
      for (int k = 0; !additions.get(i) && k < kernel.step(i).arity(); k++) {
        used.add(kernel.step(i).operand(k));
      }
    }
    return used.stream()
        .filter(additions::get)
        .filter(
            i ->
                additions.get(kernel.step(i).operand(0))
                    || additions.get(kernel.step(i).operand(1)))
        .toList();
  }

  /**
   * The value of every step, with the raised sums at their upper ends and the others at their
   * lower.
   */
  static List<Expr> run(
      Kernel kernel,
      List<Expr> inputs,
      BitSet additions,
      List<Integer> sums,
      List<Integer> raised) {
    List<Expr> values = new ArrayList<>(inputs);
    List<Expr> unmoved = new ArrayList<>(inputs);
    Map<Integer, Partial> partials = new HashMap<>();
    Set<Integer> ends = Set.copyOf(sums);
    Set<Integer> upper = Set.copyOf(raised);
    for (int i = inputs.size(); i < kernel.steps().size(); i++) {
      Step step = kernel.step(i);
      List<Expr> x = new ArrayList<>();
      for (int k = 0; k < step.arity(); k++) {
        x.add(
            (additions.get(i) && additions.get(step.operand(k)) ? unmoved : values)
                .get(step.operand(k)));
      }
      Expr value = Expr.of(step.operation(), x);
      unmoved.add(value);
      if (additions.get(i)) {
        Partial sum =
            add(
                value,
                partials.getOrDefault(step.operand(0), Partial.of(x.get(0))),
                partials.getOrDefault(step.operand(1), Partial.of(x.get(1))));
        partials.put(i, sum);
        value = ends.contains(i) ? end(value, sum, upper.contains(i) ? 1 : -1) : value;
      }
      values.add(value);
    }
    return values;
  }

  /** Knuth's two-sum gives what the rounding lost. */
  private static Partial add(Expr sum, Partial left, Partial right) {
    boolean subtracts = sum.operation().primitive() == Primitive.FLOAT_SUBTRACT;
    Expr a = sum.operands().get(0);
    Expr b = subtracts ? sum.operands().get(1).neg() : sum.operands().get(1);
    Expr ofB = sum.sub(a);
    Expr lost = a.sub(sum.sub(ofB)).add(b.sub(ofB));
    return new Partial(
        lost.add(subtracts ? left.lost.sub(right.lost) : left.lost.add(right.lost)),
        left.magnitudes.add(right.magnitudes),
        left.largest.max(right.largest),
        left.terms + right.terms);
  }

  /** Where the magnitudes overflow, so may the sum in some order. */
  private static Expr end(Expr value, Partial sum, int direction) {
    double share = Math.scalb(direction * (sum.terms - 1.0), -value.type().format().precision());
    Expr reach = sum.magnitudes.mul(value.like(share));
    Expr end = select(reach.isFinite(), value.add(sum.lost.add(reach)), reach);
    return select(sum.largest.isFinite(), end, value);
  }
}
