package org.ulpgate.conformance.tool.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.conformance.Command.at;
import static org.ulpgate.conformance.Command.check;
import static org.ulpgate.conformance.Command.maxUlp;
import static org.ulpgate.conformance.Command.ulpgate;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.Command;

/** The command line of a check: its operands, options, outputs and exit statuses. */
class CheckCommandTest {
  @TempDir Path folder;

  private Path tanhAsQuotient(String name) {
    return new Programs(folder)
        .unary(
            name,
            "f16",
            "%s = math.sinh %x : T",
            "%c = math.cosh %x : T",
            "%r = arith.divf %s, %c : T");
  }

  /** Measured with MPFR. */
  @ParameterizedTest
  @CsvSource({
    "erf, f16, pass, 0.50006, 0x2a6c, 2",
    "acos, f16, fail, 5.953034, 0x3be0, 10450",
    "tan, bf16, pass, 1.688378, 0x6c30, 10802"
  })
  void findsTheWorstCaseOfAHalfFormat(
      String op, String type, String verdict, double ulps, String worst, String misrounded) {
    JsonObject result = check("chlo." + op, "--type", type, "--lowering", "classic");
    assertThat(
            List.of(
                at(result, "verdict"),
                at(result, "coverage"),
                at(result, "engine"),
                at(result, "inputs")))
        .containsExactly(verdict, "exhaustive", "plain", "65536");
    assertThat(maxUlp(result)).isEqualTo(ulps);
    assertThat(at(result, "worst.input")).isEqualTo(worst);
    assertThat(at(result, "not_correctly_rounded")).isEqualTo(misrounded);
  }

  @ParameterizedTest
  @CsvSource({
    "0, chlo.acos --type F16 --max-ulp 6",
    "1, chlo.acos --type f16 --max-ulp 5.95",
    "0, chlo.acos --type f16 --range -1:0.5",
    "0, chlo.acos --type f16 --abs-floor 0.01",
    "1, chlo.acos --type f16 --max-ulp 6 --require monotonicity",
    "0, chlo.asinh --type f16 --require symmetry",
    "1, chlo.erf --type f32 --range 3.5:4 --max-ulp 100",
    "0, chlo.erf --type f32 --range 3.5:4 --max-ulp 100 --allow range",
    "3, chlo.tan --type f16 --require monotonicity",
    "0, chlo.is_inf --type f16",
    "3, chlo.erf --type bf16",
    "3, stablehlo.add --type f32"
  })
  void theStatusFollowsTheBudget(int status, String words) {
    assertThat(ulpgate((Object[]) ("check " + words + " --lowering classic").split(" ")).status())
        .isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "chlo.nothing | no op, file or folder named chlo.nothing",
        "chlo.erf --type f33 | no type f33",
        "chlo.erf --type i32 | i32",
        "chlo.erf --lowering best | no lowering set best",
        "chlo.erf --type f64 --exhaustive | at most 2^32 inputs",
        "chlo.erf --max-ulp NaN | decimal number",
        "chlo.erf --max-ulp -1 | not negative",
        "chlo.erf --range 2:1 | is empty",
        "chlo.erf --allow all | one of undefined",
        "chlo.erf --quick --exhaustive | only one of",
        "chlo.erf --threads 0 | --threads",
        "chlo.erf --primitive-ulp exponential=1 | knows no exponential",
        "chlo.erf --json no/such/folder.json | cannot write",
        "chlo.erf missing.mlir | missing.mlir: cannot read: no such file"
      })
  void refusesBadUsageInALine(String words, String message) {
    Command command = ulpgate((Object[]) ("check " + words).split(" "));
    assertThat(command.status()).isEqualTo(2);
    assertThat(command.err()).contains(message).hasLineCount(1);
  }

  @Test
  void aRangeCountsOnlyItsOwnInputs() {
    JsonObject result = check("chlo.acos", "--type", "f16", "--range", "1:2");
    assertThat(List.of(at(result, "inputs"), at(result, "left_out"))).containsExactly("1025", "0");
  }

  @Test
  void aFailureCanBeReplayed() {
    JsonObject result = check("math.tanh", tanhAsQuotient("quotient"), "--max-ulp", "3");
    List<String> words = List.of(at(result, "replay").split(" "));
    JsonObject again = check(words.subList(2, words.size()).toArray());
    assertThat(List.of(at(again, "verdict"), at(again, "inputs"))).containsExactly("fail", "1");
    assertThat(at(again, "defects.nan.example.input"))
        .isNotEmpty()
        .isEqualTo(at(result, "defects.nan.example.input"));
  }

  @Test
  void aFileNameStaysOneWordInTheReplay() {
    assertThat(at(check("math.tanh", tanhAsQuotient("it's; $(x)")), "replay"))
        .contains("it'\\''s; $(x).mlir' --at");
  }

  @ParameterizedTest
  @CsvSource({"chlo.asinh, f16", "chlo.asinh, f64", "stablehlo.divide, c64"})
  void threadsChangeNothing(String op, String type) {
    List<JsonObject> results =
        List.of(1, 3).stream()
            .map(
                threads ->
                    check(
                        op,
                        "--type",
                        type,
                        "--lowering",
                        "classic",
                        "--samples",
                        70_000,
                        "--threads",
                        threads))
            .toList();
    results.forEach(result -> result.remove("seconds"));
    assertThat(results.get(0)).isEqualTo(results.get(1));
  }

  @Test
  void aFolderNeedsBothHalvesOfEachPair() throws IOException {
    assertThat(ulpgate("check", folder).status()).isEqualTo(3);
    Path lowered = tanhAsQuotient("tanh.lowered");
    assertThat(ulpgate("check", folder).err()).contains("no tanh.source.mlir");
    new Programs(folder).unary("tanh.source", "f16", "%r = math.tanh %x : T");
    JsonObject clean = check(folder);
    assertThat(List.of(at(clean, "name"), at(clean, "verdict"))).containsExactly("tanh", "fail");

    Files.writeString(lowered, "\uFEFF\r\n" + Files.readString(lowered).replace("\n", "\r\n"));
    assertThat(check(folder).get("defects")).isEqualTo(clean.get("defects"));
  }

  @Test
  void aReportNeverOverwritesAnInput() throws IOException {
    Path lowered = tanhAsQuotient("quotient");
    assertThat(ulpgate("check", "math.tanh", lowered, "--json", lowered).status()).isEqualTo(2);
    assertThat(Files.readString(lowered)).startsWith("func.func");
  }

  @Test
  void programsOfOtherTypesAreRefusedWithTheirPlace() {
    Path source = new Programs(folder).unary("source", "f32", "%r = math.tanh %x : T");
    assertThat(ulpgate("check", source, tanhAsQuotient("half")).err())
        .contains("half.mlir:1:1: @main has type");
  }

  @Test
  void listShowsWhereALoweringDeclines() {
    assertThat(ulpgate("list").out())
        .containsPattern("chlo.erf +float +accurate.*classic \\(f16 f32 f64\\)");
  }
}
