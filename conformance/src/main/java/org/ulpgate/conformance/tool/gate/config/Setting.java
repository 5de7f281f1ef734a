package org.ulpgate.conformance.tool.gate.config;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Location;

/** The value of a key, or one element of it. Each way to read it refuses other kinds of value. */
record Setting(String key, Object value, Location at) {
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

  boolean flag() {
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

  <E extends Enum<E>> E constant(E[] all) {
    return blamedFor(() -> Lookup.constant("'" + key + "'", text(), all));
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
