package org.ulpgate.conformance.tool.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.numerics.precise.Tier;

/**
 * Measures what each line's rounding does to a result. From the exact reading, it lets one more
 * line round at a time, in program order, and reads the later lines exactly. A line's share is how
 * far the result moves at its turn, so the shares add up to the whole of the rounding error.
 */
final class Shares {
  private static final List<Tier> TIERS = List.of(Tier.BITS_192, Tier.BITS_768, Tier.BITS_3072);

  /** One line's turn: every cell before it rounds, and after. */
  record Turn(Line line, List<ExactValue> before, List<ExactValue> after) {}

  final Trace run;
  final Goal goal;

  /** The lines that the goal's output comes from. */
  final List<Line> path;

  /** Every cell in the exact reading. */
  final List<ExactValue> exact;

  private final Map<Line, Double> shares = new HashMap<>();
  private @Nullable Turn largest;
  private @Nullable Turn spoiling;

  Shares(Trace run, Goal goal) {
    this.run = run;
    this.goal = goal;
    this.path = run.pathTo(List.of(goal.cell()));
    this.exact = resolved(Set.of());
    takeTurns();
  }

  /** Every cell, where some lines give their run's values and all others are exact. */
  private List<ExactValue> resolved(Set<Line> kept) {
    return resolved(kept, run.values);
  }

  /** Raises the precision until the result is known, or no tier is left. */
  private List<ExactValue> resolved(Set<Line> kept, List<ExactValue> start) {
    List<ExactValue> cells = start;
    for (Tier tier : TIERS) {
      cells = reading(tier, kept, new ArrayList<>(start));
      ExactValue result = result(cells);
      boolean hasError = Ulps.isFinite(result) && Ulps.isFinite(goal.due());
      if (hasError ? !Double.isNaN(goal.error(result)) : result.round().isPresent()) {
        break;
      }
    }
    return cells;
  }

  /** Every cell, if a select took its other arm and the lines after it were exact. */
  List<ExactValue> withOtherArm(Line select) {
    List<ExactValue> cells = new ArrayList<>(run.values);
    Iterator<Integer> other = run.arm(select, false).cells().iterator();
    select.outputCells().forEach(cell -> cells.set(cell, run.values.get(other.next())));
    List<Line> lines = run.flow.lines;
    return resolved(Set.copyOf(lines.subList(0, lines.indexOf(select) + 1)), cells);
  }

  /** The result, if one line gave another value and the lines after it rounded as in a run. */
  ExactValue resultWith(Line changed, ExactValue value) {
    List<ExactValue> cells = new ArrayList<>(run.values);
    cells.set(changed.result().cell(), value);
    List<Line> lines = run.flow.lines;
    for (Line line : lines.subList(lines.indexOf(changed) + 1, lines.size())) {
      Iterator<Integer> outputs = line.outputCells().iterator();
      for (ExactValue local : line.exactly(TIERS.get(0), cells)) {
        OptionalLong bits = local.round();
        cells.set(
            outputs.next(),
            bits.isPresent() ? ExactValue.of(local.type(), bits.getAsLong()) : local);
      }
    }
    return result(cells);
  }

  private List<ExactValue> reading(Tier precision, Set<Line> kept, List<ExactValue> cells) {
    for (Line line : run.flow.lines) {
      if (!kept.contains(line)) {
        Iterator<ExactValue> results = line.exactly(precision, cells).iterator();
        line.outputCells().forEach(cell -> cells.set(cell, results.next()));
      }
    }
    return cells;
  }

  private void takeTurns() {
    Set<Line> rounding = new HashSet<>();
    List<ExactValue> before = exact;
    double most = 0;
    for (Line line : path) {
      rounding.add(line);
      if (isExact(line)) {
        continue;
      }
      Turn turn = new Turn(line, before, resolved(rounding));
      double share = Ulps.between(result(turn.after), result(before), goal.due());
      boolean spoils =
          goal.defect(result(before)).isEmpty() && goal.defect(result(turn.after)).isPresent();
      spoiling = spoils ? turn : spoiling;
      shares.put(line, share);
      // A share that works against the error is not to blame for it.
      double harm = goal.error(got()) < 0 ? -share : share;
      if (harm > most) {
        most = harm;
        largest = turn;
      }
      before = turn.after;
    }
  }

  ExactValue result(List<ExactValue> cells) {
    return cells.get(goal.cell());
  }

  ExactValue got() {
    return result(run.values);
  }

  /** What a line would give over the real numbers, from the operands that it had in the run. */
  List<ExactValue> local(Line line) {
    return line.exactly(TIERS.get(0), run.values);
  }

  /** Whether a line gave just what it would over the real numbers. */
  boolean isExact(Line line) {
    Iterator<ExactValue> local = local(line).iterator();
    return run.isFused(line)
        || line.outputCells().stream()
            .allMatch(cell -> areEqual(local.next(), run.values.get(cell)));
  }

  /** Whether a value of the exact reading is known to be that of a run. */
  static boolean areEqual(ExactValue exact, ExactValue run) {
    return new Goal(0, exact, true).isMetBy(run)
        && (!exact.type().isFloat()
            || (exact.enclosure().isExact()
                && (!Ulps.isFinite(exact) || Ulps.between(run, exact, exact) == 0)));
  }

  /** The largest error that a line adds to its own results, in their ulps; NaN if it has none. */
  double localError(Line line) {
    Iterator<ExactValue> local = local(line).iterator();
    double error = 0;
    for (int cell : line.outputCells()) {
      ExactValue value = local.next();
      error = Math.max(error, Math.abs(Ulps.between(run.values.get(cell), value, value)));
    }
    return error;
  }

  /** Signed, in ulps of the result; absent for a line that is exact or off the path. */
  Optional<Double> of(Line line) {
    return Optional.ofNullable(shares.get(line));
  }

  /** The turn at which the result got its defect, or else the one that adds most to its error. */
  Optional<Turn> worst() {
    return Optional.ofNullable(goal.defect(got()).isPresent() ? spoiling : largest);
  }
}
