package org.ulpgate.conformance.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.interpreter.kernel.Symmetry;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.Parity;

/**
 * What is known of the graph of a source that maps one float to one float: which way it moves, and
 * whether it is odd or even. A NaN result breaks neither; it is a defect or left out.
 */
public final class GraphProperties {
  private final Problem problem;
  private final int whenPositive;
  private final int whenNegative;
  private final Parity parity;

  public GraphProperties(Problem problem) {
    this.problem = problem;
    boolean applies = problem.isRealFunctionOfOne();
    this.whenPositive = applies ? trend(1) : 0;
    this.whenNegative = applies ? trend(-1) : 0;
    this.parity = applies ? Symmetry.of(problem.source()).get(0) : Parity.NONE;
  }

  private int trend(int sign) {
    Step step = problem.source().step(problem.source().outputs().get(0));
    boolean ofInput =
        step.primitive() == Primitive.CALL && step.arity() == 1 && step.operand(0) == 0;
    if (!ofInput || !step.operation().function().monotonePerSign()) {
      return 0;
    }
    MathFunction function = step.operation().function();
    FloatFormat format = FloatFormat.F32;
    for (double x : new double[] {0.25 * sign, 2 * sign}) {
      double rise =
          format.decode(function.round(format, 2 * x)) - format.decode(function.round(format, x));
      if (Math.abs(rise) > 0) {
        return rise > 0 ? 1 : -1;
      }
    }
    return 0;
  }

  public boolean isMonotone() {
    return whenPositive != 0 || whenNegative != 0;
  }

  public List<Property> known() {
    List<Property> known =
        new ArrayList<>(isMonotone() ? List.of(Property.MONOTONICITY) : List.of());
    known.addAll(parity == Parity.NONE ? List.of() : List.of(Property.SYMMETRY));
    return known;
  }

  public Parity parity() {
    return parity;
  }

  /**
   * 1 if the function rises from the next smaller magnitude to this input, -1 if it falls, else 0.
   */
  public int trendInto(long input) {
    FloatFormat format = problem.source().step(0).type().format();
    if (format.isNaN(input) || (input & ~format.signMask()) == 0) {
      return 0;
    }
    return (input & format.signMask()) == 0 ? whenPositive : whenNegative;
  }

  /** Whether an input's result steps the wrong way from that of the next smaller magnitude. */
  public boolean breaksOrder(long input, long resultBefore, long result) {
    FloatFormat format = problem.outputType(0).format();
    return trendInto(input) * (format.decode(result) - format.decode(resultBefore)) < 0;
  }

  /**
   * Counts the breaks of order that neighbouring bit patterns do not show: from +0 to the first
   * negative input, and from a zero across subnormals that are left out.
   *
   * @param among the inputs that the check covers
   */
  public void probeSeams(LongPredicate among, Counts counts) {
    if (!isMonotone()) {
      return;
    }
    FloatFormat format = problem.source().step(0).type().format();
    long normal = format.encode(format.minNormal());
    long sign = format.signMask();

    boolean continuous =
        whenPositive == -whenNegative
            && value(problem.source().evaluate(0))
                == value(problem.source().evaluate(format.encode(-0.0)));
    Map<Long, Long> before = new TreeMap<>();
    if (continuous) {
      before.put(format.hasNegativeZero() ? sign : sign + 1, 0L);
    }
    if (normal > 1 && isLeftOut(normal - 1)) {
      before.putAll(Map.of(normal, 0L, normal | sign, format.encode(-0.0)));
    }
    before.forEach(
        (input, earlier) -> {
          double rise =
              value(problem.implementation().evaluate(input))
                  - value(problem.implementation().evaluate(earlier));
          if (among.test(input) && ((input & sign) == 0 ? whenPositive : whenNegative) * rise < 0) {
            counts.orderBreaks().add(new long[] {input}, 1);
          }
        });
  }

  private boolean isLeftOut(long input) {
    return problem.hasStatus()
        && problem.implementation().evaluate(input)[1] == Problem.Status.LEFT_OUT.ordinal();
  }

  private double value(long[] outputs) {
    return problem.outputType(0).format().decode(outputs[0]);
  }

  /** Counts the breaks at one input, on the plain evaluator. */
  public void probe(long input, Counts counts) {
    probe(input, true, counts);
  }

  /** An enumeration meets x and -x, but counts a break of symmetry once. */
  public void probe(long input, boolean withMirror, Counts counts) {
    if (!problem.isRealFunctionOfOne()) {
      return;
    }
    Implementation lowered = problem.implementation();
    FloatFormat format = problem.source().step(0).type().format();
    long result = lowered.evaluate(input)[0];
    if (trendInto(input) != 0 && breaksOrder(input, lowered.evaluate(input - 1)[0], result)) {
      counts.orderBreaks().add(new long[] {input}, 1);
    }
    if (withMirror
        && parity != Parity.NONE
        && !format.isNaN(input)
        && breaksSymmetry(result, lowered.evaluate(input ^ format.signMask())[0])) {
      counts.symmetryBreaks().add(new long[] {input & ~format.signMask()}, 1);
    }
  }

  /** The bits in which the results at x and -x should differ. */
  public long mirrorBits() {
    return parity == Parity.ODD ? problem.outputType(0).format().signMask() : 0;
  }

  public boolean breaksSymmetry(long result, long mirrorResult) {
    FloatFormat format = problem.outputType(0).format();
    return (result ^ mirrorResult) != mirrorBits()
        && !format.isNaN(result)
        && !format.isNaN(mirrorResult);
  }
}
