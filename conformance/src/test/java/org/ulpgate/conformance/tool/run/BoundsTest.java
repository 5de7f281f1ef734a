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
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.conformance.Command;

/** Proved bounds, hard cases and exhaustive ranges, as a user meets them. */
class BoundsTest {
  private static final List<Object> BRIEFLY = List.of("--require", "proof", "--samples", 2000);

  @TempDir Path folder;
  private Programs programs;

  @BeforeEach
  void open() {
    programs = new Programs(folder);
  }

  private static Object[] briefly(Object... words) {
    List<Object> all = new ArrayList<>(List.of(words));
    all.addAll(BRIEFLY);
    return all.toArray();
  }

  private static double bound(JsonObject result) {
    return result.get("proved_max_ulp").getAsDouble();
  }

  /** exp(x), but a thousand ulp off where a test holds. */
  private Path wrongWhere(String... test) {
    List<String> body = new ArrayList<>(List.of(test));
    body.addAll(
        List.of(
            "%y = math.exp %x : T",
            "%k = arith.constant 1.0000000000003 : T",
            "%z = arith.mulf %y, %k : T",
            "%r = arith.select %rare, %z, %y : T"));
    return programs.unary("lowered", "f64", body.toArray(String[]::new));
  }

  @Test
  void givesBothEndsAndWhatTheBoundIsMadeOf() {
    String text = ulpgate(briefly("explain", "chlo.erf", "--type", "f64")).out();

    assertThat(text)
        .contains("PASS   proved for all 2^64 inputs")
        .containsPattern("at least [01]\\.\\d+, at most 1\\.0\\d+ ulp on all 2\\^64 inputs")
        .containsPattern("highest bound .* from stablehlo.exponential at line \\d+");
  }

  /** The largest errors are those of sweeps of all 2^32 inputs. */
  @ParameterizedTest
  @Tag("long")
  @CsvSource({
    "erf, 1.007",
    "erfc, 1.927",
    "erf_inv, 2.146",
    "sinh, 1.773",
    "cosh, 1.025",
    "acos, 0.99997",
    "asin, 0.99985",
    "acosh, 0.99997",
    "asinh, 0.99993",
    "atanh, 0.99991",
    "bessel_i1e, 2.132"
  })
  void boundsLieJustAboveTheTruth(String op, double largestInF32) {
    JsonObject narrow = check(briefly("chlo." + op, "--type", "f32"));
    JsonObject wide = check(briefly("chlo." + op, "--type", "f64"));

    assertThat(bound(narrow)).isBetween(largestInF32, 1.5 * largestInF32);
    assertThat(at(wide, "coverage")).isEqualTo("proved");
    assertThat(bound(wide)).isBetween(maxUlp(wide), 3.1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--fma", "--flush", "--primitive-ulp=exp=2"})
  void holdsOnOtherMachines(String machine) {
    JsonObject result = check(briefly("chlo.erf", "--type", "f64", "--range=0:3", machine));

    assertThat(at(result, "coverage")).isEqualTo("proved");
    assertThat(bound(result)).isBetween(maxUlp(result), 1.5 * maxUlp(result));
  }

  @Test
  void namesWhatIsLeftOpen() {
    // Two roundings of half an ulp each leave no room for the small errors beside them.
    JsonObject result =
        check(briefly("chlo.acosh", "--type", "f64", "--max-ulp", 1, "--range=1:2"));

    assertThat(at(result, "verdict")).isEqualTo("undecided");
    assertThat(at(result, "coverage")).isEqualTo("search");
    assertThat(at(result, "not_proved")).startsWith("the bound is over the budget for 1");
    assertThat(bound(result)).isBetween(1.0, 1.05);
  }

  @Test
  void doesNotProveWhatItCannotFollow() {
    Path lowered =
        wrongWhere(
            "%b = arith.bitcast %x : T to i64",
            "%odd = arith.constant 6364136223846793005 : i64",
            "%h = arith.muli %b, %odd : i64",
            "%n = math.ctpop %h : i64",
            "%c = arith.constant 64 : i64",
            "%rare = arith.cmpi eq, %n, %c : i64");
    JsonObject result = check(briefly("math.exp", lowered, "--range=1:4"));

    assertThat(at(result, "verdict")).isEqualTo("undecided");
    assertThat(bound(result)).isGreaterThan(1000);
    assertThat(at(result, "not_proved")).contains(" for 1 <= x <= ");
    assertThat(at(result, "unreached")).isEqualTo("the true arm of arith.select at line 11");
  }

  @Test
  void requiresAProofOfTwoArgumentsInVain() {
    JsonObject result = check(briefly("chlo.next_after", "--type", "f64"));

    assertThat(at(result, "verdict")).isEqualTo("undecided");
    assertThat(at(result, "not_proved")).contains("one IEEE float");
  }

  @Test
  void findsANarrowSpikeThatNoSelectShows() {
    Path lowered =
        programs.unary(
            "lowered",
            "f64",
            "%c = arith.constant 1.2345678912345 : T",
            "%d = arith.subf %x, %c : T",
            "%s = arith.mulf %d, %d : T",
            "%tiny = arith.constant 1.0e-26 : T",
            "%t = arith.addf %s, %tiny : T",
            "%height = arith.constant 1.0e-40 : T",
            "%spike = arith.divf %height, %t : T",
            "%y = math.exp %x : T",
            "%r = arith.addf %y, %spike : T");

    assertThat(at(check("math.exp", lowered, "--samples", 1, "--require", "proof"), "verdict"))
        .isEqualTo("fail");
  }

  @Test
  void boundsAQuotientOfSineAndCosineOnEveryPeriod() {
    Path lowered =
        programs.unary(
            "lowered",
            "f64",
            "%s = math.sin %x : T",
            "%c = math.cos %x : T",
            "%r = arith.divf %s, %c : T");
    JsonObject result = check(briefly("math.tan", lowered, "--range=1:inf"));

    assertThat(at(result, "coverage")).isEqualTo("proved");
    assertThat(bound(result)).isBetween(1.95, 2.6);
  }

  @Test
  void boundsWhatALoweringAddsToTheErrorOfItsSource() {
    Path source =
        programs.unary("source", "f64", "%e = math.exp %x : T", "%r = arith.divf %x, %e : T");
    Path lowered =
        programs.unary(
            "lowered",
            "f64",
            "%n = arith.negf %x : T",
            "%e = math.exp %n : T",
            "%r = arith.mulf %x, %e : T");
    JsonObject result = check(briefly(source, lowered, "--range=-20:20"));

    assertThat(result.has("proved_max_ulp")).isFalse();
    assertThat(result.get("proved_max_excess_ulp").getAsDouble())
        .isBetween(result.get("max_excess_ulp").getAsDouble(), 2.1);
  }

  @Test
  void shardsAndThreadsChangeNothing() {
    List<Object> merge = new ArrayList<>(List.of("merge", "--json", "-"));
    for (int shard = 1; shard <= 2; shard++) {
      Path file = folder.resolve(shard + ".json");
      Command part =
          ulpgate(
              briefly(
                  "check",
                  "chlo.cosh",
                  "--type",
                  "f64",
                  "--range=0:9",
                  "--shard",
                  shard + "/2",
                  "--json",
                  file));
      assertThat(part.status()).as(part.out() + part.err()).isZero();
      merge.add(file);
    }
    JsonObject merged = ulpgate(merge.toArray()).results().get(0);
    JsonObject whole = check(briefly("chlo.cosh", "--type", "f64", "--range=0:9", "--threads", 1));
    merged.remove("seconds");
    whole.remove("seconds");

    assertThat(at(merged, "coverage")).isEqualTo("proved");
    assertThat(merged).isEqualTo(whole);
  }

  @Test
  void theGateTracksTheBound() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("ulpgate.toml"),
            """
            baseline = "ulpgate.baseline"
            [[check]]
            op = "math.exp"
            lowered = "lowered.mlir"
            range = [1, 2]
            samples = 2000
            require = ["proof"]
            """);
    String half = "%h = arith.constant 0.5 : T\n %a = arith.mulf %x, %h : T\n %e = math.exp %a : T";
    programs.unary("lowered", "f64", half, "%r = arith.mulf %e, %e : T");
    assertThat(ulpgate("gate", file, "--update").status()).isZero();
    assertThat(folder.resolve("ulpgate.baseline"))
        .content()
        .contains("coverage: proved", "proved bound: 1.");

    programs.unary(
        "lowered",
        "f64",
        half,
        "%f = math.exp %x : T\n %q = arith.divf %f, %e : T",
        "%r = arith.mulf %q, %e : T");
    assertThat(ulpgate("gate", file).out()).contains("proved bound");
  }

  @Test
  void reachesAnArmThatOneBitPatternTakes() {
    Path lowered =
        wrongWhere(
            "%b = arith.bitcast %x : T to i64",
            "%low = arith.trunci %b : i64 to i32",
            "%c = arith.constant 123456789 : i32",
            "%same = arith.cmpi eq, %low, %c : i32",
            "%from = arith.constant 3.25 : T",
            "%to = arith.constant 3.250001 : T",
            "%above = arith.cmpf ogt, %x, %from : T",
            "%below = arith.cmpf olt, %x, %to : T",
            "%inside = arith.andi %above, %below : i1",
            "%rare = arith.andi %same, %inside : i1");

    assertThat(at(check("math.exp", lowered, "--samples", 2000), "worst.input"))
        .isEqualTo("0x400a0000075bcd15");
  }

  /** 642615.9188844458 is the double below 1e6 that is nearest to a multiple of pi. */
  @Test
  void triesTheFloatsNearestToMultiplesOfAPeriod() {
    Path lowered =
        programs.unary(
            "lowered",
            "f64",
            "%inverse = arith.constant 0.15915494309189535 : T",
            "%t = arith.mulf %x, %inverse : T",
            "%k = math.roundeven %t : T",
            "%head = arith.constant -6.283185307179586 : T",
            "%tail = arith.constant -2.4492935982947064e-16 : T",
            "%a = math.fma %k, %head, %x : T",
            "%b = math.fma %k, %tail, %a : T",
            "%r = math.sin %b : T");
    JsonObject result = check("math.sin", lowered, "--range=642000:643000", "--samples", 100);

    assertThat(Double.longBitsToDouble(Long.decode(at(result, "worst.input"))))
        .isEqualTo(642615.9188844458);
  }

  @Test
  void triesEveryInputOfARange() {
    JsonObject real = check("chlo.erf", "--type", "f64", "--exhaustive", "--range=1:1.00000000001");
    JsonObject zeros =
        check("chlo.next_after", "--type", "f64", "--exhaustive", "--range=-1e-322:1e-322");
    Command tooMany =
        ulpgate("check", "chlo.erf", "--type", "f64", "--exhaustive", "--range=1:1.000001");

    assertThat(at(real, "coverage")).isEqualTo("exhaustive");
    assertThat(at(real, "inputs")).isEqualTo(Long.toString(Math.round(1e-11 * 0x1p52) + 1));
    assertThat(at(zeros, "inputs")).isEqualTo(Integer.toString(42 * 42));
    assertThat(tooMany.status()).isEqualTo(2);
    assertThat(tooMany.err()).contains("at most 2^32 inputs");
  }
}
