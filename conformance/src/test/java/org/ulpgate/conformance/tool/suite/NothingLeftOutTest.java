package org.ulpgate.conformance.tool.suite;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;

/** A report on a program names each check that did not run, and each op that cannot. */
class NothingLeftOutTest {
  private static final String ONE = "%x = stablehlo.constant dense<1.0> : tensor<f16> ";
  private static final String CHECK = "check.expect_eq_const %x, dense<1.0> : tensor<f16> ";
  private static final String GOOD = "func.func @good() { " + ONE + CHECK + "return }\n";

  @TempDir Path folder;

  private Command ulpgate(String command, String text) throws IOException {
    return Command.of(command, Files.writeString(folder.resolve("t.mlir"), text).toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          func.func @f(%unused: tensor<f16>) { ONE CHECK return }                   | in @f
          func.func private @f() { ONE CHECK return }                               | in @f
          ONE CHECK                                                                 | outside any function
          func.func private @f() { ONE stablehlo.custom_call @check.eq(%x, %x) : (tensor<f16>, tensor<f16>) -> () return } | check.eq in @f
          func.func @f() { ONE NO "stablehlo.if"(%no) ({ CHECK stablehlo.return }, { stablehlo.return }) : (tensor<i1>) -> () return } | in @f
          func.func @f() { ONE NO stablehlo.while() cond { stablehlo.return %no : tensor<i1> } do { CHECK stablehlo.return } return } | in @f
          """)
  void aCheckThatNeverRunsLeavesTheFileUndecided(String code, String where) throws IOException {
    String idle =
        code.replace("ONE", ONE)
            .replace("CHECK", CHECK)
            .replace("NO", "%no = stablehlo.constant dense<false> : tensor<i1>");
    for (String between : new String[] {"\n", "// -----\n"}) {
      Command conform = ulpgate("conform", GOOD + between + idle);
      assertThat(conform.status()).as(conform::out).isEqualTo(3);
      assertThat(conform.out()).contains("t.mlir:3:", where + " never ran");
    }
  }

  @Test
  void aCheckInACalledFunctionHasRun() throws IOException {
    String caller = "func.func @main() { func.call @good() : () -> () return }\n";
    assertThat(ulpgate("conform", caller + GOOD.replace("@", "private @")).status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "conform"})
  void everyUnsupportedOpIsNamedOnce(String command) throws IOException {
    String text =
        """
        func.func @main() {
          "x.first"() {global = @absent} : () -> ()
          "x.first"() : () -> ()
          stablehlo.custom_call @a() : () -> ()
          stablehlo.custom_call @b() : () -> ()
          func.call @inner() : () -> ()
          func.call @bodiless() : () -> ()
          return
        }
        func.func private @inner() { "x.second"() : () -> () return }
        func.func private @idle() { "x.third"() : () -> () return }
        func.func private @bodiless()
        """;
    Command refused = ulpgate(command, text);
    assertThat(refused.status()).isEqualTo(3);
    assertThat(refused.out() + refused.err())
        .containsOnlyOnce("x.first")
        .contains("t.mlir:2:3: x.first", "@a is", "@b is", "10:30: x.second", "@bodiless has")
        .doesNotContain("x.third");
  }

  @Test
  void hundredsOfUnsupportedOpsMakeAShortReport() throws IOException {
    String functions =
        IntStream.range(0, 900)
            .mapToObj(i -> "func.func @f" + i + "() { \"x.op" + i / 3 + "\"() : () -> () return }")
            .collect(joining("\n"));
    assertThat(ulpgate("conform", functions).out())
        .contains("x.op0 is", "x.op49 and 250 more")
        .hasSizeLessThan(3000);
  }

  @ParameterizedTest
  @CsvSource({"UTF-16LE, true", "UTF-16BE, true", "UTF-16LE, false", "UTF-32LE, true"})
  void wideTextIsRefusedByName(String encoding, boolean marked) throws IOException {
    byte[] bytes = ((marked ? "\uFEFF" : "") + GOOD).getBytes(Charset.forName(encoding));
    Command run = Command.of("run", Files.write(folder.resolve("t.mlir"), bytes).toString());
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("t.mlir:1:1: ", encoding.substring(0, 6), "as UTF-8");
  }

  @Test
  void anExclusionHoldsFromInsideTheFolderThatItNames() {
    String here = Path.of("").toAbsolutePath().getFileName().toString();
    Exclusions exclusions = new Exclusions(Map.of(here + "/a.mlir", "wrong"));
    for (String name : new String[] {"a.mlir", "./a.mlir", "other/a.mlir"}) {
      TestFile failed = new TestFile(Result.of(name, Verdict.FAIL, ""), false);
      assertThat(exclusions.apply(failed).isPresent()).as(name).isEqualTo(name.startsWith("other"));
    }
  }
}
