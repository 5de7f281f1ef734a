package org.ulpgate.interpreter.lowering;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;
import org.ulpgate.interpreter.lowering.pass.Passes;

class ComplexToRealTest {
  private static final LoweringSet CLASSIC = LoweringSets.named("classic").orElseThrow();

  private static long[] run(ModuleOp source, long... input) throws Exception {
    LoweringSet.Lowered lowered = CLASSIC.apply(source);
    assertThat(lowered.rewritten()).isPositive();
    assertThat(lowered.declined()).isEmpty();
    return ScalarFunction.of(lowered.module(), lowered.module().entry()).kernel().evaluate(input);
  }

  /** What a C program of the same formulas gave at its worst inputs. */
  @ParameterizedTest
  @CsvSource({
    "add, add, c1255bd2 c0a28d61 403aa3d3 3f8e7c7d, 0, 0xc0ed65ba",
    "subtract, sub, 3fafa878 bf0c0f5e 3ea22ca1 401710b3, 1, 0xc03a148a",
    "multiply, mul, 41288541 c03c9c89 c04c629c 41369d31, 0, 0xb6800000",
    "divide, div, 402fe000 41045215 40451981 bf82fcfe, 0, 0xb3c27603",
    "abs, abs, 0d486a4c 8d1f474f, 0, 0",
    "exponential, exp, c1960585 3f093edc, 1, 0x317bd92a"
  })
  void flawsAreKept(String name, String coreName, String input, int part, long got)
      throws Exception {
    long[] bits =
        Stream.of(input.split(" ", -1)).mapToLong(word -> Long.parseLong(word, 16)).toArray();
    for (String op : List.of("stablehlo." + name, "complex." + coreName)) {
      assertThat(run(Modules.ofOneOp(op, ElementType.F32.complex()), bits)[part]).isEqualTo(got);
    }
  }

  /** A function of reals, with %z = %a + %b i on line 2 and %w = %b + %a i. */
  private static ModuleOp program(String body, String result) {
    String text =
        """
        func.func @f(%a: R, %b: R) -> OUT {
          %z = stablehlo.complex %a, %b : C
          %w = stablehlo.complex %b, %a : C
          BODY
          return %r : OUT
        }
        """;
    return Modules.parse(
        "t",
        text.replace("BODY", body)
            .replace("OUT", result)
            .replace("R", "tensor<2xf32>")
            .replace("C", "tensor<2xcomplex<f32>>"));
  }

  @ParameterizedTest
  @CsvSource({"EQ, 1, 0", "NE, 0, 1"})
  void equalityIsOfBothParts(String direction, long same, long different) throws Exception {
    ModuleOp module =
        program(
            "%r = stablehlo.compare " + direction + ", %z, %w : (C, C) -> tensor<2xi1>",
            "tensor<2xi1>");
    assertThat(run(module, 5, 5)).containsExactly(same);
    assertThat(run(module, 5, 6)).containsExactly(different);
    assertThat(Modules.print(CLASSIC.apply(module).module())).doesNotContain("complex");
  }

  @Test
  void nothingComplexIsLeftBetweenReals() {
    ModuleOp module =
        program(
            "%q = chlo.broadcast_divide %z, %w : (C, C) -> C %r = stablehlo.imag %q : (C) -> R",
            "R");
    LoweringSet.Lowered lowered = Passes.parse("complex-to-real", false).apply(module);
    assertThat(lowered.declined()).isEmpty();
    assertThat(Modules.print(lowered.module()))
        .contains("chlo.broadcast_divide")
        .doesNotContain("complex", "imag", "real");
  }

  @Test
  void theOpThatKeepsAValueAliveIsNamed() {
    ModuleOp inner = program("%s = stablehlo.sqrt %z : C %r = stablehlo.abs %s : (C) -> R", "R");
    assertThat(Passes.of(CLASSIC).apply(inner).declined())
        .containsExactly("t:4:3: stablehlo.sqrt keeps the complex value of line 2 alive");
    ModuleOp returned = program("%r = stablehlo.add %z, %w : C", "C");
    assertThat(Passes.of(CLASSIC).apply(returned).declined()).isEmpty();
    assertThat(Passes.parse("complex-to-real", false).apply(returned).declined())
        .containsExactly("t:5:3: func.return keeps the complex value of line 4 alive");
  }
}
