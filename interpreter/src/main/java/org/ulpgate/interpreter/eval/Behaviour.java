package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;

/**
 * What one run of a function comes to. Each list has an item for every part of every result.
 *
 * @param poison where the part is poison
 * @param unspecified where it depends on a value that a spec leaves open
 * @param undefined where the run has undefined behaviour or a broken precondition
 */
public record Behaviour(
    List<Expr> values, List<Expr> poison, List<Expr> unspecified, Expr undefined) {
  /** From the outputs of a kernel, as {@link #flat} orders them. */
  public static Behaviour of(List<Expr> flat) {
    int parts = flat.size() / 3;
    return new Behaviour(
        flat.subList(0, parts),
        flat.subList(parts, 2 * parts),
        flat.subList(2 * parts, 3 * parts),
        flat.get(3 * parts));
  }

  public List<Expr> flat() {
    return Stream.of(values, poison, unspecified, List.of(undefined))
        .flatMap(List::stream)
        .toList();
  }

  public Behaviour with(List<Expr> others) {
    return new Behaviour(others, poison, unspecified, undefined);
  }

  /** With the conditions that hold in either run. */
  public Behaviour or(Behaviour other) {
    List<Expr> either = new ArrayList<>(flat());
    List<Expr> others = other.flat();
    for (int i = values.size(); i < either.size(); i++) {
      either.set(i, Conditions.or(either.get(i), others.get(i)));
    }
    return of(either);
  }
}
