package org.ulpgate.conformance.tool.gate.config;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.ir.BadInputException;

/** The forms of a {@code [[check]]}. A table has the first whose leading keys it holds. */
enum Kind {
  LIBRARY(List.of("library"), "op", "formula", "source", "types", "function", "timeout"),
  BACKEND(List.of("backend"), "op", "formula", "source", "types", "function", "timeout"),
  SUITE(List.of("conform"), "lowering", "exclude"),
  PAIRS(List.of("pairs"), "function", "exclude"),
  PATTERNS(List.of("patterns"), "op", "types", "exclude"),
  SOURCES_AND_COMMAND(List.of("source", "command"), "function", "timeout", "exclude"),
  SOURCE_AND_FILES(List.of("source", "lowered"), "function", "exclude"),
  SOURCES_AND_SET(List.of("source", "lowering"), "function", "exclude"),
  OP_AND_COMMAND(List.of("op", "command"), "types", "timeout"),
  OP_AND_FILES(List.of("op", "lowered"), "function", "exclude"),
  BUILT_IN(List.of("op"), "types", "lowering");

  @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list.
  private final List<String> leading;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> optional;

  Kind(List<String> leading, String... optional) {
    this.leading = leading;
    this.optional = List.of(optional);
  }

  /** Refuses a key that this form would pass over. */
  static Kind of(Table table) {
    for (Kind kind : values()) {
      if (kind.leading.stream().allMatch(table::has)) {
        table.allowOnly(kind.keys(), "a check with " + String.join(" and ", kind.leading));
        return kind;
      }
    }
    table.allowOnly(
        List.of(values()).stream().flatMap(kind -> kind.keys().stream()).distinct().toList(),
        "a check");
    throw new BadInputException(
        table.at(),
        table.has("source")
            ? "'source' goes with 'lowered', 'command' or 'lowering'"
            : "a check needs one of op, source, pairs, patterns and conform");
  }

  private List<String> keys() {
    List<String> keys = new ArrayList<>(leading);
    keys.addAll(optional);
    keys.add("name");
    if (this != SUITE) {
      keys.addAll(OptionKeys.ALL);
      keys.add("within");
    }
    return keys;
  }
}
