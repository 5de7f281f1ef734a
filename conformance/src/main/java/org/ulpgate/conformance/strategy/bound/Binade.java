package org.ulpgate.conformance.strategy.bound;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.interpreter.bound.PieceRun;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.taylor.Breakdown.Window;

/**
 * The proof for the inputs of one sign and exponent. Its pieces always cover them, and it splits
 * the worst. Binades have separate accounts of work, so that a hopeless one does not starve the
 * others.
 */
final class Binade {
  /** The grader takes so few inputs one by one. */
  private static final long FEW = 32;

  /** Or so many, where no split would help. */
  static final long SOME = 1 << 12;

  /** A piece counts as settled only if it is at most {@code 2^-this} of its binade. */
  private static final int SETTLED_DEPTH = 6;

  /** A binade whose pieces fail even at {@code 2^-this} of its size would need too many. */
  private static final int HOPELESS_DEPTH = 14;

  private final Range inputs;
  private final Grader grader;
  private final double limit;

  /** The rests of a phase are real numbers, which cannot be tried one by one. */
  private final boolean ofRests;

  private final PriorityQueue<Piece> open =
      new PriorityQueue<>(
          Comparator.comparingDouble((Piece piece) -> -piece.ulps())
              .thenComparingLong(piece -> piece.inputs().low()));
  private final List<Piece> closed = new ArrayList<>();

  /** The bound of the whole proof will be no lower, so pieces below it need no work. */
  private double floor;

  private long work;

  private double largest = -1;
  private long @Nullable [] worst;
  private long @Nullable [] failure;

  Binade(Range inputs, Grader grader, boolean ofRests) {
    this.ofRests = ofRests;
    this.inputs = inputs;
    this.grader = grader;
    this.limit = grader.limit();
  }

  /** Of inputs whose bound is known by other means. */
  static Binade proved(Piece piece, Grader grader, long work) {
    Binade binade = new Binade(piece.inputs(), grader, false);
    binade.closed.add(piece);
    binade.work = work;
    return binade;
  }

  /** Goes on until it {@link #isWithin} the tolerance, or has done enough work in all. */
  void refine(PieceGrader pieces, double sharedFloor, double tolerance, LongPredicate mayGoOn) {
    floor = Math.max(floor, sharedFloor);
    if (work == 0) {
      start(pieces);
    }
    work += 1 + pieces.takeWork();
    while (!isWithin(floor, tolerance) && failure == null && mayGoOn.test(work)) {
      improve(open.remove(), pieces);
      work += pieces.takeWork();
    }
  }

  /** Whether all that can still be split is near a floor, and within the budget if that is. */
  boolean isWithin(double sharedFloor, double tolerance) {
    Piece top = open.peek();
    double least = Math.max(floor, sharedFloor);
    double aim =
        Math.min(least > limit ? Double.POSITIVE_INFINITY : limit, least * (1 + tolerance));
    return work > 0 && (top == null || (top.obstacle() == null && top.ulps() <= aim));
  }

  private void start(PieceGrader pieces) {
    Piece whole = pieces.grade(inputs);
    long width = whole.count() >> HOPELESS_DEPTH;
    Piece probe = whole;
    for (int i = 0; i < 3 && width > SOME && isFarOff(probe); i++) {
      long first = inputs.low() + (long) (whole.count() * (0.21 + 0.33 * i));
      probe = pieces.grade(new Range(inputs.type(), first, first + width));
    }
    if (width > SOME && isFarOff(probe)) {
      sample(whole.input(whole.count() / 3));
      String why = Objects.requireNonNullElse(probe.obstacle(), "it would take too many pieces");
      closed.add(Piece.open(inputs, why, whole.window()));
    } else {
      open.add(whole);
    }
  }

  private boolean isFarOff(Piece piece) {
    return piece.obstacle() != null || (piece.ulps() > 2 * limit && !piece.settled());
  }

  private void improve(Piece piece, PieceGrader pieces) {
    boolean settled =
        piece.settled() && piece.count() <= (inputs.high() - inputs.low()) >> SETTLED_DEPTH;
    if (!ofRests && piece.count() <= (settled ? SOME : FEW)) {
      enumerate(piece);
      return;
    }
    sample(piece.input(piece.count() / 2));
    if (settled || piece.count() <= FEW) {
      closed.add(piece);
      floor = Math.max(floor, piece.ulps());
      return;
    }
    long first = piece.inputs().low();
    for (long end : ends(piece)) {
      Range part = new Range(inputs.type(), first, piece.inputs().low() + end - 1);
      if (part.low() <= part.high()) {
        boolean few = !ofRests && part.high() - part.low() < FEW / 4;
        open.add(
            (few ? Piece.open(part, "the work ran out", piece.window()) : pieces.grade(part))
                .atMost(piece.ulps()));
        first = part.high() + 1;
      }
    }
  }

  /** How many inputs lie before the end of each part. */
  private static long[] ends(Piece piece) {
    long count = piece.count();
    if (piece.window().isEmpty() || piece.inputs().isAllNaN()) {
      return new long[] {count / 2, count};
    }
    Window window = piece.window().get();
    long from = (long) ((window.from() + 1) / 2 * (double) (count - 1)) - 1;
    long to = (long) ((window.to() + 1) / 2 * (double) (count - 1)) + 3;
    // Only to shave an edge might make no headway.
    return from <= 0
        ? new long[] {to, count / 2, count}
        : to >= count ? new long[] {count / 2, from, count} : new long[] {from, to, count};
  }

  private void enumerate(Piece piece) {
    double ulps = 0;
    for (long offset = 0; offset < piece.count(); offset++) {
      ulps = Math.max(ulps, sample(piece.input(offset)));
    }
    closed.add(
        ulps < Double.POSITIVE_INFINITY
            ? Piece.bounded(piece.inputs(), ulps)
            : Piece.open(piece.inputs(), "an input fails or cannot be graded", piece.window()));
  }

  /** The error of one input; infinite if it has a defect or cannot be graded. */
  private double sample(long bits) {
    if (ofRests) {
      return 0;
    }
    long[] input = {bits};
    Grade grade = grader.grade(input);
    work += 100 + grader.problem().lowered().steps().size();
    work += grader.problem().source().steps().stream().mapToLong(PieceRun::surcharge).sum();
    if (grade.isLeftOut()) {
      return 0;
    }
    boolean flawed =
        !grade.isClassified()
            || grade.isBudgetInDoubt()
            || grade.flaw().filter(flaw -> flaw.fails(grader.budget())).isPresent();
    if ((flawed || grade.isOverBudget()) && failure == null) {
      failure = input;
    }
    double ulps = limit == Double.POSITIVE_INFINITY ? 0 : Math.max(0, grade.excess());
    if (ulps > largest) {
      largest = ulps;
      worst = input;
      floor = Math.max(floor, ulps);
    }
    return flawed ? Double.POSITIVE_INFINITY : ulps;
  }

  long work() {
    return work;
  }

  double floor() {
    return floor;
  }

  boolean hasFailed() {
    return failure != null;
  }

  /** The input that failed, or else the one with the largest error. */
  long @Nullable [] witness() {
    return failure != null ? failure : worst;
  }

  double largest() {
    return largest;
  }

  List<Piece> pieces() {
    List<Piece> all = new ArrayList<>(closed);
    all.addAll(open);
    return work == 0 ? List.of(Piece.open(inputs, "the work ran out", Optional.empty())) : all;
  }
}
