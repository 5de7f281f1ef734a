package org.ulpgate.conformance.tool.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.conformance.Command.at;
import static org.ulpgate.conformance.Command.check;
import static org.ulpgate.conformance.Command.maxUlp;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a verdict means, on pairs with known faults. */
class MeaningTest {
  private Programs programs;

  @BeforeEach
  void begin(@TempDir Path folder) {
    programs = new Programs(folder);
  }

  @Test
  void nothingLoweredIsUndecided() {
    Path same = programs.unary("same", "tensor<8xf16>", "%r = chlo.erf %x : T -> T");
    assertThat(at(check(same, same), "verdict")).isEqualTo("undecided");
    assertThat(at(check("chlo.erf", same), "verdict")).isEqualTo("undecided");
  }

  @Test
  void aSourceThatIsNeverDefinedIsUndecided() {
    Path source =
        programs.unary("source", "i8", "%z = arith.constant 0 : T", "%r = arith.divui %x, %z : T");
    Path lowered = programs.unary("lowered", "i8", "%r = arith.addi %x, %x : T");
    assertThat(at(check(source, lowered), "message")).isEqualTo("every input was left out");
  }

  @Test
  void anExactSourceDemandsItsOwnBitsUnlessABudgetIsGiven() {
    Path source =
        programs.unary(
            "source", "f16", "%c = arith.constant 3.0 : T", "%r = arith.divf %x, %c : T");
    Path lowered =
        programs.unary(
            "lowered", "f16", "%c = arith.constant 0.33333 : T", "%r = arith.mulf %x, %c : T");
    assertThat(at(check(source, lowered), "defects.mismatch.count")).isNotEmpty();
    assertThat(at(check(source, lowered, "--max-ulp", 2), "verdict")).isEqualTo("pass");
  }

  @Test
  void aBudgetIsHeldExactly() {
    // For tiny x, asinh is a hair under x, so one step above x is a hair over 1 ulp.
    Path lowered =
        programs.unary(
            "lowered",
            "f32",
            "%b = arith.bitcast %x : T to i32",
            "%one = arith.constant 1 : i32",
            "%n = arith.addi %b, %one : i32",
            "%r = arith.bitcast %n : i32 to T");
    String range = "1.1e-30:1.2e-30";
    assertThat(at(check("math.asinh", lowered, "--range", range, "--max-ulp", 1), "verdict"))
        .isEqualTo("fail");
    assertThat(
            at(
                check("math.sinh", lowered, "--range", "1.1e-30:1.1001e-30", "--max-ulp", 1),
                "verdict"))
        .isEqualTo("pass");
  }

  @Test
  void aConstantThatCrossesTheBudgetLeavesNothingUndecided() {
    Path zero = programs.unary("zero", "f32", "%r = arith.constant 0.0 : T");
    JsonObject result = check("math.exp", zero, "--range", "-110:-90");
    assertThat(at(result, "verdict") + at(result, "undecided")).isEqualTo("fail");
  }

  @Test
  void aLoweringMayShareTheErrorsOfASourceOfSeveralOps() {
    String one = "%one = arith.constant 1.0 : T";
    Path source =
        programs.unary(
            "source", "f16", one, "%e = math.exp %x : T", "%r = arith.subf %e, %one : T");
    Path same =
        programs.unary(
            "same",
            "f16",
            "%m = arith.constant -1.0 : T",
            "%e = math.exp %x : T",
            "%r = arith.addf %m, %e : T");
    JsonObject shared = check(source, same);
    assertThat(at(shared, "verdict")).isEqualTo("pass");
    assertThat(maxUlp(shared))
        .isGreaterThan(1000)
        .isEqualTo(Double.parseDouble(at(shared, "worst.source_ulp")));

    assertThat(
            at(
                check(
                    source,
                    programs.unary("better", "f16", "%r = math.expm1 %x : T"),
                    "--allow",
                    "zero_sign"),
                "verdict"))
        .isEqualTo("pass");
    assertThat(
            at(
                check(source, programs.unary("worse", "f16", "%r = math.sinh %x : T")),
                "over_budget.input"))
        .isNotEmpty();
  }

  @Test
  void newPoisonFailsThoughTheBitsAgree() {
    Path plain = programs.binary("plain", "i8", "%r = arith.addi %x, %y : T");
    Path flagged = programs.binary("flagged", "i8", "%r = arith.addi %x, %y overflow<nsw> : T");
    // A quarter of all sums overflow.
    assertThat(at(check(plain, flagged), "defects.poison.count")).isEqualTo("16384");
    JsonObject refined = check(flagged, plain);
    assertThat(at(refined, "verdict") + " " + at(refined, "left_out")).isEqualTo("pass 16384");
  }

  @Test
  void eitherZeroIsRightOnlyWhereTheSourceLeavesItOpen() {
    Path open = programs.binary("open", "f8E5M2", "%r = arith.maxnumf %x, %y : T");
    Path swapped =
        programs.binary(
            "swapped",
            "f8E5M2",
            "%g = arith.cmpf ogt, %x, %y : T",
            "%r = arith.select %g, %x, %y : T");
    assertThat(at(check(open, swapped, "--range", "-1:1"), "verdict")).isEqualTo("pass");
    assertThat(at(check("arith.maximumf", open, "--range", "-1:1"), "defects.zero_sign.count"))
        .isEqualTo("2");
  }

  @Test
  void aWideIntegerPairIsProvedOrRefuted() {
    Path source = programs.binary("source", "i64", "%r = arith.xori %x, %y : T");
    Path right =
        programs.binary(
            "right",
            "i64",
            "%o = arith.ori %x, %y : T",
            "%a = arith.andi %x, %y : T",
            "%r = arith.subi %o, %a : T");
    assertThat(at(check(source, right), "coverage")).isEqualTo("proved");
    Path wrong =
        programs.binary(
            "wrong",
            "i64",
            "%v = arith.xori %x, %y : T",
            "%k = arith.constant 7046029254386353131 : T",
            "%m = arith.muli %x, %k : T",
            "%h = arith.cmpi eq, %m, %y : T",
            "%b = arith.cmpi ugt, %x, %k : T",
            "%c = arith.andi %h, %b : i1",
            "%r = arith.select %c, %k, %v : T");
    assertThat(at(check(source, wrong), "verdict")).isEqualTo("fail");
  }

  @Test
  void theSearchFindsOneWrongDoubleBehindArithmetic() {
    Path lowered =
        programs.unary(
            "lowered",
            "f64",
            "%c = arith.constant 3.7 : T",
            "%k = arith.constant 123456.789 : T",
            "%m = arith.mulf %x, %c : T",
            "%hit = arith.cmpf oeq, %m, %k : T",
            "%t = math.atan %x : T",
            "%r = arith.select %hit, %c, %t : T");
    assertThat(at(check("math.atan", lowered, "--quick"), "defects.range.count")).isNotEmpty();
  }

  @Test
  void complexDefectsAreToldByPartAndAnnexGInfinitiesAreFree() {
    JsonObject overflow =
        check(
            "stablehlo.divide",
            "--lowering",
            "classic",
            "--type",
            "c64",
            "--at",
            "0x60ad78ec,0x0,0x60ad78ec,0x0");
    assertThat(at(overflow, "defects.nan.real.count") + at(overflow, "defects.nan.imag.count"))
        .isEqualTo("1");
    // (inf + 0i)(1 + 0i) is inf + NaN i by the textbook, which Annex G counts as an infinity.
    assertThat(
            at(
                check(
                    "stablehlo.multiply",
                    "--lowering",
                    "classic",
                    "--type",
                    "c64",
                    "--at",
                    "0x7f800000,0x0,0x3f800000,0x0"),
                "verdict"))
        .isEqualTo("pass");
    // (inf + inf i)(1 + 0i) is NaN + NaN i, which it does not. Only the default budget excuses that
    // as the
    // source's own run.
    assertThat(
            at(
                check(
                    "stablehlo.multiply",
                    "--lowering",
                    "classic",
                    "--type",
                    "c64",
                    "--max-ulp",
                    4,
                    "--at",
                    "0x7f800000,0x7f800000,0x3f800000,0x0"),
                "verdict"))
        .isEqualTo("fail");
  }

  @Test
  void aPairThatMovesDataIsCheckedOnTensors() {
    String type = "tensor<?x?xf32>";
    Path source = programs.unary("source", type, "%r = stablehlo.reverse %x, dims = [0, 1] : T");
    Path right =
        programs.unary(
            "right",
            type,
            "%a = stablehlo.reverse %x, dims = [1] : T",
            "%r = stablehlo.reverse %a, dims = [0] : T");
    Path wrong = programs.unary("wrong", type, "%r = stablehlo.reverse %x, dims = [1] : T");
    JsonObject passed = check(source, right, "--quick");
    assertThat(at(passed, "verdict") + " " + at(passed, "coverage")).isEqualTo("pass search");
    assertThat(at(check(source, wrong, "--quick"), "verdict")).isEqualTo("fail");
  }

  @Test
  void aFlushedTrueResultIsAcceptedButAFlushedStepIsNot() {
    Path halved =
        programs.unary(
            "halved",
            "f16",
            "%c = arith.constant 2.0 : T",
            "%s = math.sin %x : T",
            "%h = arith.divf %s, %c : T",
            "%r = arith.mulf %h, %c : T");
    assertThat(at(check("math.sin", halved), "verdict")).isEqualTo("pass");
    assertThat(maxUlp(check("math.sin", halved, "--flush"))).isGreaterThan(1024);
    Path wide =
        programs.unary(
            "wide",
            "f16",
            "%w = arith.extf %x : T to f32",
            "%e = math.exp %w : f32",
            "%r = arith.truncf %e : f32 to T");
    JsonObject flushed = check("math.exp", wide, "--flush");
    assertThat(at(flushed, "verdict") + " " + at(flushed, "machine")).isEqualTo("pass flush");
  }

  @Test
  void fusingCuresTheCancellationInAcos() {
    // 1 - x*x is then rounded once, so acos keeps its bits; unfused it is 512 ulp off here.
    assertThat(
            maxUlp(
                check(
                    "chlo.acos",
                    "--type",
                    "f32",
                    "--lowering",
                    "classic",
                    "--at",
                    "0x3f7ff801",
                    "--fma")))
        .isLessThan(1.5);
  }

  @Test
  void aPrimitiveThatMayMissAddsItsSteps() {
    Path direct = programs.unary("direct", "tensor<f16>", "%r = stablehlo.exponential %x : T");
    assertThat(maxUlp(check("math.exp", direct, "--range", "0.1:0.6", "--primitive-ulp", "exp=2")))
        .isBetween(2.49, 2.5);
  }
}
