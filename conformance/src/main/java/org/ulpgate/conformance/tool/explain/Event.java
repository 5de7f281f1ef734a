package org.ulpgate.conformance.tool.explain;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Digits;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Enclosure;

/**
 * Something that befalls a line in a run.
 *
 * @param action a phrase such as "overflows to inf"
 */
record Event(Kind kind, Line line, String action) {
  /** Losing fewer bits than this is everyday arithmetic. */
  private static final int CANCELLED_BITS = 3;

  enum Kind {
    NAN,
    POLE,
    OVERFLOW,
    UNDERFLOW,
    CANCELLATION,
    WRAP;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Optional<Event> at(Line line, Shares shares) {
    if (shares.run.isFused(line)) {
      return Optional.empty();
    }
    if (!line.result().type().isFloat()) {
      return Wraparound.wraps(line, shares.run.bits)
          ? Optional.of(
              new Event(Kind.WRAP, line, "wraps around to " + shares.run.text(line.result())))
          : Optional.empty();
    }
    List<ExactValue> local = shares.local(line);
    return IntStream.range(0, local.size())
        .mapToObj(part -> ofFloat(line, part, local.get(part), shares))
        .filter(Objects::nonNull)
        .findFirst();
  }

  private static @Nullable Event ofFloat(Line line, int part, ExactValue local, Shares shares) {
    Trace run = shares.run;
    int cell = line.outputCells().get(part);
    double value = run.number(cell);
    double[] operands = run.numbers(line.inputCells).toArray();
    String result = run.text(line.result());
    String exact = " (exact " + Digits.of(local) + ")";
    if (Double.isNaN(value) && Arrays.stream(operands).noneMatch(Double::isNaN)) {
      String from = line.operands.stream().map(run::text).collect(Collectors.joining(" and "));
      return new Event(Kind.NAN, line, "makes NaN from " + from);
    }
    if (Double.isInfinite(value) && Arrays.stream(operands).allMatch(Double::isFinite)) {
      return Double.isInfinite(local.enclosure().head())
          ? new Event(Kind.POLE, line, "meets a pole and gives " + result)
          : new Event(Kind.OVERFLOW, line, "overflows to " + result + exact);
    }
    if (!local.type().isFloat()) {
      return null;
    }
    FloatFormat format = local.type().format();
    if (Math.abs(value) < format.minNormal()
        && !shares.isExact(line)
        && local.enclosure().lower() < format.minNormal()
        && local.enclosure().upper() > -format.minNormal()
        && !local.enclosure().equals(Enclosure.exactly(value))) {
      return new Event(
          Kind.UNDERFLOW,
          line,
          "underflows to " + (value == 0 ? "" : "the subnormal ") + result + exact);
    }
    return line.is(Primitive.FLOAT_ADD, Primitive.FLOAT_SUBTRACT)
        ? cancellation(line, part, shares)
        : null;
  }

  /** Cancelling operands that carry no error is harmless, and is not reported. */
  private static @Nullable Event cancellation(Line line, int part, Shares shares) {
    Trace run = shares.run;
    List<Integer> terms = line.operands.stream().map(node -> node.cell() + part).toList();
    double larger = run.numbers(terms).map(Math::abs).max().orElseThrow();
    double sum = run.number(line.result().cell() + part);
    int precision = line.result().type().format().precision();
    int lost = Math.min(precision, Math.getExponent(larger) - Math.getExponent(sum));
    boolean carriesError =
        terms.stream()
            .anyMatch(
                cell ->
                    Ulps.between(run.values.get(cell), shares.exact.get(cell), run.values.get(cell))
                        != 0);
    return Double.isFinite(larger) && lost >= CANCELLED_BITS && carriesError
        ? new Event(
            Kind.CANCELLATION,
            line,
            "cancels " + (lost == precision ? "all " : lost + " of ") + precision + " bits")
        : null;
  }
}
