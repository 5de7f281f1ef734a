package org.ulpgate.conformance.strategy.bound;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem.Status;
import org.ulpgate.interpreter.bound.Cut;
import org.ulpgate.interpreter.bound.Enclosed;
import org.ulpgate.interpreter.bound.Path;
import org.ulpgate.interpreter.bound.PieceRun;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.precise.Directed;
import org.ulpgate.numerics.taylor.Breakdown;
import org.ulpgate.numerics.taylor.Extent;
import org.ulpgate.numerics.taylor.TaylorModel;

/** Bounds what the {@link Grader} could say of any input of a piece. Each thread needs its own. */
final class PieceGrader {
  /** A piece is settled once splitting it can gain no more than this share of its bound. */
  static final double TOLERANCE = 0.005;

  private static final int MAX_PATHS = 32;
  private static final int WORK_OF_A_BLOCK = 200;

  private final Conjecture conjecture;
  private final Grader grader;
  private final Budget budget;
  private final FloatFormat format;
  private final @Nullable Range turns;
  private long work;

  /** Of the last bound that came from a Taylor model. */
  private Supplier<Map<String, Double>> shares = Map::of;

  /** The size of a model in ulps of the exact value, plus a last rounding that it leaves out. */
  private record Distance(TaylorModel model, int unit, double rounding) {
    double ulps() {
      return Directed.addUp(model.size(unit), rounding);
    }

    Distance orLess(Distance other) {
      return other.ulps() < ulps() ? other : this;
    }
  }

  /**
   * @param turns if not null, a piece is of rests, and stands for those of these inputs that have
   *     one
   */
  PieceGrader(Conjecture conjecture, @Nullable Range turns) {
    this.turns = turns;
    this.conjecture = conjecture;
    this.grader = conjecture.grader;
    this.budget = grader.budget();
    this.format = conjecture.format;
  }

  /** The work done since this was last asked. */
  long takeWork() {
    long done = work;
    work = 0;
    return done;
  }

  /** The inputs are one pattern, or all NaN, or all finite and of one sign. */
  Piece grade(Range inputs) {
    Path path = new Path();
    Piece worst = null;
    for (int paths = 1; ; paths++) {
      PieceRun run =
          turns == null ? conjecture.run(inputs, null, path) : conjecture.run(turns, inputs, path);
      try {
        Piece piece = grade(inputs, run);
        worst = worst == null ? piece : worst.worse(piece);
      } catch (Path.Ended end) {
        if (!end.empty) {
          return Piece.open(inputs, conjecture.name(end.step) + " is not decided", end.window);
        }
      } finally {
        work += run.work();
      }
      boolean more = path.next();
      if (worst != null && (!more || worst.obstacle() != null)) {
        return worst;
      }
      if (!more || paths == MAX_PATHS) {
        return Piece.open(
            inputs, conjecture.name(path.lastStep()) + " is not decided", Optional.empty());
      }
    }
  }

  private Piece grade(Range inputs, PieceRun run) {
    if (conjecture.statusStep >= 0) {
      Enclosed code = run.value(conjecture.statusStep);
      Status status = code.range().isPoint() ? Status.values()[(int) code.range().low()] : null;
      if (status == Status.LEFT_OUT
          || (status != null && status.defect().filter(budget.allowed()::contains).isPresent())) {
        return Piece.bounded(inputs, 0);
      }
      if (status != Status.DEFINED) {
        return Piece.open(inputs, "a result may be undefined or open", Cut.locate(code.jump()));
      }
    }
    Enclosed got = run.value(conjecture.gotStep);
    if (grader.usesOwnRun() && !conjecture.misses) {
      Enclosed own = run.value(conjecture.ownStep);
      if (got.equals(own) || (got.range().isAllNaN() && own.range().isAllNaN())) {
        return Piece.bounded(inputs, 0);
      }
    }
    if (conjecture.demandsEqualBits()) {
      return Piece.open(inputs, "the bits may differ from the source's", Cut.locate(got.jump()));
    }
    double ofBlock = ofConstant(inputs, run, got);
    if (ofBlock <= 0.5) {
      return Piece.bounded(inputs, ofBlock);
    }
    if (conjecture.roundsOnce && !conjecture.misses && run.isSame(conjecture.exactStep, got)) {
      return Piece.bounded(inputs, 0.5);
    }
    return ofModels(inputs, run, got).atMost(ofBlock);
  }

  /** One result for the whole piece, NaN and infinity included, is a case for the grader itself. */
  private double ofConstant(Range inputs, PieceRun run, Enclosed got) {
    Enclosed own = isConstant(got) && grader.usesOwnRun() ? run.value(conjecture.ownStep) : got;
    if (!isConstant(got) || !isConstant(own)) {
      return Double.POSITIVE_INFINITY;
    }
    work += WORK_OF_A_BLOCK;
    Grade grade =
        grader.gradeBlock(
            new long[] {got.range().lowBits(), Status.DEFINED.ordinal()},
            new long[] {own.range().lowBits()},
            grader.exact().over(List.of(turns == null ? inputs : turns)));
    return grade.isClassified() && grade.flaw().filter(flaw -> flaw.fails(budget)).isEmpty()
        ? Math.max(0, grade.excess())
        : Double.POSITIVE_INFINITY;
  }

  private static boolean isConstant(Enclosed value) {
    return value.range().isPoint() || value.range().isAllNaN();
  }

  private Piece ofModels(Range inputs, PieceRun run, Enclosed got) {
    if (got.model().isUnknown()) {
      String where = run.firstWild() < 0 ? "the result" : conjecture.name(run.firstWild());
      return Piece.open(inputs, where + " is not shown to be finite", Cut.locate(got.jump()));
    }
    TaylorModel exact = conjecture.reading(run).value(conjecture.exactStep);
    if (exact.isUnknown()) {
      return Piece.open(inputs, "the exact value has no Taylor model", Optional.empty());
    }
    Extent extent = Extent.of(exact);
    Range due =
        Range.between(got.range().type(), extent.lowRounded(format), extent.highRounded(format));
    Defect defect = possibleDefect(got.range(), due);
    if (defect != null) {
      String obstacle = "the defect " + defect.label() + " is not ruled out";
      return Piece.open(inputs, obstacle, Cut.locate(new Cut(() -> exact, got.jump())));
    }
    TaylorModel error = got.model().subtract(exact);
    if (budget.absFloor() > 0 && error.size(0) <= budget.absFloor()) {
      return Piece.bounded(inputs, 0);
    }
    int unit = format.ulpExponent(extent.leastExponent());
    Distance distance = new Distance(error, unit, 0);
    // A result is the float nearest to some y. If y is within an ulp of the exact value but in a
    // higher binade, it rounds to the power of two between them, which brings it nearer.
    TaylorModel before = got.unrounded().subtract(exact);
    if (before.size(unit) <= 1) {
      distance = distance.orLess(new Distance(before, unit, 0.5));
    }
    if (conjecture.isBeyondSource() && grader.problem().severalOps() && !conjecture.misses) {
      // Two errors differ by no more than the results do.
      Enclosed own = run.value(conjecture.ownStep);
      if (!mayBeWrongZero(own.range(), due) && budget.absFloor() == 0) {
        distance = distance.orLess(new Distance(got.model().subtract(own.model()), unit, 0));
      }
    }
    return distance.ulps() < Double.POSITIVE_INFINITY
        ? advised(inputs, run, distance, exact)
        : Piece.open(inputs, "the exact value may be zero", Breakdown.nearZero(exact));
  }

  /** Of finite results, given the range of the correctly rounded ones. */
  private @Nullable Defect possibleDefect(Range got, Range due) {
    if (!Double.isFinite(due.largestSize())) {
      return Defect.INFINITY;
    }
    if (mayBeWrongZero(got, due) && !budget.allowed().contains(Defect.ZERO_SIGN)) {
      return Defect.ZERO_SIGN;
    }
    return grader.isInRange(got) || budget.allowed().contains(Defect.RANGE) ? null : Defect.RANGE;
  }

  private boolean mayBeWrongZero(Range got, Range due) {
    long minusZero = format.signMask();
    return (got.contains(0) && due.contains(minusZero))
        || (got.contains(minusZero) && due.contains(0));
  }

  /**
   * Adds a guess at what splitting could gain, and at where to split. The bound stands as it is.
   */
  private Piece advised(Range inputs, PieceRun run, Distance distance, TaylorModel exact) {
    double ulps = distance.ulps();
    Breakdown parts = Breakdown.of(distance.model, distance.unit);
    shares = () -> shares(run, parts, distance.rounding);
    double gain = parts.looseness();
    double best = gain;
    Cut cut = null;
    Extent extent = Extent.of(exact);
    if (format.ulpExponent(extent.exponent()) > distance.unit) {
      int middle =
          Math.max((extent.leastExponent() + extent.exponent() + 1) >> 1, format.minExponent() + 1);
      double share = (ulps - distance.rounding) / 2;
      gain += share;
      if (share > best) {
        best = share;
        cut = new Cut(() -> exact.subtract(TaylorModel.of(extent.signum()).scalb(middle)), null);
      }
    }

    for (Map.Entry<Integer, Double> part : parts.symbols().entrySet()) {
      PieceRun.Symbol symbol = run.symbol(part.getKey());
      double share = part.getValue() * (!symbol.rounding() ? 1 : symbol.cut() != null ? 0.5 : 0);
      gain += share;
      if (share > best) {
        best = share;
        cut = symbol.cut();
      }
    }
    return new Piece(inputs, ulps, null, gain <= TOLERANCE * ulps, Cut.locate(cut));
  }

  private Map<String, Double> shares(PieceRun run, Breakdown parts, double rounding) {
    Map<String, Double> byName = new LinkedHashMap<>();
    byName.put("the approximation and the constants", parts.polynomial());
    byName.put("the last rounding", rounding);
    parts
        .symbols()
        .forEach(
            (number, ulps) ->
                byName.merge(conjecture.name(run.symbol(number).step()), ulps, Double::sum));
    return byName;
  }

  /** The parts of the bound on a piece, the largest first; none if it took no Taylor model. */
  List<Map.Entry<String, Double>> shares(Range inputs) {
    grade(inputs);
    return shares.get().entrySet().stream()
        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
        .toList();
  }
}
