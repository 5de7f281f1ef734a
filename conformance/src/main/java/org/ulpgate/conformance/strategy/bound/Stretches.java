package org.ulpgate.conformance.strategy.bound;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ulpgate.conformance.result.ErrorBound;
import org.ulpgate.conformance.result.ErrorBound.Stretch;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.interpreter.kernel.Range;

/**
 * Joins the pieces of a proof into a few stretches for a reader. Each keeps the worst of its own.
 */
final class Stretches {
  private static final int MAX_STRETCHES = 12;

  /** Pieces above this share of the highest bound stand apart from the rest. */
  private static final double HIGH = 0.9;

  private final double limit;
  private final double highest;

  private Stretches(double limit, double highest) {
    this.limit = limit;
    this.highest = highest;
  }

  /** The pieces are in order. */
  static ErrorBound of(List<Piece> pieces, double limit, boolean beyondSource) {
    Optional<Piece> worst =
        pieces.stream()
            .filter(piece -> piece.obstacle() == null)
            .max(Comparator.comparingDouble(Piece::ulps));
    Stretches joiner = new Stretches(limit, worst.map(Piece::ulps).orElse(0.0));
    List<Piece> joined = pieces.stream().filter(piece -> !piece.inputs().isAllNaN()).toList();
    for (double gap = 1; gap == 1 || joined.size() > MAX_STRETCHES; gap *= 2) {
      joined = joiner.join(joined, gap);
    }
    List<Piece> all = new ArrayList<>(joined);
    pieces.stream()
        .filter(piece -> piece.inputs().isAllNaN() && piece.ulps() > 0)
        .reduce(Piece::worse)
        .ifPresent(all::add);
    return new ErrorBound(
        beyondSource, all.stream().map(Stretches::stretch).toList(), worst.map(Stretches::stretch));
  }

  /** Joins neighbours of one kind, and a short stretch to a graver neighbour. */
  private List<Piece> join(List<Piece> pieces, double gap) {
    List<Piece> joined = new ArrayList<>();
    for (Piece piece : pieces) {
      while (!joined.isEmpty()) {
        Piece last = joined.get(joined.size() - 1);
        Piece milder = gravity(last) < gravity(piece) ? last : piece;
        if (gravity(last) != gravity(piece) && length(milder) >= gap) {
          break;
        }
        // Among obstacles, that of the longer stretch is named.
        Piece worse = length(last) >= length(piece) ? last.worse(piece) : piece.worse(last);
        Range both = last.inputs().hull(piece.inputs());
        piece = new Piece(both, worse.ulps(), worse.obstacle(), false, Optional.empty());
        joined.remove(joined.size() - 1);
      }
      joined.add(piece);
    }
    return joined;
  }

  private static double length(Piece piece) {
    long steps = piece.inputs().high() - piece.inputs().low();
    return steps < 0 ? 0x1p63 : steps + 1.0;
  }

  private int gravity(Piece piece) {
    return piece.obstacle() != null
        ? 3
        : piece.ulps() > limit ? 2 : piece.ulps() > HIGH * highest ? 1 : 0;
  }

  private static Stretch stretch(Piece piece) {
    Range inputs = piece.inputs();
    return new Stretch(
        new Value(inputs.type(), false, List.of(inputs.lowBits())),
        new Value(inputs.type(), false, List.of(inputs.highBits())),
        piece.ulps(),
        Optional.ofNullable(piece.obstacle()));
  }
}
