package org.ulpgate.conformance.score;

import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.exact.BallKernel;
import org.ulpgate.interpreter.exact.ExactReading;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Polynomial;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.LocalPolynomial;
import org.ulpgate.numerics.precise.Directed;
import org.ulpgate.numerics.precise.Enclosure;

/**
 * The fast oracle: for each lane of a tile, an estimate of each exact output with a bound. It works
 * from the source kernel alone, in the cheapest of four ways that applies: one value for a whole
 * block, one polynomial for a whole block, a {@link BallKernel}, or the oracle lane by lane.
 */
public final class Estimator {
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
  private final Polynomial.Columns coefficients = new Polynomial.Columns();
  private Way way = Way.PER_LANE;
  private @Nullable Program ballProgram;
  private @Nullable Program polynomialProgram;

  Estimator(Engine engine, Judge judge, List<Column> inputs) {
    this.engine = engine;
    this.exact = judge.exact();
    this.inputs = inputs;
    this.balls =
        engine == Engine.PLAIN ? Optional.empty() : BallKernel.of(judge.subject().source());
    for (ScalarType type : judge.subject().source().outputTypes()) {
      heads.add(Column.tile(type.isFloat() ? F64 : type));
      tails.add(Column.tile(F64));
      radii.add(Column.tile(F64));
    }
  }

  /** Whether estimating lane by lane runs as SIMD loops. */
  public boolean isQuickPerLane() {
    return balls.isPresent();
  }

  public void usePerLane() {
    way = Way.PER_LANE;
  }

  /** For the one output of a function of one float. */
  public void usePolynomial(LocalPolynomial polynomial) {
    coefficients.load(polynomial);
    way = Way.POLYNOMIAL;
  }

  /** Uses values that hold for every lane if they are tight, and says whether they were. */
  public boolean useIfTight(List<ExactValue> values) {
    way = Way.PER_LANE;
    for (int i = 0; i < values.size(); i++) {
      write(i, 0, values.get(i));
      double radius = radii.get(i).getDouble(0);
      boolean isF64 = values.get(i).type() == F64;
      if (radius != 0 && (isF64 || !(radius < Math.abs(heads.get(i).getDouble(0)) * 0x1p-46))) {
        return false;
      }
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
    } else if (way == Way.PER_LANE && balls.isPresent()) {
      ballProgram().run(count);
    } else if (way == Way.PER_LANE) {
      askOracle(count);
    }
  }

  private Program polynomialProgram() {
    if (polynomialProgram == null) {
      Polynomial polynomial = new Polynomial();
      Expr x = Expr.input(inputs.get(0).type());
      Kernel kernel =
          Kernel.of(polynomial.inputsWith(x), List.of(polynomial.at(x), polynomial.bound()));
      polynomialProgram =
          engine
              .compileWithAnyNaN(kernel)
              .bind(coefficients.with(inputs.get(0)), List.of(heads.get(0), radii.get(0)));
    }
    return polynomialProgram;
  }

  private Program ballProgram() {
    if (ballProgram == null) {
      List<Column> outputs = new ArrayList<>();
      for (int i = 0; i < heads.size(); i++) {
        outputs.addAll(List.of(heads.get(i), radii.get(i)));
      }
      ballProgram = engine.compile(balls.orElseThrow()).bind(inputs, outputs);
    }
    return ballProgram;
  }

  private void askOracle(int count) {
    long[] input = new long[inputs.size()];
    for (int lane = 0; lane < count; lane++) {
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
    } else {
      double limit = farOutside(value.type().format(), known);
      write(output, lane, limit, 0, Double.isNaN(limit) ? Double.POSITIVE_INFINITY : 0);
    }
  }

  /** The infinity or zero that can stand for a value which overflows or is negligible, else NaN. */
  private static double farOutside(FloatFormat format, Enclosure known) {
    double rounded = FloatFormat.F64.decode(known.round(FloatFormat.F64).orElse(-1));
    double size =
        Math.max(Math.abs(known.head() + known.below()), Math.abs(known.head() + known.above()));
    boolean negligible = Math.getExponent(size) + known.scale() < format.minExponent() - 120;
    if (negligible && known.round(format).isPresent()) {
      return format.decode(known.round(format).getAsLong()) * 0;
    }
    return Double.isInfinite(rounded) ? rounded : Double.NaN;
  }

  private void write(int output, int lane, double head, double tail, double radius) {
    heads.get(output).setDouble(lane, head);
    tails.get(output).setDouble(lane, tail);
    radii.get(output).setDouble(lane, radius);
  }
}
