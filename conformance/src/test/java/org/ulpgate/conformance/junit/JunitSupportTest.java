package org.ulpgate.conformance.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ulpgate.conformance.junit.UlpgateAssertions.assertPasses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.api.Check;
import org.ulpgate.conformance.api.Conform;

class JunitSupportTest {
  @TempDir Path folder;

  @Test
  void onlyAPassSatisfiesTheAssertion() throws IOException {
    assertThat(assertPasses(pair("right", "arith.addi %x, %x")).result().name()).contains("right");
    assertFails(pair("wrong", "arith.subi %x, %x"), "FAIL", "mismatch");
    assertFails(pair("same", "arith.muli %x, %two"), "UNDECIDED");
    assertFails(pair("unknown", "\"my.op\"(%x) : (i8) -> i8 //"), "UNSUPPORTED");
    assertFails(Check.all(Files.createDirectory(folder.resolve("empty"))), "nothing was checked");
  }

  @Test
  void aSuiteGivesATestForEachFile() throws IOException {
    selfCheck("a.mlir", "check.expect_eq_const %x, dense<1> : tensor<i8>");
    selfCheck("b.mlir", "check.expect_eq_const %x, dense<2> : tensor<i8>");
    selfCheck("c.mlir", "");
    selfCheck("d.mlir", "nonsense(");
    assertThat(outcomes(UlpgateTests.suite(folder)))
        .containsExactly("a.mlir passed", "b.mlir failed", "c.mlir failed", "d.mlir failed");
  }

  @Test
  void aSuiteWithNothingToRunFails() throws IOException {
    assertThat(outcomes(UlpgateTests.suite(folder))).containsExactly("something is checked failed");
    selfCheck("b.mlir", "check.expect_eq_const %x, dense<2> : tensor<i8>");
    Path exclusions = Files.writeString(folder.resolve("known.txt"), "b.mlir: it is wrong\n");
    assertThat(outcomes(UlpgateTests.suite(Conform.of(folder).withExclusions(exclusions))))
        .containsExactly("something is checked failed");
  }

  @Test
  void aGateGivesATestForEachCheck() throws IOException {
    pair("right", "arith.addi %x, %x");
    pair("wrong", "arith.subi %x, %x");
    pair("same", "arith.muli %x, %two");
    Path gate = Files.writeString(folder.resolve("ulpgate.toml"), "[[check]]\npairs = '.'\n");
    assertThat(outcomes(UlpgateTests.gate(gate)))
        .containsExactly(
            "right.lowered.mlir passed", "same.lowered.mlir failed", "wrong.lowered.mlir failed");
    Command.ulpgate("gate", gate, "--update");
    assertThat(outcomes(UlpgateTests.gate(gate)))
        .containsExactly(
            "right.lowered.mlir passed", "same.lowered.mlir skipped", "wrong.lowered.mlir passed");
    Files.delete(folder.resolve("right.source.mlir"));
    Files.delete(folder.resolve("right.lowered.mlir"));
    assertThat(outcomes(UlpgateTests.gate(gate))).contains("right.lowered.mlir failed");
  }

  @Test
  void aGateThatCanCheckNothingFailsAsTheCommandDoes() throws IOException {
    pair("same", "arith.muli %x, %two");
    Path gate = Files.writeString(folder.resolve("ulpgate.toml"), "[[check]]\npairs = '.'\n");
    Command.ulpgate("gate", gate, "--update");
    assertThat(Command.ulpgate("gate", gate).status()).isEqualTo(3);
    assertThat(outcomes(UlpgateTests.gate(gate))).containsExactly("same.lowered.mlir failed");
  }

  private static void assertFails(Check check, String... words) {
    assertThatThrownBy(() -> assertPasses(check))
        .isInstanceOf(AssertionFailedError.class)
        .hasMessageContainingAll(words);
  }

  /** Doubling a byte, and a lowering of that. */
  private Check pair(String name, String lowered) throws IOException {
    return Check.pair(
        program(name + ".source.mlir", "arith.muli %x, %two"),
        program(name + ".lowered.mlir", lowered));
  }

  private Path program(String file, String op) throws IOException {
    return Files.writeString(
        folder.resolve(file),
        """
        func.func @main(%x: i8) -> i8 {
          %two = arith.constant 2 : i8
          %y = OP : i8
          return %y : i8
        }
        """
            .replace("OP", op));
  }

  private void selfCheck(String file, String check) throws IOException {
    Files.writeString(
        folder.resolve(file),
        "func.func @main() {\n%x = stablehlo.constant dense<1> : tensor<i8>\n"
            + check
            + "\nreturn\n}\n");
  }

  private static List<String> outcomes(Stream<DynamicTest> tests) {
    return tests
        .map(test -> Path.of(test.getDisplayName()).getFileName() + " " + outcome(test))
        .toList();
  }

  private static String outcome(DynamicTest test) {
    try {
      test.getExecutable().execute();
      return "passed";
    } catch (AssertionFailedError e) {
      return "failed";
    } catch (TestAbortedException e) {
      return "skipped";
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }
}
