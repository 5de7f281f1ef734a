package org.ulpgate.conformance.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.conformance.Command;

class ExplainTest {
  private static final String ACOS = "explain chlo.acos --type f32 --lowering classic --at ";
  private static final String ERF = "explain chlo.erf --type f32 --lowering classic --at ";

  @TempDir Path folder;

  private Command explain(String words, String type, String... body) throws IOException {
    String arguments = String.join("", body).contains("%y") ? "%x: T, %y: T" : "%x: T";
    Path file =
        Scalars.function(folder.resolve("lowered.mlir"), arguments.replace("T", type), type, body);
    return Scalars.ulpgate("explain " + words, file);
  }

  private static double figure(String text, String pattern) {
    Matcher found = Pattern.compile(pattern.replace("#", "([-+.\\de]+)")).matcher(text);
    assertThat(found.find()).as("%s in%n%s", pattern, text).isTrue();
    return Double.parseDouble(found.group(1));
  }

  @Test
  void acosIsBlamedOnTheCancellationThatMagnifiesTheSquaresRounding() {
    Command run = Scalars.ulpgate(ACOS + "0x3f7ff801");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.lastLine())
        .startsWith("Blame line 5, `1 - x*x`: it cancels 13 of 24 bits")
        .contains("the rounding of `x*x` on line 4");
    assertThat(run.out()).contains("`x != -1` is true");
    float x = Float.intBitsToFloat(0x3f7ff801);
    double spoiled = 2 * Math.atan2(Math.sqrt(1 - (double) (x * x)), 1 + (double) x);
    double share = (spoiled - Math.acos(x)) / Math.ulp((float) Math.acos(x));
    assertThat(figure(run.lastLine(), "by # ulp")).isCloseTo(share, within(0.001));
  }

  @Test
  void theLinesOfABuiltInLoweringAreThoseThatLowerPrints() throws IOException {
    Path source =
        Scalars.function(
            folder.resolve("acos.mlir"),
            "%x: tensor<f32>",
            "tensor<f32>",
            "%r = chlo.acos %x : tensor<f32> -> tensor<f32>");

    assertThat(Scalars.ulpgate("lower --lowering classic", source).out().lines().toList().get(4))
        .contains("%2 = stablehlo.subtract");
    assertThat(Scalars.ulpgate(ACOS + "0x3f7ff801 -v").out())
        .containsPattern(" 5 +%2 = stablehlo.subtract");
  }

  /** 2^x as 2^floor(x) times 2^fraction, where the test may spoil the second factor. */
  private Command explainExp2(String at, String factor) throws IOException {
    return explain(
        "math.exp2 --at=" + at,
        "f32",
        "%bias = arith.constant 127 : i32",
        "%c23 = arith.constant 23 : i32",
        "%k = math.floor %x : f32",
        "%f = arith.subf %x, %k : f32",
        "%p = " + factor + " %f : f32",
        "%n = arith.fptosi %k : f32 to i32",
        "%b = arith.addi %n, %bias : i32",
        "%s = arith.shli %b, %c23 : i32",
        "%t = arith.bitcast %s : i32 to f32",
        "%r = arith.mulf %p, %t : f32");
  }

  @Test
  void anExponentOutOfRangeIsBlamedOnTheShift() throws IOException {
    // -3 << 23 is 0xfe800000, which is -2^126.
    assertThat(explainExp2("-129.5", "math.exp2").lastLine())
        .contains("shli(", "exponent -130", "the sign bit", "as -8.507059e37");
    assertThat(explainExp2("1000", "math.exp2").lastLine()).contains("shli(", "lead to inf");
    assertThat(explainExp2("-126.5", "math.exp2").lastLine())
        .contains("exponent -127")
        .doesNotContain("sign bit");
    assertThat(explainExp2("-126.5", "math.absf").lastLine()).doesNotContain("exponent");
    assertThat(explainExp2("-3.5", "math.absf").lastLine()).doesNotContain("exponent");
  }

  @Test
  void inlinedValuesGetNamesOfTheirOwn() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("calls.mlir"),
            """
            func.func @main(%x: f32) -> f32 {
              %0 = math.exp %x : f32
              %1 = func.call @halve(%0) : (f32) -> f32
              %2 = func.call @halve(%1) : (f32) -> f32
              return %2 : f32
            }
            func.func private @halve(%x: f32) -> f32 {
              %half = arith.constant 0.5 : f32
              %0 = arith.mulf %x, %half : f32
              return %0 : f32
            }
            """);
    assertThat(Scalars.ulpgate("explain math.exp --at 1", file).out())
        .containsSubsequence("2  %0 ", "9  %0'2 ", "9  %0'3 ");
  }

  @Test
  void erfIsBlamedOnTheUnderflowThatCostsAndNotOnTheFirst() {
    Command run = Scalars.ulpgate(ERF + "0x00e0b62f");

    assertThat(run.lastLine()).contains("`x*alpha`: it underflows to the subnormal");
    assertThat(run.out()).containsPattern("first on line 6, `x\\*x`: it underflows .* at no cost");
    double x = Float.intBitsToFloat(0x00e0b62f);
    double slope = (double) 0.016096033f / 0.014264739f;
    double approximation = x * (slope - 2 / Math.sqrt(Math.PI)) / 0x1p-149;
    assertThat(figure(run.out(), "# is approximation")).isCloseTo(approximation, within(0.001));
    assertThat(figure(run.out(), "# is rounding"))
        .isCloseTo(-36.865 - approximation, within(0.002));
  }

  @Test
  void theSharesAddUpToTheRoundingError() {
    String out = Scalars.ulpgate(ERF + "3.3").out();

    double sum =
        Pattern.compile("(?m)\\d\\.\\d{3} +([-+]\\d+\\.\\d{3})( +cancellation)?$")
            .matcher(out)
            .results()
            .mapToDouble(share -> Double.parseDouble(share.group(1)))
            .sum();
    assertThat(sum).isNotZero().isCloseTo(figure(out, "# is rounding"), within(0.02));
  }

  @Test
  void complexDivisionIsBlamedOnItsOverflowingDenominator() {
    assertThat(
            Scalars.ulpgate(
                    "explain stablehlo.divide --type c64 --lowering classic --at 1,0,1e20,0")
                .lastLine())
        .contains("`re(y)*re(y)`: it overflows to inf", "denominator `re(y)*re(y) + im(y)*im(y)`");
  }

  @Test
  void aPoorFormulaIsNotBlamedOnRounding() throws IOException {
    Command run =
        explain(
            "math.expm1 --at 0.5",
            "f32",
            "%s = arith.mulf %x, %x : f32",
            "%r = arith.addf %x, %s : f32");

    assertThat(run.lastLine()).startsWith("Blame line 3, `x + x*x`: the formula that ends there");
    assertThat(figure(run.out(), "# is approximation"))
        .isCloseTo((0.75 - Math.expm1(0.5)) * 0x1p24, within(1e3));
  }

  @Test
  void anIllConditionedCallIsNamedEvenForATinyError() throws IOException {
    String[] body = {
      "%c = arith.constant 1.0 : f64", "%s = arith.addf %c, %x : f64", "%r = math.log %s : f64"
    };

    assertThat(explain("math.log1p --at 1e-300", "f64", body).lastLine())
        .startsWith("Blame line 4, `log(1 + x)`: it is ill-conditioned")
        .contains("`1 + x` on line 3");
  }

  @Test
  void aNaNIsTracedToTheLineThatMakesIt() throws IOException {
    String[] body = {"%s = math.sqrt %x : f32", "%r = arith.divf %s, %x : f32"};

    assertThat(explain("math.rsqrt --at 0", "f32", body).lastLine())
        .isEqualTo(
            "Blame line 3, `sqrt(x)/x`: it makes NaN from 0 and 0, so the result is nan where inf is expected.");
  }

  @Test
  void aWrongBranchIsBlamedAndTheOtherArmLeftOut() throws IOException {
    String[] body = {
      "%z = arith.constant 0.0 : f16",
      "%n = arith.negf %x : f16",
      "%c = arith.cmpf olt, %x, %z : f16",
      "%r = arith.select %c, %n, %x : f16"
    };

    Command run = explain("math.absf", "f16", body);

    assertThat(run.out()).contains("At x = -0,", "1 value off the path").doesNotContain("%n ");
    assertThat(run.lastLine()).startsWith("Blame line 5, `x < 0 ? -x : x`: its condition is false");
    assertThat(explain("math.absf -v", "f16", body).out()).containsPattern("(?m)^- +3 +%n ");
  }

  @Test
  void integersAreBlamedForWrappingPoisonAndUndefinedBehaviour() throws IOException {
    String[] body = {
      "%z = arith.constant 0 : i8",
      "%d = arith.subi %x, %y : i8",
      "%c = arith.cmpi slt, %d, %z : i8",
      "%r = arith.select %c, %y, %x : i8"
    };

    assertThat(explain("arith.maxsi --at 100,-100", "i8", body).lastLine())
        .startsWith("Blame line 3, `x - y`: it wraps around to -56");
    body[1] = "%d = arith.subi %x, %y overflow<nsw> : i8";
    assertThat(explain("arith.maxsi --at 100,-100", "i8", body).lastLine())
        .startsWith("Blame line 3, `x - y`: it gives poison for 100 and -100");
    body[1] = "%d = arith.divsi %x, %y : i8";
    assertThat(explain("arith.maxsi --at 1,0", "i8", body).lastLine())
        .startsWith("Blame line 3, `x/y`: its behaviour is undefined for 1 and 0");
  }

  @Test
  void anOpenSignOfZeroIsBlamed() throws IOException {
    assertThat(
            explain("arith.maximumf --at 0,-0", "f32", "%r = arith.maxnumf %x, %y : f32")
                .lastLine())
        .startsWith("Blame line 2, `maxnumf(x, y)`: it may give either zero");
  }

  @Test
  void theMachineModelIsFollowed() throws IOException {
    assertThat(Scalars.ulpgate(ERF + "1.666e-37 --flush").lastLine())
        .contains("`x*alpha`: it underflows to -0");
    assertThat(Scalars.ulpgate(ACOS + "0x3f7ff801 --fma").out())
        .contains("[fma]", "PASS")
        .containsPattern("x\\*x .* fused")
        .doesNotContain("magnifies");

    Command missed =
        explain(
            "math.rsqrt --at 4 --primitive-ulp sqrt=3",
            "f32",
            "%c = arith.constant 1.0 : f32",
            "%s = math.sqrt %x : f32",
            "%r = arith.divf %c, %s : f32");
    assertThat(missed.lastLine()).startsWith("Blame line 3, `sqrt(x)`");
    assertThat(figure(missed.lastLine(), "whole error is #\\)"))
        .isEqualTo(figure(missed.out(), "max error +# ulp"))
        .isEqualTo(3);
  }

  @Test
  void aPatternIsBlamedByItsOwnLinesAndNames() throws IOException {
    Path patterns =
        Files.writeString(
            folder.resolve("expm1.td"),
            """
    def : Pat<(StableHLO_Expm1Op $x),
      (StableHLO_SubtractOp
        (StableHLO_ExpOp:$grown $x),
        (StableHLO_ConstantLike<"1"> $x))>;
    """);

    assertThat(Scalars.ulpgate("explain --type f16", patterns).lastLine())
        .startsWith("Blame line 2, `grown - 1`: it cancels")
        .contains("`exp(x)` on line 3");
  }

  @Test
  void aFailingCheckSaysHowToExplainIt() {
    String report =
        Scalars.ulpgate("check chlo.acos --type f16 --lowering classic --max-ulp 2").out();
    String next =
        report.substring(report.indexOf("next: ulpgate ") + "next: ulpgate ".length()).strip();

    Command run = Scalars.ulpgate(next);

    assertThat(run.lastLine()).contains("`1 - x*x`");
    assertThat(figure(run.out(), "max error +# ulp")).isEqualTo(figure(report, "max error +# ulp"));
  }

  @Test
  void atTakesDecimalsAndRefusesAnythingElse() {
    assertThat(Scalars.ulpgate("check chlo.acos --type f32 --at 0.5").out())
        .contains("(0x3f000000)");
    assertThat(Scalars.ulpgate(ACOS + "1").lastLine()).startsWith("No line is to blame");
    for (String bad : List.of("half", "1,2", "0x1ffffffff", "[]", "1e")) {
      Command run = Scalars.ulpgate(ACOS + bad);
      assertThat(run.status()).as(bad).isEqualTo(2);
      assertThat(run.err()).startsWith("ulpgate: --at takes");
    }
  }
}
