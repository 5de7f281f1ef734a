package org.ulpgate.conformance.tool.gate.config;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.Interval;
import org.ulpgate.conformance.tool.gate.baseline.Baseline;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.interpreter.text.Source;
import org.ulpgate.numerics.format.Decimals;

/**
 * What a gate file asks for, with its globs and lists spelled out.
 *
 * @param checks at least one
 * @param baselineNamedAt present if the file names its baseline, which must then exist
 */
public record GateFile(List<GateCheck> checks, Path baseline, Optional<Location> baselineNamedAt) {
  public static final String DEFAULT_NAME = "ulpgate.toml";

  private static final Duration DEFAULT_TIME_LIMIT = Duration.ofSeconds(60);
  private static final long MAX_TIME_LIMIT = Duration.ofDays(1).toSeconds();

  /**
   * Reads a gate file. It runs no command.
   *
   * @throws BadInputException at the first key that is unknown, ill-typed or names nothing
   */
  public static GateFile read(Path file, Limits limits) {
    Table top = Table.parse(Source.read(file.toString(), limits));
    top.allowOnly(List.of("check", "defaults", "baseline"), "a gate file");
    Optional<Table> defaults = top.get("defaults").map(Setting::table);
    List<String> inheritable = new ArrayList<>(OptionKeys.ALL);
    inheritable.add("timeout");
    defaults.ifPresent(table -> table.allowOnly(inheritable, "[defaults]"));
    CheckOptions inherited =
        defaults
            .map(table -> OptionKeys.read(table, CheckOptions.DEFAULT))
            .orElse(CheckOptions.DEFAULT);
    Duration timeLimit = defaults.flatMap(GateFile::timeLimit).orElse(DEFAULT_TIME_LIMIT);

    Folder folder = Folder.of(file);
    Map<String, GateCheck> checks = new LinkedHashMap<>();
    for (Setting check : top.get("check").map(Setting::elements).orElse(List.of())) {
      Table table = check.table();
      Kind kind = Kind.of(table);
      List<CheckOptions> parts =
          kind == Kind.SUITE ? List.of(CheckOptions.DEFAULT) : parts(table, inherited);
      String prefix = table.get("name").map(name -> name.text().strip() + ": ").orElse("");
      Candidates candidates =
          new Candidates(table, kind, folder, timeLimit(table).orElse(timeLimit), limits);
      for (Candidate candidate : candidates.all()) {
        for (CheckOptions options : parts) {
          String name = Baseline.stored(prefix + candidate.name() + qualifiers(options));
          add(checks, new GateCheck(name, table.at(), candidate, options));
        }
      }
    }
    if (checks.isEmpty()) {
      throw new BadInputException(top.at(), "the gate is empty: it needs a [[check]]");
    }
    Optional<Setting> named = top.get("baseline");
    return new GateFile(
        List.copyOf(checks.values()),
        named.map(folder::resolve).orElseGet(() -> baselineBeside(file)),
        named.map(Setting::at));
  }

  static Optional<Duration> timeLimit(Table table) {
    return table.get("timeout").map(limit -> Duration.ofSeconds(limit.whole(1, MAX_TIME_LIMIT)));
  }

  /** The options for all of a check's inputs, then those for each range. */
  private static List<CheckOptions> parts(Table check, CheckOptions inherited) {
    CheckOptions whole = OptionKeys.read(check, inherited);
    List<CheckOptions> parts = new ArrayList<>(List.of(whole));
    for (Setting within : check.get("within").map(Setting::elements).orElse(List.of())) {
      parts.add(OptionKeys.within(within.table(), whole));
    }
    return parts;
  }

  /** Figures on two machines or over two ranges cannot be compared, so these are in the name. */
  private static String qualifiers(CheckOptions options) {
    MachineModel machine = options.machine();
    return (machine.equals(MachineModel.IEEE) ? "" : " [" + machine.label() + "]")
        + (options.budget().excessPrecision() ? " [excess precision]" : "")
        + options.interval().map(range -> " in " + name(range)).orElse("");
  }

  /** With every digit only where a double would not do. */
  private static String name(Interval range) {
    return range.equals(new Interval(range.low(), range.high()))
        ? Decimals.shortest(range.low()) + ":" + Decimals.shortest(range.high())
        : range.toString();
  }

  private static void add(Map<String, GateCheck> checks, GateCheck check) {
    GateCheck earlier = checks.putIfAbsent(check.name(), check);
    if (earlier != null) {
      String where =
          earlier.at().equals(check.at())
              ? "twice here"
              : "here and on line " + earlier.at().line() + "; give one of them a 'name'";
      throw new BadInputException(check.at(), check.name() + " is checked " + where);
    }
  }

  static Path baselineBeside(Path file) {
    String name = String.valueOf(file.getFileName());
    String stem = name.endsWith(".toml") ? name.substring(0, name.lastIndexOf('.')) : name;
    return file.resolveSibling(stem + ".baseline");
  }
}
