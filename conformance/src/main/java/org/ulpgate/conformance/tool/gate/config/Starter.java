package org.ulpgate.conformance.tool.gate.config;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tomlj.Toml;
import org.ulpgate.conformance.job.Job;
import org.ulpgate.conformance.job.Targets;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.text.Source;

/**
 * A first gate file for a folder.
 *
 * @param keys the leading key of each check that it has
 * @param passedOver the .mlir files that need a source, an op or a command from the user
 */
public record Starter(String text, List<String> keys, List<String> passedOver) {
  private static final String PAIRED = "(?i)(.*)\\.(source|lowered)\\.(mlir|ll)";

  private static final List<String> COMMON_TYPES = List.of("f16", "f32", "f64", "c64", "i32");

  private static final String HEAD =
      """
      # `ulpgate gate --update` records today's figures in the baseline. Commit both files.
      # From then on, `ulpgate gate` fails if any of them gets worse.
      baseline = %s

      [defaults]
      # Every input of up to 32 bits is tried, which takes seconds for each f32 function.
      # A quick search takes about one, and may miss a fault:
      # depth = "quick"
      """;

  private static final String FOOT =
      """

      # A pass of the compiler that you have just built:
      # [[check]]
      # source = "test/numerics/*.mlir"
      # command = ["build/bin/mlir-opt", "--math-expand-ops", "{source}"]

      # A lowering of one op, with a tighter budget on a part of its inputs:
      # [[check]]
      # op = "chlo.acos"
      # lowered = "my_acos.mlir"
      # max_ulp = 8
      # within = [{ range = [-0.5, 0.5], max_ulp = 2 }]
      """;

  /** Finds the pairs, the TableGen patterns and the self-checking files in and under its folder. */
  public static Starter beside(Path gateFile) {
    Folder folder = Folder.of(gateFile);
    Map<String, List<String>> byKey = new TreeMap<>();
    List<String> passedOver = new ArrayList<>();
    List<String> lone = new ArrayList<>();
    for (Path file : folder.everything()) {
      String name = folder.name(file);
      String lower = name.toLowerCase(Locale.ROOT);
      if (lower.matches(PAIRED)) {
        if (hasPartner(file)) {
          byKey.put("pairs", List.of("."));
        } else {
          lone.add(name);
        }
      } else if (lower.endsWith(".td") && holds(file, "Pat<", "Pat <", "Pattern<")) {
        byKey.computeIfAbsent("patterns", key -> new ArrayList<>()).add(name);
      } else if (name.endsWith(".mlir") && holds(file, "check.expect_")) {
        byKey.computeIfAbsent("conform", key -> new ArrayList<>()).add(name);
      } else if (name.endsWith(".mlir")) {
        passedOver.add(name);
      }
    }
    // Beside pairs, a file without its partner is left for the gate to refuse by name.
    if (!byKey.containsKey("pairs")) {
      passedOver.addAll(lone);
    }
    String baseline = String.valueOf(GateFile.baselineBeside(gateFile).getFileName());
    StringBuilder text = new StringBuilder(HEAD.formatted(list(List.of(baseline))));
    byKey.forEach(
        (key, names) -> {
          text.append("\n[[check]]\n").append(key).append(" = ");
          text.append(list(key.equals("conform") ? byFolder(folder, names) : names)).append('\n');
          text.append(key.equals("patterns") ? types(folder, names) : "");
        });
    return new Starter(text.append(FOOT).toString(), List.copyOf(byKey.keySet()), passedOver);
  }

  public boolean isEmpty() {
    return keys.isEmpty();
  }

  /** What the user should know and do next. */
  public String advice(Path gateFile) {
    String left =
        passedOver.isEmpty()
            ? ""
            : "Not in it, for want of an op, a lowered file or a command: "
                + passedOver.get(0)
                + (passedOver.size() == 1 ? "" : " and " + (passedOver.size() - 1) + " more")
                + ".\n";
    String checks =
        isEmpty()
            ? "no check: there are no pairs, patterns or tests here"
            : "checks of: " + String.join(", ", keys);
    String next =
        isEmpty()
            ? "Add a check like those in its comments"
            : "Next, record today's figures with --update";
    return "Wrote " + gateFile + " with " + checks + ".\n" + left + next + ".\n";
  }

  /** A line with the common types that some pattern takes; with none, every type is checked. */
  private static String types(Folder folder, List<String> files) {
    Set<String> taken = new HashSet<>();
    for (String file : files) {
      for (Job job : Patterns.jobs(Targets.of(folder.path().resolve(file).toString()))) {
        taken.add(String.valueOf(Patterns.heading(job.target()).type()));
      }
    }
    List<String> common = COMMON_TYPES.stream().filter(taken::contains).toList();
    return common.isEmpty()
        ? ""
        : "# Without this line, every type that a pattern takes is checked.\ntypes = [\""
            + String.join("\", \"", common)
            + "\"]\n";
  }

  private static boolean hasPartner(Path file) {
    String name = String.valueOf(file.getFileName());
    boolean isSource = name.replaceFirst(PAIRED, "$2").equalsIgnoreCase("source");
    String partner = name.replaceFirst(PAIRED, isSource ? "$1.lowered" : "$1.source");
    return Stream.of(".mlir", ".ll")
        .anyMatch(end -> Files.exists(file.resolveSibling(partner + end)));
  }

  private static boolean holds(Path file, String... words) {
    String text = Source.read(file.toString(), Limits.DEFAULT).text();
    return List.of(words).stream().anyMatch(text::contains);
  }

  /** A glob for each folder that holds nothing but tests, so that new ones are picked up. */
  private static List<String> byFolder(Folder folder, List<String> tests) {
    Map<String, List<String>> byGlob = new TreeMap<>();
    for (String test : tests) {
      String glob = test.substring(0, test.lastIndexOf('/') + 1) + "*.mlir";
      byGlob.computeIfAbsent(glob, key -> new ArrayList<>()).add(test);
    }
    List<String> words = new ArrayList<>();
    byGlob.forEach(
        (glob, names) -> {
          int all = folder.matches(new Setting("conform", glob, Location.of(glob))).size();
          words.addAll(all == names.size() ? List.of(glob) : names);
        });
    return words;
  }

  private static String list(List<String> words) {
    List<String> quoted = words.stream().map(word -> "\"" + Toml.tomlEscape(word) + "\"").toList();
    return quoted.size() == 1
        ? quoted.get(0)
        : quoted.stream().collect(joining(",\n  ", "[\n  ", ",\n]"));
  }
}
