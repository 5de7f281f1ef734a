package org.ulpgate.numerics.oracle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Enclosure;

/** One part of one row of a table that {@code src/test/python/tables.py} wrote. */
public record Row(
    String name,
    int part,
    FloatFormat format,
    List<Double> arguments,
    double rounded,
    String truth) {
  /** Set the property to run the tests on larger tables. */
  private static final Path FOLDER =
      Path.of(System.getProperty("ulpgate.tables", "src/test/resources/tables"));

  public static List<Row> read(String table) {
    List<Row> rows = new ArrayList<>();
    try {
      for (String line : Files.readAllLines(FOLDER.resolve(table + ".txt"))) {
        String[] sides = line.split(" = ", -1);
        String[] call = sides[0].split(" ", -1);
        List<Double> arguments = Arrays.stream(call).skip(2).map(Double::valueOf).toList();
        FloatFormat format = FloatFormat.named(call[1]).orElseThrow();
        for (int part = 0; part < sides.length - 1; part++) {
          String[] result = sides[part + 1].split(" ", -1);
          rows.add(
              new Row(call[0], part, format, arguments, Double.parseDouble(result[0]), result[1]));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rows;
  }

  public double[] args() {
    return arguments.stream().mapToDouble(Double::doubleValue).toArray();
  }

  MathFunction function() {
    String upper = name.toUpperCase(Locale.ROOT);
    for (RealFunction function : RealFunction.values()) {
      if (function.name().equals(upper)) {
        return function;
      }
    }
    ComplexFunction function = ComplexFunction.valueOf(upper.substring(1));
    return part == 0 ? function.real() : function.imag();
  }

  /** Whether a bit pattern is the table's, or differs by a sign that is left open. */
  boolean accepts(long bits) {
    return bits == format.encode(rounded)
        || (bits == format.encode(-rounded) && function().latitude(args()) == Latitude.EITHER_SIGN);
  }

  /** Whether an enclosure reaches the true value, which the table gives to 128 bits. */
  boolean isWithin(Enclosure enclosure) {
    if (truth.equals("?") || enclosure.isUnknown()) {
      return true;
    }
    String[] parts = truth.split("p", -1);
    BigInteger mantissa = new BigInteger(parts[0], 16);
    int shift = Integer.parseInt(parts[1]) - enclosure.scale();
    if (!Double.isFinite(enclosure.head()) || Math.abs(shift) > 50_000) {
      return false;
    }
    BigDecimal unit = new BigDecimal(shift < 0 ? "0.5" : "2").pow(Math.abs(shift));
    BigDecimal tail =
        new BigDecimal(mantissa).multiply(unit).subtract(new BigDecimal(enclosure.head()));
    BigDecimal slack =
        mantissa.abs().bitLength() > 128
            ? unit.add(unit)
            : new BigDecimal(mantissa.abs()).multiply(unit).movePointLeft(300);
    return isAtMost(enclosure.below(), tail.add(slack))
        && isAtMost(-enclosure.above(), slack.subtract(tail));
  }

  private static boolean isAtMost(double bound, BigDecimal value) {
    return bound == Double.NEGATIVE_INFINITY || new BigDecimal(bound).compareTo(value) <= 0;
  }
}
