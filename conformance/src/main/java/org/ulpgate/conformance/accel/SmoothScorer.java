package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.List;
import org.ulpgate.conformance.spec.Classifier;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.interpreter.estimate.StepPolynomial;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.LocalPolynomial;

/**
 * The sweep's inner loop, for a block where one polynomial gives the exact value and that value
 * keeps one ulp. There the error is a difference of bit patterns less a fraction. A tile with
 * anything more to it is refused and goes to the {@link TileScorer}.
 */
public final class SmoothScorer {
  /** A tile that passes would also pass against exact values that differ by this share. */
  public static final double LEEWAY = 0x1p-46;

  private final Classifier classifier;
  private final Thresholds thresholds;
  private final double absFloor;
  private final StepPolynomial exact = new StepPolynomial();
  private final Column largest = new Column(F32, 1);
  private final Program filter;
  private final StepCounter stepCounter;

  /** An error up to this keeps a result in range and among the block's evenly spaced floats. */
  private double room;

  /** The error up to which a lane needs no closer look. Bars only rise, so a stale one is safe. */
  private double allowed;

  private boolean barsMayHaveRisen;

  /** Reads the tile scorer's inputs and results. */
  public SmoothScorer(Engine engine, Grader grader, TileScorer tiles) {
    this.classifier = grader.classifier();
    this.thresholds = tiles.thresholds();
    this.absFloor = grader.budget().absFloor();
    Column steps = Column.tile(F32);
    List<Column> inputs = exact.columnsWith(tiles.inputs().get(0), tiles.results().get(0), largest);
    this.filter = engine.compileWithAnyNaN(filtering()).bind(inputs, List.of(steps));
    this.stepCounter = new StepCounter(engine, steps);
  }

  /** Whether a check can have smooth blocks. */
  public static boolean suits(Grader grader) {
    Problem problem = grader.problem();
    return problem.inputTypes().equals(List.of(F32))
        && problem.source().outputTypes().equals(List.of(F32))
        && !grader.classifier().demandsEqualBits();
  }

  /** A NaN, an infinity or the wrong sign is very many steps off, so it is not plain either. */
  private Kernel filtering() {
    Expr x = Expr.input(F32);
    StepPolynomial.Steps due = exact.at(x);
    Expr got = Expr.input(F32);
    Expr largest = Expr.uniform(F32);
    Expr steps = got.asInteger().sub(due.nearest()).to(Primitive.FROM_SIGNED, F32);
    Expr plain = steps.sub(due.fraction()).abs().le(largest).and(due.isSure());
    return Kernel.of(
        exact.inputsWith(x, got, largest), List.of(steps), List.of(plain, steps.eq(steps.like(0))));
  }

  /** Prepares for a block; false if it is not smooth. */
  public boolean begin(LocalPolynomial fitted, Range inputs) {
    LocalPolynomial polynomial = fitted.widened(LEEWAY);
    if (!exact.load(polynomial, inputs)) {
      return false;
    }
    boolean negative = polynomial.highest() < 0;
    double lowest = Math.max(classifier.lowest(0), negative ? -exact.top() : exact.bottom());
    double highest = Math.min(classifier.highest(0), negative ? -exact.bottom() : exact.top());
    double margin = Math.min(polynomial.lowest() - lowest, highest - polynomial.highest());
    // A result beyond either end is a whole step further.
    room = Math.min(0x1p20, margin / exact.step() + 0.99);
    barsMayHaveRisen = true;
    return margin >= 0;
  }

  /** Whether the block's bound is so tight that hardly a tile will hold a rounding in doubt. */
  public boolean isSeldomInDoubt() {
    return exact.bound() < 0x1p-20;
  }

  /** Scores the whole tile that was last run, unless it holds a lane that needs a closer look. */
  public boolean tryScore(long start, Counts counts) {
    if (barsMayHaveRisen) {
      readBars(new long[] {start});
    }
    filter.run(Program.TILE);
    barsMayHaveRisen = filter.tally(0) != Program.TILE;
    if (barsMayHaveRisen) {
      return false;
    }
    counts.addToBin(0, filter.tally(1));
    stepCounter.count(1, Program.TILE - filter.tally(1), allowed + 0.5, counts);
    return true;
  }

  /** No error in the last tile that passed is above this. */
  public double ceiling() {
    return allowed;
  }

  private void readBars(long[] first) {
    double bar = thresholds.ofBoth(first);
    // Under the floor every error is 0, which matters only while 0 could still become the worst.
    allowed = Math.min(room, bar < 0 ? bar : Math.max(bar, absFloor / exact.step()));
    largest.set(0, FloatFormat.F32.encode((allowed - exact.bound()) * (1 - 0x1p-22)));
  }
}
