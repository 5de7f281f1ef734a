package org.ulpgate.conformance.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.conformance.Command.at;
import static org.ulpgate.conformance.Command.check;
import static org.ulpgate.conformance.Command.ulpgate;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.Command;

/** Formulas as sources, and programs against their own exact reading. */
class ExactSourceTest {
  private static final String CANCELS =
      """
      %one = arith.constant 1.0 : f16
      %e = math.exp %x : f16
      %y = arith.subf %e, %one : f16
      """;

  @TempDir Path folder;

  private Path program(String body) throws IOException {
    return Files.writeString(
        folder.resolve("program.mlir"),
        "func.func @main(%x: f16) -> f16 {\n" + body + "\nreturn %y : f16\n}");
  }

  /** The values are mpmath's, and the signs of zeros those of IEEE 754's sinPi and cosPi. */
  @ParameterizedTest
  @CsvSource({
    "sin(pi*x), 500.25, 0x39a8",
    "sin(pi*x), 1.5, 0xbc00",
    "sin(x*pi), 3, 0x0000",
    "sin(pi*x), -60000, 0x8000",
    "cos(pi*x), -1.5, 0x0000",
    "cos(2*pi*x), 0.1015625, 0x3a6d",
    "tan(pi*x/4), -7.5, 0x36a1",
    "0.1*x, 3, 0x34cd",
    "x*1e-30*1e30, 3, 0x4200",
    "'hypot(x, 1e5) - 1e5', 1000, 0x4500",
    "logistic(-x)+lgamma(x)^2, 3, 0x3839",
    "pi/x, 7, 0x372e"
  })
  void nothingInAFormulaIsRounded(String formula, String x, String due) throws IOException {
    JsonObject result = check(formula, program("%y = arith.constant 0.25 : f16"), "--at=" + x);
    assertThat(at(result, "worst.correctly_rounded")).isEqualTo(due);
  }

  @Test
  void aFormulaExcusesNothing() throws IOException {
    Command command = ulpgate("check", "exp(x) - 1", program(CANCELS), "--at=0.0001");
    assertThat(command.status()).isEqualTo(1);
    assertThat(
            ulpgate("check", "exp(x) - 1", program("%y = math.expm1 %x : f16"), "--at=0.0001")
                .status())
        .isZero();
  }

  @Test
  void aProgramAloneExcusesNothing() throws IOException {
    Command command = ulpgate("check", program(CANCELS));
    assertThat(command.status()).isEqualTo(1);
    assertThat(command.replayed().status()).isEqualTo(1);
    assertThat(ulpgate("check", program(CANCELS), "--range=1:2").status()).isZero();
  }

  @Test
  void exactOpsAloneAreHeldToTheRealNumbers() throws IOException {
    String body =
        "%a = arith.constant 1024.0 : f16\n%s = arith.addf %x, %a : f16\n%y = arith.subf %s, %a : f16";
    assertThat(ulpgate("check", program(body), "--at=0.3").status()).isEqualTo(1);
  }

  @Test
  void scoreTakesAnySource() throws IOException {
    assertThat(
            ulpgate("vectors", "math.expm1", "--type=f16", "--count=64", "--out", folder).status())
        .isZero();
    Path inputs = folder.resolve("inputs.npy");
    Path outputs = folder.resolve("expected.npy");
    assertThat(ulpgate("score", program(CANCELS), inputs, outputs, "--range=0.001:5").status())
        .isZero();
    assertThat(
            ulpgate("score", "exp(x)-1", inputs, outputs, "--range=0.001:5", "--max-ulp=0.5")
                .status())
        .isZero();
    assertThat(ulpgate("score", "exp(x)", inputs, outputs).status()).isEqualTo(1);
  }

  @Test
  void aMalformedFormulaIsRefusedAtItsColumn() throws IOException {
    Command command = ulpgate("check", "sin(x))", program(CANCELS));
    assertThat(command.status()).isEqualTo(2);
    assertThat(command.err()).contains("column 7");
  }
}
