package org.ulpgate.conformance.bound;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.ulpgate.conformance.score.Grade;
import org.ulpgate.conformance.score.Judge;
import org.ulpgate.conformance.score.Subject;
import org.ulpgate.conformance.score.Subject.Status;
import org.ulpgate.interpreter.bound.Cut;
import org.ulpgate.interpreter.bound.Enclosed;
import org.ulpgate.interpreter.bound.ModelReading;
import org.ulpgate.interpreter.bound.Path;
import org.ulpgate.interpreter.bound.PieceRun;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.precise.Directed;
import org.ulpgate.numerics.taylor.Breakdown;
import org.ulpgate.numerics.taylor.Breakdown.Window;
import org.ulpgate.numerics.taylor.Extent;
import org.ulpgate.numerics.taylor.TaylorModel;

/** Bounds what the {@link Judge} could say of any input of a piece. Each thread needs its own. */
final class PieceJudge {
  /** A piece is settled once splitting it can gain no more than this share of its bound. */
  static final double TOLERANCE = 0.005;

  private static final int MAX_PATHS = 32;

  private final Judge judge;
  private final ToIntFunction<Step> slack;
  private final FloatFormat format;

  /** The source, the source's run and the lowering, so that what they share is one step. */
  private final Kernel kernel;

  private final boolean[] inexact;
  private final boolean misses;
  private final boolean equalBits;

  /** Whether the source's run is the correctly rounded value. */
  private final boolean roundsOnce;

  private long work;

  /**
   * @param slack how many floats a step of the lowering may be off
   */
  PieceJudge(Judge judge, ToIntFunction<Step> slack) {
    Subject subject = judge.subject();
    List<Expr> inputs = subject.source().freshInputs();
    List<Expr> outputs = new ArrayList<>(subject.source().inline(inputs));
    outputs.addAll(subject.sourceRun().inline(inputs));
    outputs.addAll(subject.lowered().inline(inputs));
    this.judge = judge;
    this.slack = slack;
    this.format = subject.outputType(0).format();
    this.kernel = Kernel.of(inputs, outputs);
    this.inexact = ModelReading.inexactSteps(kernel);
    this.misses = kernel.steps().stream().anyMatch(step -> slack.applyAsInt(step) > 0);
    this.equalBits = judge.budget().demandsEqualBits(subject);
    Step last = kernel.step(exactStep());
    boolean ofExact = true;
    for (int k = 0; k < last.arity(); k++) {
      ofExact &= !inexact[last.operand(k)];
    }
    this.roundsOnce = ofExact && !misses;
  }

  private int exactStep() {
    return kernel.outputs().get(0);
  }

  private int ownStep() {
    return kernel.outputs().get(1);
  }

  /** The work done since this was last asked. */
  long takeWork() {
    long done = work;
    work = 0;
    return done;
  }

  /** The inputs are one pattern, or all NaN, or all finite and of one sign. */
  Piece judge(Range inputs) {
    Path path = new Path();
    Piece worst = null;
    for (int paths = 1; ; paths++) {
      PieceRun run = new PieceRun(kernel, inputs, path, format.precision(), slack);
      try {
        Piece piece = judge(inputs, run);
        worst = worst == null ? piece : worst.worse(piece);
      } catch (Path.Ended end) {
        if (!end.empty) {
          return Piece.open(inputs, undecided(end.step), end.window);
        }
      } finally {
        work += run.work();
      }
      boolean more = path.next();
      if (worst != null && (!more || worst.obstacle() != null)) {
        return worst;
      }
      if (!more || paths == MAX_PATHS) {
        return Piece.open(inputs, undecided(path.lastStep()), Optional.empty());
      }
    }
  }

  private Piece judge(Range inputs, PieceRun run) {
    if (judge.subject().hasStatus()) {
      Enclosed status = run.value(kernel.outputs().get(3));
      if (!status.range().isPoint() || status.range().low() > Status.LEFT_OUT.ordinal()) {
        return Piece.open(inputs, "the lowering may be undefined", Cut.locate(status.jump()));
      }
      if (status.range().low() == Status.LEFT_OUT.ordinal()) {
        return Piece.bounded(inputs, 0);
      }
    }
    Enclosed got = run.value(kernel.outputs().get(2));
    if (equalBits) {
      Enclosed own = run.value(ownStep());
      boolean same = got.equals(own) || (got.range().isAllNaN() && own.range().isAllNaN());
      return same && !misses
          ? Piece.bounded(inputs, 0)
          : Piece.open(inputs, "the bits may differ from the source's", Cut.locate(got.jump()));
    }
    Optional<Piece> constant = constant(inputs, run, got);
    if (constant.isPresent() && constant.get().ulps() <= 0.5) {
      return constant.get();
    }
    if (roundsOnce && run.isSame(exactStep(), got)) {
      return Piece.bounded(inputs, 0.5);
    }
    Piece piece = varying(inputs, run, got);
    return constant.isPresent() ? piece.atMost(constant.get().ulps()) : piece;
  }

  /** One result for the whole piece, which may be a NaN or an infinity, is the judge's own case. */
  private Optional<Piece> constant(Range inputs, PieceRun run, Enclosed got) {
    Enclosed own = isConstant(got) && judge.usesOwnRun() ? run.value(ownStep()) : got;
    if (!isConstant(got) || !isConstant(own) || (misses && judge.usesOwnRun())) {
      return Optional.empty();
    }
    work += 20;
    Grade grade =
        judge.gradeBlock(
            new long[] {got.range().lowBits(), Status.DEFINED.ordinal()},
            new long[] {own.range().lowBits()},
            judge.exact().over(List.of(inputs)));
    boolean sound =
        grade.isClassified() && grade.flaw().filter(f -> f.fails(judge.budget())).isEmpty();
    return sound ? Optional.of(Piece.bounded(inputs, Math.max(0, grade.error()))) : Optional.empty();
  }

  private static boolean isConstant(Enclosed value) {
    return value.range().isPoint() || value.range().isAllNaN();
  }

  private Piece varying(Range inputs, PieceRun run, Enclosed got) {
    if (got.model().isUnknown()) {
      String where = run.firstWild() < 0 ? "the result" : name(run.firstWild());
      return Piece.open(inputs, where + " may be NaN or infinite", Cut.locate(got.jump()));
    }
    TaylorModel exact = new ModelReading(run, inexact).value(exactStep());
    if (exact.isUnknown()) {
      return Piece.open(inputs, "the exact value has no Taylor model", Optional.empty());
    }
    Extent extent = Extent.of(exact);
    Range due = Range.between(got.range().type(), extent.lowRounded(format), extent.highRounded(format));
    Optional<Defect> defect = possibleDefect(got.range(), due);
    if (defect.isPresent()) {
      String obstacle = "the defect " + defect.get().label() + " is not ruled out";
      return Piece.open(inputs, obstacle, Cut.locate(got.jump()));
    }
    return bound(inputs, run, got, exact, extent);
  }

  /** Of finite results, given the range of the correctly rounded ones. */
  private Optional<Defect> possibleDefect(Range got, Range due) {
    if (!Double.isFinite(due.largestSize())) {
      return Optional.of(Defect.INFINITY);
    }
    long minusZero = format.signMask();
    boolean wrongZero =
        (got.contains(0) && due.contains(minusZero)) || (got.contains(minusZero) && due.contains(0));
    if (wrongZero && !judge.budget().allowed().contains(Defect.ZERO_SIGN)) {
      return Optional.of(Defect.ZERO_SIGN);
    }
    return judge.isInRange(got) || judge.budget().allowed().contains(Defect.RANGE)
        ? Optional.empty()
        : Optional.of(Defect.RANGE);
  }

  /**
   * A result is the float nearest to some y. If y is within an ulp of the exact value but in a
   * higher binade, it rounds down to the power of two between them. So there the last rounding
   * costs half an ulp of the exact value, wherever y lies.
   */
  private Piece bound(Range inputs, PieceRun run, Enclosed got, TaylorModel exact, Extent extent) {
    int unit = format.ulpExponent(extent.leastExponent());
    TaylorModel error = got.model().subtract(exact);
    double ulps = error.size(unit);
    if (error.size(0) <= judge.budget().absFloor() && judge.budget().absFloor() > 0) {
      return Piece.bounded(inputs, 0);
    }
    TaylorModel before = got.unrounded().subtract(exact);
    if (before.size(unit) <= 1 && Directed.addUp(before.size(unit), 0.5) < ulps) {
      error = before;
      ulps = Directed.addUp(before.size(unit), 0.5);
    }
    if (ulps == Double.POSITIVE_INFINITY) {
      return Piece.open(inputs, "the exact value may be zero", Breakdown.nearZero(exact));
    }
    Breakdown parts = Breakdown.of(error, unit);
    // What a split could gain, in all and by the best cut.
    double gain = parts.looseness();
    double best = gain;
    Cut cut = null;
    if (format.ulpExponent(extent.exponent()) > unit) {
      int middle = (extent.leastExponent() + extent.exponent() + 1) >> 1;
      TaylorModel edge = TaylorModel.of(extent.signum()).scalb(Math.max(middle, format.minExponent() + 1));
      double share = (ulps - 0.5) / 2;
      gain += share;
      if (share > best) {
        best = share;
        cut = new Cut(() -> exact.subtract(edge), null);
      }
    }
    for (Map.Entry<Integer, Double> part : parts.symbols().entrySet()) {
      PieceRun.Symbol symbol = run.symbol(part.getKey());
      double share = !symbol.rounding() ? part.getValue() : symbol.cut() != null ? part.getValue() / 2 : 0;
      gain += share;
      if (share > best) {
        best = share;
        cut = symbol.cut();
      }
    }
    Optional<Window> window = Cut.locate(cut);
    return new Piece(inputs, ulps, null, gain <= TOLERANCE * ulps, window);
  }

  private String undecided(int step) {
    return name(step) + " is not decided";
  }

  private String name(int index) {
    Step step = kernel.step(index);
    String name =
        step.operation().callee() != null
            ? step.operation().function().label()
            : step.primitive().name().toLowerCase(Locale.ROOT);
    return "a step '" + name + "'";
  }
}
