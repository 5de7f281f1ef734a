package org.ulpgate.conformance.tool.gate.config;

import static java.util.stream.Collectors.toSet;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;
import org.ulpgate.conformance.check.CheckOption;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.Interval;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.kernel.MachineModel;

/** The value of a key, or one element of it. Each way to read it refuses other kinds of value. */
record Setting(String key, Object value, Location at) implements CheckOption.Argument {
  private static final int MAX_MISS = 999;

  static Location place(String file, @Nullable TomlPosition position) {
    return position == null
        ? Location.of(file)
        : new Location(file, position.line(), position.column());
  }

  BadInputException problem(String problem) {
    return new BadInputException(at, problem);
  }

  BadInputException takes(String what) {
    return problem("'" + key + "' takes " + what);
  }

  /** Gives a refusal the place of the value that caused it. */
  <T> T blamedFor(Supplier<T> work) {
    try {
      return work.get();
    } catch (UsageException e) {
      throw problem(String.valueOf(e.getMessage()));
    }
  }

  String text() {
    if (value instanceof String text && !text.isBlank()) {
      return text;
    }
    throw takes("text in quotes");
  }

  @Override
  public boolean flag() {
    if (value instanceof Boolean flag) {
      return flag;
    }
    throw takes("true or false");
  }

  double number() {
    if (value instanceof Number number && !Double.isNaN(number.doubleValue())) {
      return number.doubleValue();
    }
    throw takes("a number");
  }

  /** TOML reads 1e6 as a float, which counts if it is whole. */
  long whole(long least, long most) {
    if (value instanceof Number number
        && number.doubleValue() == (double) number.longValue()
        && least <= number.longValue()
        && number.longValue() <= most) {
      return number.longValue();
    }
    throw takes(
        least == Long.MIN_VALUE
            ? "a whole number"
            : "a whole number from " + least + " to " + most);
  }

  @Override
  public long whole() {
    return whole(Long.MIN_VALUE, Long.MAX_VALUE);
  }

  @Override
  public long count() {
    return whole(1, CheckOptions.MAX_SAMPLES);
  }

  /** Only {@code max_ulp} may be infinite. */
  @Override
  public double size() {
    if (number() < 0 || (Double.isInfinite(number()) && !key.equals("max_ulp"))) {
      throw takes(number() < 0 ? "a number that is not negative" : "a finite number");
    }
    return Math.min(Math.abs(number()), Double.MAX_VALUE);
  }

  @Override
  public List<String> words() {
    return elements().stream().map(Setting::text).toList();
  }

  @Override
  public <E extends Enum<E>> E constant(E[] all) {
    return blamedFor(() -> Lookup.constant("'" + key + "'", text(), all));
  }

  @Override
  public <E extends Enum<E>> Set<E> constants(E[] all) {
    return elements().stream().map(word -> word.constant(all)).collect(toSet());
  }

  @Override
  public Map<String, Integer> primitiveUlps() {
    Table table = table();
    table.allowOnly(MachineModel.primitiveNames(), "'primitive_ulp'");
    Map<String, Integer> misses = new HashMap<>();
    table.settings().forEach(miss -> misses.put(miss.key(), (int) miss.whole(0, MAX_MISS)));
    return misses;
  }

  @Override
  public Interval interval() {
    List<Setting> ends = elements();
    if (ends.size() != 2) {
      throw takes("[LOW, HIGH], such as [0, inf]");
    }
    BigDecimal low = exactly(ends.get(0));
    BigDecimal high = exactly(ends.get(1));
    double from = low == null ? ends.get(0).number() : low.doubleValue();
    double to = high == null ? ends.get(1).number() : high.doubleValue();
    if (from > to || (low != null && high != null && low.compareTo(high) > 0)) {
      throw problem("the range is empty: its low end comes first");
    }
    // Only an infinity on its own side leaves an end open.
    return from == to && low == null ? new Interval(from, to) : Interval.of(low, high);
  }

  /** Null for an infinity. TOML's integers end at 2^63, so a larger one stands in quotes. */
  private static @Nullable BigDecimal exactly(Setting end) {
    if (end.value() instanceof Long
        || (end.value() instanceof String digits && digits.matches("-?[0-9]{1,20}"))) {
      return new BigDecimal(end.value().toString());
    }
    return Double.isInfinite(end.number()) ? null : new BigDecimal(end.number());
  }

  /** The elements of an array; any other value stands for an array of one. */
  List<Setting> elements() {
    if (!(value instanceof TomlArray array)) {
      return List.of(this);
    }
    List<Setting> elements = new ArrayList<>();
    for (int i = 0; i < array.size(); i++) {
      elements.add(new Setting(key, array.get(i), place(at.file(), array.inputPositionOf(i))));
    }
    return elements;
  }

  /** An empty list of things to check would check nothing, and pass. */
  List<Setting> oneOrMore() {
    List<Setting> elements = elements();
    if (elements.isEmpty()) {
      throw problem("'" + key + "' is empty");
    }
    return elements;
  }

  Table table() {
    if (value instanceof TomlTable table) {
      return new Table(table, at);
    }
    throw takes("a table");
  }
}
