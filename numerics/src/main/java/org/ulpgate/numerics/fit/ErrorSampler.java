package org.ulpgate.numerics.fit;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Directed;

/**
 * Runs schemes in their format, on a fixed spread of its numbers. The error is in ULP where the
 * problem's is relative, and else weighted as the problem's is.
 */
final class ErrorSampler {
  private static final int POINTS = 8192;
  private static final double GOLDEN_RATIO = 0.6180339887498949;

  /** Three more than f64 has, and few enough for the oracle's fast tier. */
  private static final MathContext DIGITS = new MathContext(20);

  private final FloatFormat format;
  private final List<Probe> probes = new ArrayList<>();

  /** The exact value at x is {@code head + tail}, and {@code scale} weighs an error there. */
  private record Probe(double x, double head, double tail, double scale) {}

  /**
   * @param worst is the largest error
   * @param score is a high norm of the errors before the last rounding. Unlike the worst, it hardly
   *     depends on the luck of the sample, so what lowers it lowers the error of other inputs too.
   */
  record Result(double worst, double score) {}

  ErrorSampler(FitTarget target, FloatFormat format) {
    this.format = format;
    DoubleStream spread =
        IntStream.range(0, POINTS)
            .mapToDouble(i -> target.low + (target.high - target.low) * (i * GOLDEN_RATIO % 1));
    DoubleStream.concat(spread, DoubleStream.of(target.high))
        .map(format::round)
        .distinct()
        .filter(x -> x >= target.low && x <= target.high)
        .forEach(x -> target.exactlyAt(x, DIGITS).ifPresent(s -> add(target.problem, s)));
    if (probes.isEmpty()) {
      throw new FitException(
          "the range holds no " + format + " number at which to measure the fit");
    }
  }

  private void add(FitProblem problem, Sample sample) {
    BigDecimal factor =
        problem.form() == Basis.ODD
            ? Wide.of(sample.x()).subtract(Wide.of(problem.center()))
            : BigDecimal.ONE;
    BigDecimal exact = sample.value().multiply(factor, Wide.VALUES);
    double head = exact.doubleValue();
    double scale =
        problem.weight() == null
            ? Math.scalb(1.0, -format.ulpExponent(Math.getExponent(head)))
            : sample.weight() / Math.abs(factor.doubleValue());
    double tail = exact.subtract(new BigDecimal(head), DIGITS).doubleValue();
    probes.add(new Probe(sample.x(), head, tail, scale));
  }

  int points() {
    return probes.size();
  }

  Result of(Scheme scheme) {
    Machine machine = new Machine();
    double[] early = new double[probes.size()];
    double worst = 0;
    for (int i = 0; i < early.length; i++) {
      Probe probe = probes.get(i);
      double error = scheme.evaluate(machine, probe.x()) - probe.head() - probe.tail();
      worst = Math.max(worst, Math.abs(error) * probe.scale());
      early[i] = Math.abs(error + machine.lost()) * probe.scale();
    }
    double unit = Math.max(DoubleStream.of(early).max().orElseThrow(), Double.MIN_NORMAL);
    double sum = 0;
    for (double error : early) {
      double square = error / unit * (error / unit);
      sum += square * square * (square * square);
    }
    return new Result(worst, unit * StrictMath.pow(sum / early.length, 1.0 / 8));
  }

  private enum Operation {
    NONE,
    ADD,
    MULTIPLY,
    DIVIDE
  }

  /** The format's arithmetic, which remembers its latest operation. */
  private final class Machine implements Scheme.Arithmetic<Double> {
    private Operation latest = Operation.NONE;
    private double left;
    private double right;
    private double near;

    @Override
    public Double constant(double value) {
      return value;
    }

    @Override
    public Double add(Double a, Double b) {
      return round(Operation.ADD, a, b, a + b);
    }

    @Override
    public Double multiply(Double a, Double b) {
      return round(Operation.MULTIPLY, a, b, a * b);
    }

    @Override
    public Double divide(Double a, Double b) {
      return round(Operation.DIVIDE, a, b, a / b);
    }

    private double round(Operation operation, double a, double b, double inF64) {
      latest = operation;
      left = a;
      right = b;
      near = inF64;
      return format.round(inF64);
    }

    /** What the latest rounding lost. */
    double lost() {
      double rest =
          switch (latest) {
            case NONE -> 0;
            case ADD -> Directed.sumError(left, right, near);
            case MULTIPLY -> Math.fma(left, right, -near);
            case DIVIDE -> Math.fma(-near, right, left) / right;
          };
      return near - format.round(near) + rest;
    }
  }
}
