package org.ulpgate.conformance.tool.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ulpgate.conformance.Command.SHARED;
import static org.ulpgate.conformance.Command.at;
import static org.ulpgate.conformance.Command.check;
import static org.ulpgate.conformance.Command.maxUlp;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds checks to figures that MPFR gave, and to faults that real compilers had. */
@Tag("shared")
class SharedSetsTest {
  /** Complex tan is not lowered to anything wrong, and MPC agrees with the lowered square. */
  private static final Set<String> NO_WRONG_CLASS = Set.of("tan_c64", "square_c64", "square_c128");

  private static final Map<String, String> COMPLEX_OPS =
      Map.of(
          "add",
          "add",
          "sub",
          "subtract",
          "mul",
          "multiply",
          "div",
          "divide",
          "abs",
          "abs",
          "exp",
          "exponential");

  private static List<Map<String, String>> table(String file) throws IOException {
    List<String> lines = Files.readAllLines(SHARED.resolve(file));
    String[] header = lines.get(0).split("\t", -1);
    return lines.stream()
        .skip(1)
        .map(
            line -> {
              String[] cells = line.split("\t", -1);
              Map<String, String> row = new HashMap<>();
              IntStream.range(0, header.length).forEach(i -> row.put(header[i], cells[i]));
              return row;
            })
        .toList();
  }

  static List<Map<String, String>> classic() throws IOException {
    return table("truth/classic.tsv");
  }

  static List<Map<String, String>> pairs() throws IOException {
    return table("pairs/INDEX.tsv");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("classic")
  void theClassicLoweringsMatchTheTruth(Map<String, String> row) {
    String name = row.get("op");
    String op =
        name.startsWith("complex_")
            ? "stablehlo." + COMPLEX_OPS.get(name.substring(8))
            : "chlo." + name;
    if (row.get("coverage").startsWith("all:")) {
      JsonObject result = check(op, "--type", row.get("type"), "--lowering", "classic");
      assertThat(maxUlp(result))
          .as(name)
          .isCloseTo(Double.parseDouble(row.get("max_ulp")), within(1e-5));
      assertThat(at(result, "worst.input")).as(name).isEqualTo(row.get("worst_input_hex"));
      assertThat(at(result, "not_correctly_rounded"))
          .as(name)
          .isEqualTo(row.get("not_correctly_rounded"));
    } else {
      // The table is against the exact value, so the source's own run is no excuse.
      assertFound(
          check(op, "--type", row.get("type"), "--lowering", "classic", "--max-ulp", "4"),
          row,
          name);
    }
  }

  private static void assertFound(JsonObject result, Map<String, String> row, String name) {
    assertThat(maxUlp(result))
        .as(name)
        .isGreaterThanOrEqualTo(Math.min(1e6, 0.9 * Double.parseDouble(row.get("max_ulp"))));
    if (!row.get("wrong_class").equals("0") && !NO_WRONG_CLASS.contains(name)) {
      assertThat(at(result, "defects")).as(name).isNotEqualTo("{}");
    }
  }

  /** A pair with no figure to meet gets the quick search, which keeps CI within its time. */
  @ParameterizedTest(name = "{index}")
  @MethodSource("pairs")
  void everyPairGetsAVerdictAndUpstreamsErrorsAreFound(Map<String, String> pair)
      throws IOException {
    Path stem = SHARED.resolve("pairs").resolve(pair.get("pair"));
    List<Map<String, String>> rows =
        table("truth/upstream.tsv").stream()
            .filter(
                row ->
                    pair.get("pair").equals("stablehlo/" + row.get("op") + "_" + row.get("type")))
            .toList();
    String depth = rows.isEmpty() ? "--quick" : "--seed=1";
    JsonObject result = check(stem + ".source.mlir", stem + ".lowered.mlir", depth);
    assertThat(at(result, "verdict"))
        .as("%s", stem)
        .isIn(
            pair.get("status").equals("unchanged")
                ? List.of("undecided")
                : List.of("pass", "fail"));
    for (Map<String, String> row : rows) {
      String name = row.get("op") + "_" + row.get("type");
      assertFound(result, row, name);
      if (row.get("inputs").equals("65536")) {
        assertThat(maxUlp(result))
            .as(name)
            .isCloseTo(Double.parseDouble(row.get("max_ulp")), within(0.00051));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "acos-minus-one, over_budget",
    "acosh-negative, defects.nan",
    "addi-nsw-poison, defects.poison",
    "apply-scale-two-roundings, defects.mismatch",
    "ceil-zero-sign, defects.zero_sign",
    "ceildivsi-int-min, defects.mismatch",
    "complex-abs-underflow, over_budget",
    "complex-div-overflow, defects.infinity",
    "erf-above-one, defects.range",
    "expm1-cancellation, over_budget",
    "f8-double-rounding, defects.mismatch",
    "pow-zero-zero, defects.nan",
    "rescale-unsigned-zero-point, defects.mismatch",
    "tanh-nan, defects.nan"
  })
  void aRealFaultIsFoundUnaidedAndGoneOnceFixed(String name, String reason) throws IOException {
    Path folder = SHARED.resolve("bugs").resolve(name);
    Path source = folder.resolve("source.mlir");
    JsonObject faulty = check(source, folder.resolve("faulty.mlir"));
    assertThat(at(faulty, "verdict")).isEqualTo("fail");
    assertThat(at(faulty, reason)).isNotEmpty();

    JsonObject story =
        JsonParser.parseString(Files.readString(folder.resolve("case.json"))).getAsJsonObject();
    JsonObject witness = check(source, folder.resolve("faulty.mlir"), "--at", at(story, "witness"));
    String due =
        Stream.of(".example.source_run", ".example.correctly_rounded", ".correctly_rounded")
            .map(key -> at(witness, reason + key))
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElseThrow();
    assertThat(patterns(due)).isEqualTo(patterns(at(story, "right")));

    if (Files.exists(folder.resolve("fixed.mlir"))) {
      JsonObject fixed = check(source, folder.resolve("fixed.mlir"));
      if (reason.equals("over_budget")) {
        assertThat(maxUlp(fixed)).isLessThan(1e6);
      } else {
        assertThat(at(fixed, reason)).isEmpty();
      }
    }
  }

  private static List<Long> patterns(String hex) {
    return Stream.of(hex.toLowerCase(Locale.ROOT).split(","))
        .map(text -> Long.parseUnsignedLong(text.substring(2), 16))
        .toList();
  }
}
