package org.ulpgate.conformance.strategy.search;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.MathFunction;
import org.ulpgate.numerics.oracle.Multiples;
import org.ulpgate.numerics.oracle.RealFunction;

/** Reads from a kernel the constants that it reduces by, since it cancels near their multiples. */
final class Periods {
  private static final int MAX_PERIODS = 8;
  private static final int MAX_PARTS = 4;

  private Periods() {}

  /** The positive floats nearest to multiples of such constants, the smallest first. */
  static List<Double> hardCases(Kernel source, Kernel lowered, FloatFormat format) {
    Stream<Multiples> ofSource =
        source.steps().stream().anyMatch(Periods::isPeriodic)
            ? Stream.of(Multiples.ofHalfPi())
            : Stream.empty();
    return Stream.concat(
            ofSource, constants(lowered).stream().limit(MAX_PERIODS).map(Multiples::of))
        .flatMap(period -> period.nearest(format).stream())
        .distinct()
        .sorted()
        .toList();
  }

  private static boolean isPeriodic(Step step) {
    MathFunction function = step.operation().callee();
    return function != null
        && (!(function instanceof RealFunction)
            || Set.of(RealFunction.SIN, RealFunction.COS, RealFunction.TAN).contains(function));
  }

  /** A reduction takes off one whole number times each part of its constant. */
  private static List<BigDecimal> constants(Kernel kernel) {
    boolean[] whole = new boolean[kernel.steps().size()];
    Map<Integer, List<Double>> parts = new TreeMap<>();
    for (int i = kernel.inputCount(); i < whole.length; i++) {
      Step step = kernel.step(i);
      whole[i] = isWhole(kernel, step, whole);
      Primitive primitive = step.primitive();
      boolean divides = primitive == Primitive.FLOAT_REMAINDER;
      for (int k = 0;
          k < 2 && (divides || primitive == Primitive.FLOAT_MULTIPLY || primitive == Primitive.FMA);
          k++) {
        double size = Math.abs(constant(kernel, step.operand(k)));
        int factor = step.operand(1 - k);
        if (size > 0 && Double.isFinite(size) && (divides ? k == 1 : whole[factor])) {
          parts.computeIfAbsent(divides ? i : factor, unused -> new ArrayList<>()).add(size);
        }
      }
    }
    return parts.values().stream().flatMap(each -> sums(each).stream()).distinct().toList();
  }

  /** Whether it rounds to an integer, by an op or by adding a large constant, or passes one on. */
  private static boolean isWhole(Kernel kernel, Step step, boolean[] whole) {
    return switch (step.primitive()) {
      case FLOOR, CEIL, ROUND_EVEN, ROUND_AWAY, FROM_SIGNED, FROM_UNSIGNED -> true;
      case NEGATE, ABS, CONVERT, COPY_SIGN -> whole[step.operand(0)];
      case SELECT -> whole[step.operand(1)] || whole[step.operand(2)];
      case FLOAT_ADD, FLOAT_SUBTRACT, MINIMUM, MAXIMUM -> {
        double a = constant(kernel, step.operand(0));
        double b = constant(kernel, step.operand(1));
        double size = Math.abs(Double.isNaN(a) ? b : a);
        yield size >= 1L << step.type().format().fractionBits()
            || (size >= 0 && (whole[step.operand(0)] || whole[step.operand(1)]));
      }
      default -> false;
    };
  }

  /** NaN if the step is not a constant. */
  private static double constant(Kernel kernel, int index) {
    Step step = kernel.step(index);
    return step.primitive() == Primitive.CONSTANT
        ? step.type().format().decode(step.operation().constant())
        : Double.NaN;
  }

  /** With each choice of signs, which is simpler than to follow them through the program. */
  private static List<BigDecimal> sums(List<Double> sizes) {
    List<BigDecimal> parts =
        sizes.stream()
            .distinct()
            .sorted(Comparator.reverseOrder())
            .limit(MAX_PARTS)
            .map(BigDecimal::new)
            .toList();
    List<BigDecimal> sums = List.of(parts.get(0));
    for (BigDecimal part : parts.subList(1, parts.size())) {
      sums = sums.stream().flatMap(sum -> Stream.of(sum.add(part), sum.subtract(part))).toList();
    }
    return sums.stream().filter(sum -> sum.signum() > 0).toList();
  }
}
