package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.List;
import java.util.stream.Stream;
import org.ulpgate.interpreter.estimate.StepPolynomial;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * For results in the binade of a smooth block, where the error is a difference of bit patterns less
 * a fraction. A NaN, an infinity or the wrong sign is very many steps off.
 */
final class NearLoop extends QuickLoop {
  private final boolean severalOps;
  private final List<Column> bars = Stream.generate(() -> new Column(F32, 1)).limit(3).toList();

  /** With the source's own run, an excess is at most the steps between the two results. */
  NearLoop(Shared shared, boolean withOwnRun) {
    super(shared);
    this.severalOps = shared.grader().problem().severalOps();
    needsOwnRun = withOwnRun;
  }

  @Override
  boolean begin() {
    return block.room >= 0
        && (needsOwnRun ? classifier.usesOwnRun() : !classifier.demandsEqualBits());
  }

  @Override
  void readBars(long[] first) {
    double ofExcess = tiles.thresholds().ofExcess(first);
    double ofError = tiles.thresholds().ofError(first);
    double ofBoth = allowed(Math.min(ofError, ofExcess));
    double error = needsOwnRun && classifier.excusesOwnRun() ? allowed(ofError) : ofBoth;
    // Of one op, or with a floor, only the source's very result is excused. It must be in the
    // room too.
    double apart = Math.floor(severalOps && absFloor == 0 ? ofExcess : Math.min(ofExcess, 0));
    error = needsOwnRun ? Math.min(error, Math.max(ofBoth, block.room / 2)) : error;
    apart = Math.min(apart, Math.floor(block.room - error));
    ceiling = new Ceiling(error, needsOwnRun ? Math.max(ofBoth, apart) : error, needsOwnRun, false);
    bars.get(0).set(0, FloatFormat.F32.encode((error - block.polynomial.bound()) * (1 - 0x1p-22)));
    bars.get(1).set(0, FloatFormat.F32.encode((ofBoth - block.polynomial.bound()) * (1 - 0x1p-22)));
    bars.get(2).set(0, FloatFormat.F32.encode(apart));
  }

  /** Under the floor every error is 0, which matters only while 0 could still become the worst. */
  private double allowed(double bar) {
    return Math.min(block.room, bar < 0 ? bar : Math.max(bar, absFloor / block.polynomial.step()));
  }

  @Override
  double mostSteps() {
    return ceiling.error() + 0.5;
  }

  @Override
  Program compile() {
    Expr x = Expr.input(F32);
    Expr got = Expr.input(F32);
    Expr own = Expr.input(F32);
    List<Expr> bar = bars.stream().map(column -> Expr.uniform(F32)).toList();
    StepPolynomial.Steps due = block.polynomial.at(x);
    Expr apart = GapKernel.stepsBetween(got.asInteger(), due.nearest());
    Expr error = apart.sub(due.fraction()).abs();
    Expr isPlain = error.le(bar.get(0)).and(due.isSure());
    Expr fromOwn = GapKernel.stepsBetween(got.asInteger(), own.asInteger()).abs();
    Expr isExcused = fromOwn.le(bar.get(2));
    if (needsOwnRun) {
      // Where equal bits are demanded, a mismatch must be with a number.
      isPlain =
          isPlain.and(
              isExcused.or(
                  error
                      .le(bar.get(1))
                      .and(classifier.demandsEqualBits() ? own.isFinite() : isPlain)));
    }
    return compile(
        block.polynomial.inputsWith(x, got, own, bar.get(0), bar.get(1), bar.get(2)),
        block.polynomial.columnsWith(
            tiles.inputs().get(0),
            tiles.results().get(0),
            tiles.ownResults().get(0),
            bars.get(0),
            bars.get(1),
            bars.get(2)),
        isPlain,
        apart,
        fromOwn.gt(x.like(0)));
  }
}
