package org.ulpgate.conformance.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.conformance.Command.ulpgate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.conformance.Command;

/** Each command refuses input past a limit by naming its flag, and takes it once that is raised. */
class LimitFlagsTest {
  private static final String TEST =
      """
      func.func @test() {
        %x = stablehlo.constant dense<3> : T
        %r = call @main(%x) : (T) -> T
        check.expect_eq %r, %x : T
        return
      }
      """;

  @TempDir Path folder;

  /** A program whose main is the identity, made by a body that defines %r. */
  private Path program(String name, String body, String functions) throws IOException {
    String main = "func.func @main(%x: T) -> T {\n" + body + "\nreturn %r : T }\n";
    return Files.writeString(
        folder.resolve(name), (TEST + main + functions).replace("T", "tensor<i8>"));
  }

  private Command command(String name, Path file, Object... flags) throws IOException {
    List<Object> words = new ArrayList<>(List.of(name, file));
    switch (name) {
      case "run" -> words.addAll(List.of("--arg", 3));
      case "check" ->
          words.addAll(
              1,
              List.of(
                  "--function=main",
                  program("source.mlir", "%r = stablehlo.maximum %x, %x : T", "")));
      case "lower" -> words.addAll(List.of("--lowering", "classic", "--pass", "canonicalize"));
      default -> {}
    }
    words.addAll(List.of(flags));
    return ulpgate(words.toArray());
  }

  private void assertRefusedUntilRaised(
      String name, Path file, String flag, long enough, Object... others) throws IOException {
    Command refused = command(name, file, others);
    assertThat(refused.status()).isIn(ExitStatus.BAD_INPUT, ExitStatus.INCONCLUSIVE);
    assertThat(refused.out() + refused.err()).contains(file.toString(), "raise it with " + flag);
    Command raised = command(name, file, flag, enough);
    assertThat(raised.err()).isEmpty();
    assertThat(raised.status()).as(raised.out()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "lower", "check", "conform"})
  void fileSize(String name) throws IOException {
    Path file = program("a.mlir", "%r = stablehlo.or %x, %x : T", " ".repeat(1000));
    assertRefusedUntilRaised(name, file, "--max-file-bytes", 2000, "--max-file-bytes", 1000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "lower", "check", "conform"})
  void bracketsNestAsDeepAsTheCeiling(String name) throws IOException {
    String nested = "[{a = ".repeat(4990) + "1" + "}]".repeat(4990);
    Path file = program("a.mlir", "%r = stablehlo.or %x, %x {a = " + nested + "} : T", "");
    assertRefusedUntilRaised(name, file, "--max-nesting", 10_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "lower", "check", "conform"})
  @Tag("long")
  void regionsNestDeeperThanAUsualStackHolds(String name) throws IOException {
    String open = "%r = \"stablehlo.case\"(%i) ({\n".repeat(2000);
    String close = "stablehlo.return %r : T }) : (tensor<i32>) -> T\n".repeat(2000);
    String index = "%i = stablehlo.constant dense<0> : tensor<i32>\n";
    Path file = program("a.mlir", index + open + "%r = stablehlo.or %x, %x : T\n" + close, "");
    Command raised = command(name, file, "--max-nesting", 2010, "--max-call-depth", 2010);
    assertThat(raised.err()).isEmpty();
    assertThat(raised.status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "check", "conform"})
  void callsNestDeeperThanAUsualStackHolds(String name) throws IOException {
    StringBuilder functions = new StringBuilder();
    for (int i = 0; i <= 4000; i++) {
      String body = i < 4000 ? "call @f" + (i + 1) + "(%x) : (T) -> T" : "stablehlo.or %x, %x : T";
      functions.append(
          "func.func private @f" + i + "(%x: T) -> T { %r = " + body + " return %r : T }\n");
    }
    Path file = program("a.mlir", "%r = call @f0(%x) : (T) -> T", functions.toString());
    assertRefusedUntilRaised(name, file, "--max-call-depth", 4010);
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "conform"})
  @Tag("long")
  void endlessRecursionIsRefusedAtTheCeiling(String name) throws IOException {
    Path file = program("a.mlir", "%r = call @main(%x) : (T) -> T", "");
    Command refused = command(name, file, "--max-call-depth", 100_000);
    assertThat(refused.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(refused.out() + refused.err())
        .contains("100000 levels (the most that --max-call-depth allows)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "conform"})
  void tensorElements(String name) throws IOException {
    String body =
        "%big = stablehlo.constant dense<1> : tensor<2000000000xi8> %r = stablehlo.or %x, %x : T";
    assertRefusedUntilRaised(name, program("a.mlir", body, ""), "--max-elements", 2_000_000_000);
  }

  /** Counts up to 50 by a step, beside a tensor that changes in every iteration. */
  private Path loop(int step, int elements) throws IOException {
    String body =
        """
        %zero = stablehlo.constant dense<0> : tensor<i64>
        %step = stablehlo.constant dense<STEP> : tensor<i64>
        %end = stablehlo.constant dense<50> : tensor<i64>
        %iota = stablehlo.iota dim = 0 : LONG
        %n, %sum, %r = stablehlo.while(%i = %zero, %v = %iota, %y = %x) : tensor<i64>, LONG, T
        cond {
          %c = stablehlo.compare NE, %i, %end : (tensor<i64>, tensor<i64>) -> tensor<i1>
          stablehlo.return %c : tensor<i1>
        } do {
          %j = stablehlo.add %i, %step : tensor<i64>
          %w = stablehlo.add %v, %iota : LONG
          stablehlo.return %j, %w, %y : tensor<i64>, LONG, T
        }
        """;
    return program(
        "a.mlir",
        body.replace("STEP", "" + step).replace("LONG", "tensor<" + elements + "xi32>"),
        "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "check", "conform"})
  void loopSteps(String name) throws IOException {
    assertRefusedUntilRaised(name, loop(1, 4), "--max-loop-steps", 52, "--max-loop-steps", 50);
  }

  @Test
  void lookingAheadCostsALoopNoSteps() throws IOException {
    assertRefusedUntilRaised(
        "run", loop(1, 10_000), "--max-loop-steps", 51, "--max-loop-steps", 50);
  }

  /** To reach the limit, either loop would add 10^11 elements. */
  @ParameterizedTest
  @CsvSource({"0, the loop never ends", "-1, past the limit of 100000 steps"})
  void anEndlessLoopOnALargeTensorIsFoundOut(int step, String message) throws IOException {
    Command refused = command("run", loop(step, 1_000_000), "--max-loop-steps", 100_000);
    assertThat(refused.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(refused.err()).contains("a.mlir:12:1: ", message);
  }

  @Test
  @Tag("long")
  void patternsNestToo() throws IOException {
    String dag = "(StableHLO_NegOp ".repeat(3000) + "$x" + ")".repeat(3000);
    Path patterns =
        Files.writeString(folder.resolve("p.td"), "def : Pat<(StableHLO_AbsOp $x), " + dag + ">;");
    Path file = program("a.mlir", "%r = stablehlo.abs %x : T", "");
    assertThat(ulpgate("lower", file, "--patterns", patterns).err())
        .contains("p.td:1:", "--max-nesting");
    Command lowered = ulpgate("lower", file, "--patterns", patterns, "--max-nesting", 3010);
    assertThat(lowered.out().lines().filter(line -> line.contains("negate")))
        .as(lowered.err())
        .hasSize(3000);
    Command checked = ulpgate("check", patterns, "--type", "i8", "--max-nesting", 3010);
    assertThat(checked.status()).as(checked.err()).isEqualTo(ExitStatus.FAILED);
  }

  @ParameterizedTest
  @CsvSource({"--max-nesting, 10001", "--max-call-depth, 0", "--max-elements, 4294967297"})
  void aValueOutOfRangeIsBadUsage(String flag, String value) {
    Command refused = ulpgate("run", "none.mlir", flag, value);
    assertThat(refused.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(refused.err()).contains(flag + " must be from 1 to ");
  }
}
