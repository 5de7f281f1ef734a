package org.ulpgate.conformance.tool.gate.config;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.tomlj.Toml;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.text.Source;

/** A TOML table whose values know their place in the file. */
record Table(TomlTable toml, Location at) {
  static Table parse(Source source) {
    TomlParseResult parsed = Toml.parse(source.text());
    if (parsed.hasErrors()) {
      TomlParseError error = parsed.errors().get(0);
      throw new BadInputException(
          Setting.place(source.name(), error.position()), String.valueOf(error.getMessage()));
    }
    return new Table(parsed, new Location(source.name(), 1, 1));
  }

  boolean has(String key) {
    return toml.contains(List.of(key));
  }

  Optional<Setting> get(String key) {
    List<String> path = List.of(key);
    return Optional.ofNullable(toml.get(path))
        .map(
            value -> new Setting(key, value, Setting.place(at.file(), toml.inputPositionOf(path))));
  }

  Setting require(String key) {
    return get(key).orElseThrow(() -> new BadInputException(at, "'" + key + "' is missing"));
  }

  /** In the order of the file. */
  List<Setting> settings() {
    List<Setting> settings = new ArrayList<>();
    toml.keySet().forEach(key -> settings.add(require(key)));
    return settings;
  }

  /** A key that is passed over could be a budget that someone relies on. */
  void allowOnly(Collection<String> keys, String what) {
    for (Setting setting : settings()) {
      if (!keys.contains(setting.key())) {
        throw setting.problem(
            "unknown key '" + setting.key() + "'; " + what + " takes " + String.join(", ", keys));
      }
    }
  }
}
