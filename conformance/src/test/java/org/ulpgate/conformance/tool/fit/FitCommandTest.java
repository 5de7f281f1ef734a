package org.ulpgate.conformance.tool.fit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;

class FitCommandTest {
  private static Command fit(String words) {
    return Command.of(("fit " + words).split(" ", -1));
  }

  /** {@code check} shares no evaluation with {@code fit}, and tries more inputs. */
  @ParameterizedTest
  @CsvSource({
    "chlo.erf, erf(x), -1:1, --form odd --degree 5 --type f16",
    "stablehlo.cosine, cos(x), 0:1, --form even --degree 4 --type bf16",
    "stablehlo.log, log(x), 2:2.25, --center 2.125 --degree 4 --split 1",
    "stablehlo.exponential, exp(x), 1:2, --center 1.5 --degree 3/3 --monic --type f64"
  })
  void checkAcceptsTheLoweringAndFindsTheMeasuredError(
      String op, String function, String range, String options, @TempDir Path folder)
      throws IOException {
    String lowering = fit(function + " --range " + range + " " + options).out();
    double measured =
        Double.parseDouble(lowering.replaceFirst("(?s).*measured in \\w+: (\\S+) ulp.*", "$1"));
    Path file = Files.writeString(folder.resolve("fit.mlir"), lowering);
    JsonObject result =
        Command.check(
            op, file, "--range", range, "--samples", 70_000, "--max-ulp", 1.25 * measured);
    assertThat(Command.at(result, "verdict")).isEqualTo("pass");
    assertThat(Command.maxUlp(result)).isGreaterThan(0.9 * measured);
  }

  /** The source is one op on a constant, or else the op that the function is. */
  @ParameterizedTest
  @CsvSource({
    "10^x, exp, f32, 1, '%y = math.powf %c, %x', 10.0",
    "0.75^x, exp, f64 --fma, 1, '%y = math.powf %c, %x', 0.75",
    "3^x, exp, f16, 0.75, '%y = math.powf %c, %x', 3.0",
    "log(x)/log(10), log, f32, 300, '%y = math.log10 %x', 0.0",
    "log2(x), log, bf16, 0.6, '%y = math.log2 %x', 0.0"
  })
  void aWholeLoweringMeetsItsBudgetOnEveryKindOfInput(
      String function,
      String kind,
      String options,
      double budget,
      String op,
      String constant,
      @TempDir Path folder)
      throws IOException {
    String text =
        "func.func @main(%x: T) -> T { %c = arith.constant dense<C> : T\nOP : T\nreturn %y : T }"
            .replace("T", "tensor<" + options.split(" ", -1)[0] + ">")
            .replace("C", constant)
            .replace("OP", op);
    String lowering =
        fit("%s --reduce %s --type %s --max-ulp %s".formatted(function, kind, options, budget))
            .out();
    assertThat(lowering.contains("math.fma")).isEqualTo(options.contains("--fma"));
    JsonObject result =
        Command.check(
            Files.writeString(folder.resolve("source.mlir"), text),
            Files.writeString(folder.resolve("fit.mlir"), lowering),
            "--samples=5000",
            "--max-ulp=" + budget);
    assertThat(Command.at(result, "verdict")).isEqualTo("pass");
    assertThat(Command.maxUlp(result)).as("no longer than it need be").isGreaterThan(budget / 10);
  }

  @ParameterizedTest
  @CsvSource({"exp, exp, stablehlo.exponential", "log, log, stablehlo.log"})
  void aBudgetOfOneGivesThePortableLowering(String function, String kind, String op) {
    ModuleOp own = new Ulpgate().lower(Modules.ofOneOp(op, ElementType.F32), "portable");
    ModuleOp fitted = Modules.parse("fit", fit(function + "(x) --reduce " + kind).out());
    assertThat(Modules.print(fitted).replace("%x", "%arg0")).isEqualTo(Modules.print(own));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "exp(x) --range 0:1 --degree 5 --absolute --max-error 1e-6|the best has 1.1296e-6",
        "sin(x) --range 0:1 --degree 4|sin(x) is zero at x = 0",
        "log(x) --range 0.5:2 --degree 4|log(x) changes sign between",
        "(x-0.3)^2*exp(x) --range 0:1 --degree 4|near x = 0.3",
        "log(x) --range 0:1 --degree 4 --absolute|log(x) is unbounded at x = 0",
        "log(x) --range -1:1 --degree 4 --absolute|log(x) has no finite value at x = -1",
        "tan(x) --range 0:2 --degree 2/2 --absolute|near x = 1.5708",
        "1/(x-0.3)^2 --range 0:1 --degree 4 --absolute|near x = 0.3",
        "log(abs(x-0.3)) --range 0:1 --degree 4 --absolute|near x = 0.3",
        "cos(x) --range -1:1 --degree 1/1|the denominator has a root",
        "exp(x) --range -1:1 --degree 5 --form odd|exp(x) is not odd about x = 0",
        "exp(x) --range 0:1 --degree 5 --form odd --absolute|does not fall to zero",
        "sin(x) --range 0:1 --degree 4 --form odd|numerator of odd degree",
        "exp(x) --range 0:1 --degree 2 --weight 0|the weight is zero",
        "exp(x) --range 0:1 --degree 2 --weight 1/x|the weight 1/x has no finite value",
        "exp(x+20) --range 0:1 --degree 2 --type f16|too large for f16",
        "exp(x) --range 0:1 --degree 2 --center 0.1|the center is not a number of f32",
        "exp(x) --range 0:1 --degree 2 --split 3|from 0 to 2 coefficients",
        "exp(x) --range 0:1 --degree 40|at most 40 coefficients",
        "exp(x) --range 1:0 --degree 2|must be below",
        "exp(x) --range 0:x --degree 2|cannot depend on x",
        "exp(x) --degree 2|give --range, or --reduce",
        "exp(x)+1e-5*x^2 --reduce exp|is not b^x for a constant b: the lowering is over the budget",
        "log(x) --reduce exp|is not b^x",
        "1+0*x --reduce exp|from 1e-5 to 1e5",
        "log1p(x) --reduce log|is not log(x)/log(b)",
        "2^x --reduce exp --max-ulp 0.9|the least budget is 1 ulp",
        "2^x --reduce exp --degree 3|--degree does not go with --reduce",
        "2^x --reduce sin|--reduce takes one of",
        "2^x --range 0:1 --degree 3 --fma|--fma needs --reduce",
        "exp(x) --range 0:1|give --degree",
        "exp(x) --range 0:1 --degree 2 --type i8|--type takes one of"
      })
  void refusesWithTheReason(String words, String reason) {
    Command command = fit(words);
    assertThat(command.err()).contains(reason).hasLineCount(1);
    assertThat(command.out()).isEmpty();
    assertThat(command.status()).isEqualTo(2);
  }
}
