package org.ulpgate.conformance.tool.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.api.Lower;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.lowering.LoweringSet;

/** What holds of the accurate set as a whole. */
class AccurateSetTest {
  private static ModuleOp lowered(String op, String type) {
    return new Ulpgate().lower(Modules.ofOneOp(op, Lookup.type(type)), "accurate");
  }

  /** The counts are those of chlo-legalize-to-stablehlo in StableHLO 1.17, for f32 and f64. */
  @ParameterizedTest
  @CsvSource({
    "erf, 25, 94",
    "erfc, 63, 94",
    "erf_inv, 39, 102",
    "sinh, 14, 14",
    "cosh, 6, 6",
    "acosh, 13, 13",
    "acos, 5, 5",
    "asin, 7, 7",
    "asinh, 16, 16",
    "atanh, 8, 8",
    "bessel_i1e, 88, 178",
    "lgamma, 57, 57",
    "digamma, 76, 76",
    "zeta, 133, 133",
    "polygamma, 280, 280",
    "next_after, 24, 24"
  })
  void aRealLoweringTakesAtMostTwiceUpstreamsOpsOrForty(String name, int inF32, int inF64) {
    assertThat(SetComparison.opCount(lowered("chlo." + name, "f32")))
        .isBetween(2, Math.max(40, 2 * inF32));
    assertThat(SetComparison.opCount(lowered("chlo." + name, "f64")))
        .isBetween(2, Math.max(40, 2 * inF64));
  }

  @Test
  void eachLoweringKeepsToItsOwnPrecisionAndToStableHlo() {
    for (Bound bound : Bound.of("accurate")) {
      int width = Lookup.type(bound.type()).part().width();
      for (Op op : lowered(bound.op(), bound.type()).entry().body().ops()) {
        assertThat(op.name()).as("%s", bound).matches("stablehlo\\..*|func.return");
        for (Value result : op.results()) {
          assertThat(((ShapedType) result.type()).element().part().width()).isIn(1, width);
        }
      }
    }
  }

  @Test
  void nothingIsComputedTwiceOrInVain() {
    List<Op> ops = lowered("chlo.asin", "f32").entry().body().ops();
    Set<Value> used = new HashSet<>();
    ops.forEach(op -> used.addAll(op.operands()));
    assertThat(ops).allMatch(op -> used.containsAll(op.results()));
    assertThat(ops.stream().map(op -> List.of(op.name(), op.operands(), op.attributes())))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({"mul, multiply", "div, divide", "exp, exponential", "log1p, log_plus_one"})
  void scalarsGetTheSameFormulaInArithAndMath(String ofComplex, String ofStableHlo) {
    JsonObject scalars = Command.check("complex." + ofComplex, "--type=c64", "--samples=2000");
    String worst = Command.at(scalars, "worst.input");
    JsonObject tensors = Command.check("stablehlo." + ofStableHlo, "--type=c64", "--at=" + worst);
    assertThat(scalars.get("worst")).isNotNull().isEqualTo(tensors.get("worst"));
    assertThat(Command.at(scalars, "verdict")).isEqualTo("pass");
  }

  @Test
  void dynamicShapesAndComplexValuesThatLiveOnAreNoObstacle() {
    Ulpgate ulpgate = new Ulpgate();
    ModuleOp source =
        ulpgate.parse(
            """
            func.func @main(%z: tensor<?xC>, %w: tensor<C>) -> tensor<?xC> {
              %q = "chlo.broadcast_divide"(%z, %w) : (tensor<?xC>, tensor<C>) -> tensor<?xC>
              %n = stablehlo.negate %q : tensor<?xC>
              return %n : tensor<?xC>
            }
            """
                .replace("C", "complex<f32>"));
    LoweringSet.Lowered lowered = Lower.NOTHING.thenLowering("accurate").apply(source);
    assertThat(lowered.declined()).isEmpty();
    assertThat(
            ulpgate.run(lowered.module(), "[(2.0e20, 1.0e20)]", "(1.0e20, 0.0)").results().get(0))
        .hasToString("dense<(-2.0, -1.0)> : tensor<1xcomplex<f32>>");
  }

  @Test
  void theTableHasARowForEachTypeWithItsCoverage() {
    Command table =
        Command.of("accuracy", "--op", "chlo.acosh", "--type", "f32", "--samples", "2000");
    assertThat(table.status()).isZero();
    assertThat(table.out().lines().filter(line -> line.startsWith("| acosh")))
        .singleElement()
        .asString()
        .matches(
            "\\| acosh \\| f32 \\| 1 \\| >= .* \\| - \\| - \\| >= 0\\.9.. \\| \\d+ \\| 2,000 \\|");
  }

  @ParameterizedTest
  @CsvSource({
    "--op, chlo.tan, no row for chlo.tan",
    "--type, f16, no row in f16",
    "--full, no-such-folder, is not a folder",
    "--full, --samples=9, only one of"
  })
  void theTableRefusesWhatItCannotShow(String first, String second, String message) {
    Command refused = Command.of("accuracy", first, second);
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains(message);
    assertThat(refused.out()).isEmpty();
  }

  @Test
  @Tag("shared")
  void theTableFindsUpstreamsLoweringByItsSource() {
    Object pairs = Command.SHARED.resolve("pairs/stablehlo");
    Command table =
        Command.ulpgate("accuracy", pairs, "--op=chlo.cosh", "--type=f64", "--samples=9999");
    assertThat(table.out()).containsPattern("\\| - \\| - \\| >= 49\\d\\.\\d+[a-z, ]* \\| 6 \\|");
  }

  @Test
  @Tag("shared")
  void everySuiteFileThatPassesStillPassesWhenLowered() {
    Object suite = Command.SHARED.resolve("suites/stablehlo");
    List<String> plain = passed(Command.ulpgate("conform", suite, "--json", "-"));
    assertThat(plain).isNotEmpty();
    assertThat(passed(Command.ulpgate("conform", suite, "--lowering", "accurate", "--json", "-")))
        .containsExactlyElementsOf(plain);
  }

  private static List<String> passed(Command conform) {
    List<JsonObject> results = conform.results();
    return results.stream()
        .filter(result -> Command.at(result, "verdict").equals("pass"))
        .map(result -> Command.at(result, "name"))
        .toList();
  }
}
