package org.ulpgate.interpreter.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.numerics.format.FloatFormat;

class ParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          %0 = stablehlo.abs %y : tensor<2xf32> | 2:20: %y is not defined
          %x = stablehlo.abs %x : tensor<2xf32> | 2:1: %x is defined twice
          %0 = stablehlo.abs %x : tensor<3xf32> | 2:1: stablehlo.abs uses %x as tensor<3xf32>, but it is tensor<2xf32>
          %0 = stablehlo.not %x : tensor<2xf32> | 2:1: stablehlo.not takes boolean or integer elements, not f32
          %0 = stablehlo.add %x : tensor<2xf32> | 2:1: stablehlo.add takes 2 operands, not 1
          %0 = chlo.erf %x : tensor<2xf32> -> tensor<2xf64> | 2:1: chlo.erf has the results (tensor<2xf64>) where (tensor<2xf32>) is expected
          %0 = stablehlo.abs %x : tensor<2xf33> | 2:34: 'f33' is not a type
          %0 = stablehlo.constant dense<[1, 2]> : tensor<3xi8> | 2:31: this list needs 3 items for shape [3]
          %0 = stablehlo.constant dense<256> : tensor<i8> | 2:31: 256 is not a value of type i8
          %0 = stablehlo.constant dense<"0x0102"> : tensor<3xi8> | 2:31: 2 bytes do not fill tensor<3xi8>
          %0 = stablehlo.reshape %x : (tensor<2xf32>) -> tensor<3xf32> | 2:1: stablehlo.reshape cannot turn [2] into [3]
          %0 = stablehlo.slice %x [1:3] : (tensor<2xf32>) -> tensor<2xf32> | 2:1: stablehlo.slice cannot take 1:3:1 of 2
          other.op ((( %x | 2:1: a bracket of this op is never closed
          call @g() : () -> () | 2:1: there is no function @g
          return | 2:1: func.return must be last in its region
          """)
  void badInputIsLocated(String op, String message) {
    String text = "func.func @f(%x: tensor<2xf32>) {\n" + op + "\nfunc.return\n}";
    assertThatThrownBy(() -> Modules.parse("t.mlir", text))
        .isInstanceOf(BadInputException.class)
        .hasMessage("t.mlir:" + message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[", "{a = ", "tuple<", "("})
  void absurdNestingIsRefused(String opener) {
    assertThatThrownBy(() -> Modules.parse("t.mlir", "#a = " + opener.repeat(100_000)))
        .hasMessageContaining("nesting is past the limit");
  }

  @Test
  void anElidedConstantHasItsTypeAlsoByAnAlias() {
    String text =
        "!t = tensor<2xf32> func.func @f() -> !t { %c = stablehlo.constant dense_resource<gone>:!t return %c : !t }";
    assertThat(Modules.parse("t.mlir", text).entry().body().results().get(0).type())
        .hasToString("tensor<2xf32>");
  }

  @Test
  void aConstantOfAnUnsupportedTypeKeepsItsResultTypeInPrint() {
    String text =
        "func.func @f() -> i8 { %c = \"arith.constant\"() {value = 1 : i128} : () -> i8 return %c : i8 }";
    assertThat(Modules.print(Modules.parse("t.mlir", text)))
        .contains("{value = 1 : i128} : () -> i8");
  }

  @Test
  void aliasesCannotExpandWithoutBound() {
    StringBuilder text = new StringBuilder("#a0 = 1\n");
    for (int i = 1; i < 60; i++) {
      text.append("#a%d = [#a%d, #a%d]\n".formatted(i, i - 1, i - 1));
    }
    assertThatThrownBy(() -> Modules.parse("t.mlir", text.toString()))
        .hasMessageContaining("aliases expand past");
  }

  @Test
  void bytecodeIsToldHowToBecomeText(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("a.mlirbc"), new byte[] {'M', 'L', (byte) 0xEF, 'R', 0});
    assertThatThrownBy(() -> Modules.read(file.toString())).hasMessageContaining("mlir-opt");
  }

  @Test
  void sectionsKeepTheirLineNumbers() {
    List<Source> sections = Source.of("t.mlir", "\n// -----\r\n\n  oops\n").sections();
    assertThat(sections).hasSize(2);
    assertThatThrownBy(() -> Modules.parse(sections.get(1), Limits.DEFAULT))
        .hasMessageStartingWith("t.mlir:4:3: ");
  }

  @Test
  void anOpOfUnknownSyntaxIsPrintedAsItWasWritten() {
    String text =
        """
        module {
          sdy.mesh @mesh = <["a"=2]>
          func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
            %a:2 = other.pair %x { ^bb0(%inner: f32): other.yield %inner }
              : tensor<2xf32>
            %b = stablehlo.add %a#0, %a#1 : tensor<2xf32>
            func.return %b : tensor<2xf32>
          }
        }
        """;
    assertThat(Modules.print(Modules.parse("t.mlir", text))).isEqualTo(text);
  }

  @Test
  void theEntryIsMainOrTheOnlyPublicFunction() {
    String two = "func.func @a() { return } func.func @b() { return }";
    assertThat(Modules.parse("t", two.replace("@a", "private @a")).entry().name()).isEqualTo("b");
    assertThat(Modules.parse("t", two.replace("@a", "@main")).entry().name()).isEqualTo("main");
    assertThatThrownBy(() -> Modules.parse("t", two).entry()).hasMessageEndingWith("@a, @b");
  }

  @Property(seed = "2", tries = 2000)
  void everyFloatPrintsToTheSameBits(@ForAll FloatFormat format, @ForAll long seed) {
    Tensor value =
        Tensor.of(ElementType.of(format), Shape.of(2), new SplittableRandom(seed).nextLong(), seed);
    assertThat(Arguments.parse(Source.of("t", value.toString()), value.type(), Limits.DEFAULT))
        .isEqualTo(value);
  }

  @Test
  void aBareLiteralTakesItsTypeFromTheParameter() {
    ShapedType open = ShapedType.tensor(Shape.dynamic(2), ElementType.I32);
    assertThat(Arguments.parse(Source.of("t", "[[1, -2, 3]]"), open, Limits.DEFAULT))
        .isEqualTo(Tensor.of(ElementType.I32, Shape.of(1, 3), 1, -2, 3));
    assertThat(Arguments.parse(Source.of("t", "7"), open.with(Shape.of(2)), Limits.DEFAULT))
        .isEqualTo(Tensor.of(ElementType.I32, Shape.of(2), 7, 7));
    assertThatThrownBy(() -> Arguments.parse(Source.of("t", "[[1], [2, 3]]"), open, Limits.DEFAULT))
        .isInstanceOf(BadInputException.class);
  }
}
