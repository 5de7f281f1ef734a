package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.interpreter.estimate.BallKernel;
import org.ulpgate.interpreter.estimate.DoubleDoubleKernel;
import org.ulpgate.interpreter.estimate.LanePolynomial;
import org.ulpgate.interpreter.exact.ExactReading;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.LocalPolynomial;
import org.ulpgate.numerics.precise.Directed;
import org.ulpgate.numerics.precise.Enclosure;

/**
 * The fast oracle: for each lane of a tile, an estimate of each exact output with a bound. It works
 * from the source kernel alone, in the cheapest way that applies: one value for a whole block, one
 * polynomial for a whole block, a {@link BallKernel}, a {@link DoubleDoubleKernel}, or the oracle
 * lane by lane.
 */
public final class Estimator {
  /**
   * Compiling a double-double kernel takes about as long as the oracle does for this many tiles.
   */
  private static final int TILES_TO_REPAY_DOUBLE_DOUBLE = 512;

  private static final int TILES_TO_REPAY_BALLS = 8;

  /**
   * An estimate has dozens of steps for each of its source, so a larger one would fill the heap.
   */
  private static final int MOST_STEPS_TO_ESTIMATE = 1000;

  /** The loops of a complex op are several times as long. */
  private static final int TILES_TO_REPAY_COMPLEX = 2048;

  /**
   * As a radius: the value is too large or small for a ball, and the head is its correct rounding.
   */
  static final double ROUNDED_ONLY = DoubleDoubleKernel.ROUNDED_ONLY;

  private enum Way {
    CONSTANT,
    POLYNOMIAL,
    PER_LANE
  }

  final List<Column> heads = new ArrayList<>();
  final List<Column> tails = new ArrayList<>();
  final List<Column> radii = new ArrayList<>();

  private final Engine engine;
  private final ExactReading exact;
  private final List<Column> inputs;
  private final Optional<Kernel> balls;
  private final LanePolynomial polynomial = new LanePolynomial();

  private final Kernel source;

  /** An estimate with a relative radius under this decides nearly every rounding. */
  private final double tightness;

  private Way way = Way.PER_LANE;
  private int tilesUntilCompiled;
  private @Nullable Program perLaneProgram;
  private @Nullable Program polynomialProgram;

  Estimator(Engine engine, Grader grader, List<Column> inputs) {
    this.engine = engine;
    this.exact = grader.exact();
    this.inputs = inputs;
    this.source = grader.problem().source();
    this.tightness = source.outputTypes().contains(F64) ? 0x1p-58 : 0x1p-46;
    boolean estimates = engine.compiles() && source.steps().size() <= MOST_STEPS_TO_ESTIMATE;
    this.balls = estimates ? BallKernel.of(source) : Optional.empty();
    int doubled =
        grader.problem().hasComplexResult() ? TILES_TO_REPAY_COMPLEX : TILES_TO_REPAY_DOUBLE_DOUBLE;
    int patience = balls.isPresent() ? TILES_TO_REPAY_BALLS : doubled;
    this.tilesUntilCompiled = !estimates ? -1 : engine.isEager() ? 0 : patience;
    for (ScalarType type : grader.problem().source().outputTypes()) {
      heads.add(Column.tile(type.isFloat() ? F64 : type));
      tails.add(Column.tile(F64));
      radii.add(Column.tile(F64));
    }
  }

  /** Whether estimating lane by lane runs as SIMD loops. */
  public boolean isQuickPerLane() {
    return balls.isPresent();
  }

  /** Whether the way in use runs as SIMD loops. */
  boolean isQuick() {
    return way != Way.PER_LANE || isQuickPerLane();
  }

  /** Like each way to estimate, it says whether it is in use now. */
  boolean usePerLane() {
    way = Way.PER_LANE;
    return true;
  }

  /** For a function of one float whose outputs are all the same. */
  boolean usePolynomial(LocalPolynomial fitted) {
    polynomial.load(fitted);
    way = Way.POLYNOMIAL;
    return true;
  }

  /**
   * Uses values that hold for every lane, unless they have no bound or are not as tight as asked.
   */
  boolean useConstant(List<ExactValue> values, boolean onlyIfTight) {
    way = Way.PER_LANE;
    for (int i = 0; i < values.size(); i++) {
      write(i, 0, values.get(i));
    }
    // A whole block of mere roundings would send too many lanes to the grader.
    boolean isTight =
        isTight(0)
            && (radii.get(0).getDouble(0) != ROUNDED_ONLY
                || !Double.isFinite(heads.get(0).getDouble(0)));
    if (onlyIfTight ? !isTight : !Double.isFinite(radii.get(0).getDouble(0))) {
      // Only some ways write tails.
      tails.forEach(tail -> tail.set(0, 0));
      return false;
    }
    for (List<Column> columns : List.of(heads, tails, radii)) {
      columns.forEach(column -> column.fill(column.get(0)));
    }
    way = Way.CONSTANT;
    return true;
  }

  void run(int count) {
    if (way == Way.POLYNOMIAL) {
      polynomialProgram().run(count);
    } else if (way == Way.PER_LANE) {
      if (tilesUntilCompiled >= 0 && tilesUntilCompiled-- == 0) {
        perLaneProgram = compilePerLane().orElse(null);
      }
      if (perLaneProgram != null) {
        perLaneProgram.run(count);
      }
      if (perLaneProgram == null || balls.isEmpty()) {
        askOracle(count, perLaneProgram == null);
      }
    }
  }

  private Program polynomialProgram() {
    if (polynomialProgram == null) {
      Expr x = Expr.input(inputs.get(0).type());
      List<Expr> outputs = new ArrayList<>();
      heads.forEach(head -> outputs.addAll(List.of(polynomial.at(x), polynomial.bound())));
      Kernel kernel = Kernel.of(polynomial.inputsWith(x), outputs);
      polynomialProgram =
          engine
              .compileWithAnyNaN(kernel)
              .bind(polynomial.columnsWith(inputs.get(0)), byOutput(List.of(heads, radii)));
    }
    return polynomialProgram;
  }

  private Optional<Program> compilePerLane() {
    return balls.isPresent()
        ? balls.map(kernel -> bind(kernel, List.of(heads, radii)))
        : DoubleDoubleKernel.of(source).map(kernel -> bind(kernel, List.of(heads, tails, radii)));
  }

  private Program bind(Kernel kernel, List<List<Column>> kinds) {
    return engine.compile(kernel).bind(inputs, byOutput(kinds));
  }

  /** Output by output, one column of each kind. */
  private List<Column> byOutput(List<List<Column>> kinds) {
    List<Column> outputs = new ArrayList<>();
    for (int i = 0; i < heads.size(); i++) {
      for (List<Column> kind : kinds) {
        outputs.add(kind.get(i));
      }
    }
    return outputs;
  }

  private boolean isTight(int lane) {
    for (int i = 0; i < heads.size(); i++) {
      double radius = radii.get(i).getDouble(lane);
      // An integer is either known or unbounded.
      if (radius != 0
          && radius != ROUNDED_ONLY
          && !(Double.isFinite(radius)
              && isTight(i, Math.abs(heads.get(i).getDouble(lane)), radius))) {
        return false;
      }
    }
    return true;
  }

  private boolean isTight(int output, double size, double radius) {
    return radius < size * tightness
        || (radius < size && hasNoDigits(source.outputTypes().get(output).format(), size, radius));
  }

  /** Whether a value is too small or too large for its digits to matter. */
  private boolean hasNoDigits(FloatFormat format, double size, double radius) {
    return radius < format.minNormal() * tightness || size - radius > 2 * format.maxFinite();
  }

  private void askOracle(int count, boolean everyLane) {
    long[] input = new long[inputs.size()];
    Column head = heads.get(0);
    Column radius = radii.get(0);
    boolean isSingle = heads.size() == 1;
    for (int lane = 0; lane < count; lane++) {
      if (!everyLane
          && ((isSingle && radius.getDouble(lane) < Math.abs(head.getDouble(lane)) * tightness)
              || isTight(lane))) {
        continue;
      }
      Column.gather(inputs, lane, input);
      List<ExactValue> values = exact.at(exact.firstTier(), input);
      for (int i = 0; i < values.size(); i++) {
        write(i, lane, values.get(i));
      }
    }
  }

  private void write(int output, int lane, ExactValue value) {
    if (!value.type().isFloat()) {
      heads.get(output).set(lane, value.round().orElse(0));
      radii.get(output).setDouble(lane, value.round().isPresent() ? 0 : Double.POSITIVE_INFINITY);
      return;
    }
    Enclosure known = value.enclosure();
    if (known.scale() == 0 && known.below() == 0 && known.above() == 0) {
      write(output, lane, known.head(), 0, 0);
      return;
    }
    double middle = known.below() / 2 + known.above() / 2;
    double sum = known.head() + middle;
    double tail = Directed.sumError(known.head(), middle, sum);
    // The factor makes up for the rounding of the difference and of the product.
    double radius = Math.max(known.above() - middle, middle - known.below()) * (1 + 0x1p-51);
    if (value.type() != F64) {
      radius = Directed.addUp(radius, Math.abs(tail));
      tail = 0;
    }
    int scale = known.scale();
    if (scale == 0 && radius < Math.abs(sum)) {
      write(output, lane, sum, tail, radius);
    } else if (radius < Math.abs(sum) && Math.abs(Math.getExponent(sum) + scale - 10) <= 1010) {
      double scaledRadius =
          radius == 0 && tail == 0 ? 0 : Math.scalb(radius, scale) + 2 * Double.MIN_VALUE;
      write(output, lane, Math.scalb(sum, scale), Math.scalb(tail, scale), scaledRadius);
    } else if (value.type().format().isIeee() && known.round(value.type().format()).isEmpty()) {
      // It may have either sign, which does not matter beside a NaN or an infinity.
      write(output, lane, 0, 0, Math.max(-known.lower(), known.upper()));
    } else {
      writeRounded(output, lane, value.type().format(), known);
    }
  }

  private void writeRounded(int output, int lane, FloatFormat format, Enclosure known) {
    OptionalLong rounded = known.round(format);
    double size =
        Math.max(Math.abs(known.head() + known.below()), Math.abs(known.head() + known.above()));
    boolean negligible = Math.getExponent(size) + known.scale() < format.minExponent() - 120;
    double radius =
        rounded.isEmpty() || !format.isIeee()
            ? Double.POSITIVE_INFINITY
            : negligible ? 0 : ROUNDED_ONLY;
    write(output, lane, format.decode(rounded.orElse(0)), 0, radius);
  }

  private void write(int output, int lane, double head, double tail, double radius) {
    heads.get(output).setDouble(lane, head);
    tails.get(output).setDouble(lane, tail);
    radii.get(output).setDouble(lane, radius);
  }
}
