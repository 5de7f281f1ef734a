package org.ulpgate.conformance.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ulpgate.conformance.Command.ulpgate;
import static org.ulpgate.interpreter.lowering.Term.cos;
import static org.ulpgate.interpreter.lowering.Term.sin;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Targets;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.run.Programs;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.lowering.LoweringSet;

class UlpgateTest {
  private static final String TAN =
      """
      func.func @main(%x: tensor<?xbf16>) -> tensor<?xbf16> {
        %r = chlo.tan %x : tensor<?xbf16> -> tensor<?xbf16>
        return %r : tensor<?xbf16>
      }
      """;

  /** Of sin(x) / cos(x) in bf16, measured with MPFR. */
  private static final String QUOTIENT_ERROR = "\"max_ulp\": 1.688378";

  private final Ulpgate ulpgate = new Ulpgate();

  @Test
  void parsesRunsLowersAndChecksInMemory() {
    ModuleOp source = ulpgate.parse(TAN);
    // tan(1) = 1.5574 lies nearest to 199/128.
    assertThat(ulpgate.run(source, "[1]").results().get(0).bits(0, 0)).isEqualTo(0x3fc7);
    ModuleOp lowered = ulpgate.parse(ulpgate.print(ulpgate.lower(source, "classic")));
    assertThat(ulpgate.check(Check.pair("tan", source, lowered)).json()).contains(QUOTIENT_ERROR);

    Report strict =
        ulpgate.check(
            Check.against("chlo.tan", lowered).with(CheckOptions.DEFAULT.withMaxUlp(1.5)));
    assertThat(strict.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(strict.result().replay()).isNull();
  }

  @Test
  void checksALoweringDefinedWithTheBuilder() {
    LoweringSet quotient = Ulpgate.lowering("chlo.tan", x -> sin(x).div(cos(x)));
    Report report = ulpgate.check(Check.op("chlo.tan", "bf16", quotient));
    assertThat(report.passed()).isTrue();
    assertThat(report.json()).contains(QUOTIENT_ERROR);

    LoweringSet swapped = Ulpgate.lowering("stablehlo.subtract", (x, y) -> y.add(x.neg()));
    assertThat(ulpgate.check(Check.op("stablehlo.subtract", "f8E5M2", swapped)).verdict())
        .isEqualTo(Verdict.FAIL);
  }

  @Test
  void aLoweringThatDoesNotApplyNeverPasses() {
    LoweringSet ofTwo = Ulpgate.lowering("chlo.tan", (x, y) -> x);
    assertThat(ulpgate.check(Check.op("chlo.tan", "bf16", ofTwo)).result().verdict())
        .isEqualTo(Verdict.UNSUPPORTED);
    assertThatThrownBy(() -> ulpgate.lower(ulpgate.parse(TAN), ofTwo))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContaining("takes 2 operands");
  }

  @Test
  void theCommandLinePrintsWhatTheApiGives(@TempDir Path folder) {
    Report report = ulpgate.check(Check.op("chlo.acos", "f16", "classic"));
    assertThat(ulpgate("check", "chlo.acos", "--type", "f16", "--lowering", "classic").out())
        .startsWith(report.text(false));
    assertThat(ulpgate("conform", folder).out())
        .isEqualTo(ulpgate.conform(Conform.of(folder)).text(false));
    assertThat(ulpgate.conform(Conform.of(folder)).passed()).isFalse();
  }

  @Test
  void withoutATypeTheLoweredOnesAreCheckedAndTheRestNamed() {
    Check check = Check.of(Targets.of("chlo.erf").withLowering("classic"));
    Report report = ulpgate.check(check.with(CheckOptions.DEFAULT.withInput("0.5")));
    assertThat(report.results()).extracting(Result::type).containsExactly("f16", "f32", "f64");
    assertThat(report.passed()).isTrue();
    assertThat(report.notes()).singleElement().asString().contains("not checked", "bf16");
    assertThat(report.json()).contains("not checked");
    assertThat(ulpgate("check", "stablehlo.not", "--lowering", "classic").status()).isEqualTo(3);
  }

  @Test
  void optionsThatWouldPassAnythingAreRefused() {
    assertThatThrownBy(() -> CheckOptions.DEFAULT.withMaxUlp(Double.NaN))
        .isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> CheckOptions.DEFAULT.withAbsFloor(Double.POSITIVE_INFINITY))
        .isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> CheckOptions.DEFAULT.withSamples(0))
        .isInstanceOf(UsageException.class);
  }

  @Test
  void aRaisedLimitReachesTheParserAndTheReplay(@TempDir Path folder) {
    Check check =
        Check.against(
            "math.exp", new Programs(folder).unary("sin", "f8E5M2", "%r = math.sin %x : T"));
    assertThatThrownBy(
            () -> ulpgate.withLimits(Limits.DEFAULT.with(Limit.FILE_BYTES, 9)).check(check))
        .isInstanceOf(BadInputException.class);
    assertThat(
            ulpgate
                .withLimits(Limits.DEFAULT.with(Limit.NESTING, 300))
                .check(check)
                .result()
                .replay())
        .contains("--max-nesting 300");
  }

  @Test
  void withoutTheVectorApiTheResultsAreTheSameAndItSaysSoOnce()
      throws IOException, InterruptedException {
    Process process = Jvm.start(UlpgateTest.class);
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(err).isZero();
    assertThat(err).containsOnlyOnce("--add-modules jdk.incubator.vector");
    assertThat(out).isEqualTo(twoChecks());
  }

  public static void main(String[] arguments) {
    System.out.print(twoChecks());
  }

  private static String twoChecks() {
    CheckOptions brief = CheckOptions.DEFAULT.withSamples(70_000);
    return new Ulpgate().check(Check.op("chlo.asinh", "f8E4M3", "classic")).text(true)
        + new Ulpgate().check(Check.op("chlo.asinh", "f32", "classic").with(brief)).text(true);
  }
}
