package org.ulpgate.conformance.strategy.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.conformance.api.Check;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.run.Programs;

/** Searches of sources whose exact value is a zero that no precision can prove. */
@Timeout(300)
class RationTest {
  private static final CheckOptions QUICK = CheckOptions.DEFAULT.with(CheckOptions.Depth.QUICK);

  /** {@code e^(x + y) - e^x e^y}, as %d. */
  private static final List<String> NOTHING =
      List.of(
          "%s = arith.addf %x, %y : T",
          "%a = math.exp %s : T",
          "%b = math.exp %x : T",
          "%c = math.exp %y : T",
          "%p = arith.mulf %b, %c : T",
          "%d = arith.subf %a, %p : T");

  @TempDir private Path folder;

  private Path nothingThen(String name, String... rest) {
    return new Programs(folder)
        .binary(
            name, "f64", Stream.concat(NOTHING.stream(), Stream.of(rest)).toArray(String[]::new));
  }

  private Check against(String... lowered) {
    return Check.pair(
            nothingThen("source", "%r = arith.addf %d, %d : T"), nothingThen("lowered", lowered))
        .with(QUICK);
  }

  private Check doubled() {
    return against("%two = arith.constant 2.0 : T", "%r = arith.mulf %d, %two : T");
  }

  private static String timeless(Report report) {
    return report.json().replaceAll("\"(seconds|engine)\": [^,}\\s]+", "");
  }

  @Test
  void theSameInputsArePassedOverHoweverTheSearchRuns() {
    Check check = doubled();
    Report report = new Ulpgate().withThreads(3).check(check);
    assertThat(report.passed()).isTrue();
    assertThat(report.result().message()).startsWith("passed over");
    Ulpgate plain = new Ulpgate().withReference(true);
    Report merged =
        Ulpgate.merge(
            Stream.of(1, 2).map(i -> plain.check(check, new Shard(i, 2)).json()).toList());
    assertThat(timeless(merged)).isEqualTo(timeless(report));
  }

  @Test
  void aSmallDomainIsSweptUnlessItsInputsAreCostly() {
    Programs programs = new Programs(folder);
    for (String op : List.of("addf", "subf")) {
      String[] body = {
        "%t = math.tan %x : T",
        "%s = math.sin %x : T",
        "%c = math.cos %x : T",
        "%q = arith.divf %s, %c : T",
        "%r = arith." + op + " %t, %q : T"
      };
      Check check =
          Check.pair(
              programs.unary("source", "f16", body),
              programs.unary("lowered", "f16", "%r = arith.negf %x : T"));
      Figures figures = new Ulpgate().check(check.with(QUICK)).result().figures();
      assertThat(Objects.requireNonNull(figures).coverage())
          .isEqualTo(op.equals("addf") ? Coverage.EXHAUSTIVE : Coverage.SEARCH);
    }
  }

  @Test
  void aGivenNumberOfSamplesIsTriedInFull() {
    Result result =
        new Ulpgate().check(doubled().with(CheckOptions.DEFAULT.withSamples(100))).result();
    assertThat(Objects.requireNonNull(result.figures()).inputs()).isEqualTo(100);
    assertThat(result.message()).isNull();
  }

  @Test
  void aRareWrongResultAmongCostlyInputsDoesNotPass() {
    Check check =
        against(
                "%low = arith.constant 3.25 : T",
                "%high = arith.constant 3.26 : T",
                "%above = arith.cmpf ogt, %x, %low : T",
                "%below = arith.cmpf olt, %x, %high : T",
                "%inside = arith.andi %above, %below : i1",
                "%right = arith.addf %d, %d : T",
                "%r = arith.select %inside, %high, %right : T")
            .with(QUICK.withRange(1, 8));
    assertThat(new Ulpgate().check(check).passed()).isFalse();
  }

  @Test
  void inputsThatNeedMoreThanAnyWasGivenLeaveTheVerdictOpen() {
    Programs programs = new Programs(folder);
    Path source =
        programs.binary(
            "source",
            "tensor<f64>",
            "%one = stablehlo.constant dense<1.0> : T",
            "%next = stablehlo.add %y, %one : T",
            "%a = chlo.zeta %x, %y : T, T -> T",
            "%b = chlo.zeta %x, %next : T, T -> T",
            "%power = stablehlo.negate %x : T",
            "%term = stablehlo.power %y, %power : T",
            "%step = stablehlo.subtract %a, %b : T",
            "%r = stablehlo.subtract %step, %term : T");
    Path lowered = programs.binary("lowered", "tensor<f64>", "%r = stablehlo.add %x, %y : T");
    Report report = new Ulpgate().check(Check.pair(source, lowered).with(QUICK.withRange(2, 8)));
    assertThat(report.verdict()).isNotEqualTo(Verdict.PASS);
    assertThat(report.result().message()).contains("passed over");
  }

  @Test
  void aFunctionOfItsInverseIsGradedEverywhere() {
    Programs programs = new Programs(folder);
    String type = "complex<f32>";
    Path source =
        programs.unary("source", type, "%l = complex.log %x : T", "%r = complex.exp %l : T");
    Path lowered =
        programs.unary("lowered", type, "%n = complex.neg %x : T", "%r = complex.neg %n : T");
    Result result = new Ulpgate().check(Check.pair(source, lowered).with(QUICK)).result();
    Figures figures = Objects.requireNonNull(result.figures());
    assertThat(figures.undecided()).isEmpty();
    assertThat(result.message()).isNull();
  }
}
