package org.ulpgate.conformance.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.job.Targets;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.report.FailureText;
import org.ulpgate.conformance.tool.run.Programs;
import org.ulpgate.numerics.measure.Defect;

/**
 * A failure is told when it is found. Each check that is stopped here would run for minutes at
 * least.
 */
@Timeout(300)
class FailFastTest {
  private static final CheckOptions ENDLESS =
      CheckOptions.DEFAULT.withSamples(CheckOptions.MAX_SAMPLES);
  private static final String PARTIAL = "stopped at the first failure, so the figures are partial";

  @TempDir private Path folder;
  private final List<Result> told = new ArrayList<>();
  private final Ulpgate listening =
      new Ulpgate()
          .withListener(
              new Listener() {
                @Override
                public void failing(Result soFar) {
                  told.add(soFar);
                }
              });
  private final Ulpgate stopping = listening.withFailFast(true);

  private Check pair(String type, String source, String lowered) {
    Programs programs = new Programs(folder);
    return Check.pair(
        programs.binary("source", type, source), programs.binary("lowered", type, lowered));
  }

  private static void assertStopped(Report report) {
    Result result = report.results().get(report.results().size() - 1);
    Figures figures = Objects.requireNonNull(result.figures());
    assertThat(report.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(result.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(result.message()).startsWith(PARTIAL);
    assertThat(figures.coverage()).isEqualTo(Coverage.SEARCH);
    assertThat(figures.inputs()).isPositive();
    assertThat(report.json()).doesNotContain("interrupted", "exhaustive");
  }

  private static String timeless(Report report) {
    return report.json().replaceAll("\"seconds\": [^,}\\s]+", "");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSweepStops(boolean reference) {
    Check check =
        pair("tensor<f16>", "%r = chlo.zeta %x, %y : T, T -> T", "%r = stablehlo.add %x, %y : T");
    assertStopped(
        stopping
            .withReference(reference)
            .check(check.with(CheckOptions.DEFAULT.with(CheckOptions.Depth.EXHAUSTIVE))));
  }

  @Test
  void aSweepOfARangeStops() {
    Check check = pair("i64", "%r = arith.addi %x, %y : T", "%r = arith.ori %x, %y : T");
    CheckOptions range = CheckOptions.DEFAULT.withRange(0, 65535);
    assertStopped(stopping.check(check.with(range.with(CheckOptions.Depth.EXHAUSTIVE))));
    assertThat(FailureText.of(told.get(0)))
        .matches(".* i64 fails at x = .*: got [0-9]+, a result with other bits .*");
  }

  @Test
  void aFlagThatIsADefectAtEveryInputStopsASearch() {
    Check check =
        pair("f64", "%r = arith.divf %x, %y : T", "%r = arith.divf %x, %y fastmath<arcp> : T");
    assertStopped(stopping.check(check.with(ENDLESS)));
    assertThat(FailureText.of(told.get(0))).contains("adds arcp");
  }

  @Test
  void aSearchOnWholeTensorsStops() throws IOException {
    String sum =
        """
        func.func @main(%x: tensor<8xf32>) -> tensor<f32> {
          %z = stablehlo.constant dense<START> : tensor<f32>
          %r = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0]
              : (tensor<8xf32>, tensor<f32>) -> tensor<f32>
          return %r : tensor<f32>
        }
        """;
    Path source = Files.writeString(folder.resolve("a.mlir"), sum.replace("START", "0.0"));
    Path lowered = Files.writeString(folder.resolve("b.mlir"), sum.replace("START", "1.0"));
    assertStopped(stopping.check(Check.pair(source, lowered).with(ENDLESS)));
  }

  @Test
  void laterResultsAreNotChecked() throws IOException {
    String both =
        """
        func.func @main(%x: f64, %y: f64) -> (f64, f64) {
          %a = arith.OP %x, %y : f64
          %b = arith.mulf %x, %y : f64
          return %a, %b : f64, f64
        }
        """;
    Path source = Files.writeString(folder.resolve("a.mlir"), both.replace("OP", "addf"));
    Path lowered = Files.writeString(folder.resolve("b.mlir"), both.replace("OP", "subf"));
    Report report = stopping.check(Check.pair(source, lowered).with(ENDLESS));
    assertStopped(report);
    assertThat(report.result().byOutput().get(1).message()).isEqualTo("not checked");
  }

  private Check goodBadGood() {
    Programs programs = new Programs(folder);
    for (String name : List.of("a", "b", "c")) {
      programs.binary(name + ".source", "f64", "%r = arith.addf %x, %y : T");
      String op = name.equals("b") ? "subf" : "addf";
      programs.binary(name + ".lowered", "f64", "%r = arith." + op + " %y, %x : T");
    }
    return Check.all(folder).with(CheckOptions.DEFAULT.withSamples(10_000));
  }

  @Test
  void laterChecksAreNamed() {
    Report report = stopping.check(goodBadGood());
    assertThat(report.results())
        .extracting(Result::verdict)
        .containsExactly(Verdict.PASS, Verdict.FAIL);
    assertThat(report.notes()).containsExactly("not checked after the first failure: c f64");
  }

  @Test
  void aMergeEndsWhereAShardDid() {
    Check check = goodBadGood();
    String stopped = stopping.check(check, new Shard(1, 2)).json();
    Report merged = Ulpgate.merge(List.of(listening.check(check, new Shard(2, 2)).json(), stopped));
    assertThat(merged.results())
        .extracting(Result::verdict)
        .containsExactly(Verdict.PASS, Verdict.FAIL);
    assertThat(merged.notes()).containsExactly("not checked after the first failure: c f64");
  }

  @Test
  void shardsThatStoppedMergeToAFailure() {
    Check check =
        pair("f64", "%r = arith.addf %x, %y : T", "%r = arith.subf %x, %y : T").with(ENDLESS);
    Report first = stopping.check(check, new Shard(1, 2));
    assertStopped(first);
    assertStopped(
        Ulpgate.merge(List.of(stopping.check(check, new Shard(2, 2)).json(), first.json())));
  }

  @Test
  void aRequiredPropertyStopsASearch() {
    CheckOptions options =
        CheckOptions.DEFAULT
            .withSamples(10_000_000_000L)
            .withMaxUlp(1e30)
            .withAllowed(Defect.values())
            .withRequired(Property.MONOTONICITY);
    assertStopped(stopping.check(Check.op("chlo.erf", "f32", "classic").with(options)));
    assertThat(FailureText.of(told.get(0))).endsWith("a break of monotonicity");
  }

  @Test
  void allowedDefectsStopNothing() {
    Check check =
        Check.op("chlo.erf", "f32", "classic")
            .with(
                CheckOptions.DEFAULT.withSamples(300_000).withMaxUlp(99).withAllowed(Defect.RANGE));
    Report report = stopping.check(check);
    assertThat(report.passed()).isTrue();
    assertThat(report.json()).contains("\"range\"");
    assertThat(timeless(report)).isEqualTo(timeless(new Ulpgate().check(check)));
    assertThat(told).isEmpty();
  }

  @Test
  void eachFailingCheckIsToldOnceAndGoesOn() {
    Check check =
        Check.of(Targets.of("chlo.erf").withLowering("classic"))
            .with(CheckOptions.DEFAULT.withSamples(100_000).withMaxUlp(0.25));
    Report report = listening.check(check);
    assertThat(told)
        .extracting(Result::type)
        .containsExactlyElementsOf(report.results().stream().map(Result::type).toList());
    assertThat(report.json()).doesNotContain(PARTIAL);
  }
}
