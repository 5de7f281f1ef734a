package org.ulpgate.interpreter.lowering.fold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.Kernel;

class CanonicalizerTest {
  private static final String NARROWED =
      """
      %0 = arith.extsi %x : i8 to i32
      %r = arith.trunci %0 : i32 to i16
      """;

  @Test
  void gathersConstantsAndDropsFlags() {
    String body =
        """
        %a = arith.constant 100 : i8
        %0 = arith.addi %a, %x overflow<nsw> : i8
        %r = arith.addi %0, %a overflow<nsw> : i8
        """;

    assertThat(canonical("i8", "i8", body, false))
        .containsExactly("arith.constant -56 : i8", "arith.addi %, % : i8");
  }

  @Test
  void foldsEachElementUnlessOneTraps() {
    String body =
        """
        %a = arith.constant dense<[-128, 7]> : vector<2xi8>
        %b = arith.constant dense<[2, DIVISOR]> : vector<2xi8>
        %r = arith.ceildivsi %a, %b : vector<2xi8>
        """;

    assertThat(canonical("i8", "vector<2xi8>", body.replace("DIVISOR", "3"), false))
        .containsExactly("arith.constant dense<[-64, 3]> : vector<2xi8>");
    assertThat(canonical("i8", "vector<2xi8>", body.replace("DIVISOR", "0"), false)).hasSize(3);
  }

  @Test
  void knowsTheOlderNames() {
    assertThat(canonical("f32", "f32", "%r = arith.maxf %x, %x : f32\n", false)).isEmpty();
  }

  @Test
  void leavesADynamicShapeWithoutAConstant() {
    String type = "tensor<?xi8>";

    assertThat(canonical(type, type, "%r = arith.subi %x, %x : " + type + "\n", false))
        .containsExactly("arith.subi %, % : " + type);
  }

  @Test
  void rewritesInsideRegionsAndKeepsWhatTheyUse() {
    String body =
        """
        %zero = arith.constant 0 : i8
        %twice = arith.addi %x, %x : i8
        %r = "test.region"() ({
          %0 = arith.ori %twice, %zero : i8
          "test.yield"(%0) : (i8) -> ()
        }) : () -> i8
        """;

    ModuleOp canonical = Canonicalizer.canonicalize(module("i8", "i8", body), false).module();

    assertThat(canonical.entry().body().allOps())
        .extracting(Op::name)
        .containsExactly("arith.addi", "test.region", "test.yield", "func.return");
  }

  @Test
  void keepsTheTypeOfANarrowedExtension() {
    assertThat(canonical("i8", "i16", NARROWED, false))
        .containsExactly("arith.extsi % : i8 to i16");
  }

  @Test
  void namesTheClassicRuleThatBreaksAType() {
    assertThatThrownBy(() -> canonical("i8", "i16", NARROWED, true))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("test:3:", "'trunci(ext x)'", "gives i8 where i16 is expected");
  }

  @Test
  void classicCeilingIsWrongJustForTheLeastDividendAndDivisorsFromTwo() {
    assertWrongOnlyAtLeastDividend("ceildivsi", (a, b) -> -Math.floorDiv(-a, b), 2, 127);
  }

  @Test
  void classicFloorIsWrongJustForTheLeastDividendAndDivisorsUpToMinusTwo() {
    assertWrongOnlyAtLeastDividend("floordivsi", Math::floorDiv, -127, -2);
  }

  private static void assertWrongOnlyAtLeastDividend(
      String op, IntBinaryOperator due, int first, int last) {
    String body = "%c = arith.constant 3 : i8\n%r = arith." + op + " %c, %c : i8\n";
    List<Op> ops = module("i8", "i8", body).entry().body().ops();
    Map<Value, Op> definitions = Map.of(ops.get(0).results().get(0), ops.get(0));
    Kernel fold =
        Rules.all(true).stream()
            .flatMap(rule -> rule.apply(ops.get(1), definitions).stream())
            .findFirst()
            .orElseThrow()
            .kernel();
    for (int a = -128; a < 128; a++) {
      for (int b = -128; b < 128; b++) {
        long[] folded = fold.evaluate(a & 0xff, b & 0xff);
        boolean defined = b != 0 && (a != -128 || b != -1);
        boolean wrong = defined && folded[0] != 0 && (byte) folded[1] != due.applyAsInt(a, b);
        assertThat(wrong).as("%d, %d", a, b).isEqualTo(a == -128 && b >= first && b <= last);
      }
    }
  }

  private static ModuleOp module(String from, String to, String body) {
    return Modules.parse(
        "test",
        "func.func @main(%%x: %s) -> %s {\n%sreturn %%r : %s\n}".formatted(from, to, body, to));
  }

  /** The ops that are left, without the names of values. */
  private static List<String> canonical(String from, String to, String body, boolean classic) {
    return Modules.print(Canonicalizer.canonicalize(module(from, to, body), classic).module())
        .lines()
        .filter(line -> line.contains(" = "))
        .map(line -> line.substring(line.indexOf(" = ") + 3).replaceAll("%\\w+", "%"))
        .toList();
  }
}
