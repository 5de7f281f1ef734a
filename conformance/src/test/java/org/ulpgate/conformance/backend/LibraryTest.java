package org.ulpgate.conformance.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ulpgate.conformance.Command.at;
import static org.ulpgate.conformance.Command.maxUlp;
import static org.ulpgate.conformance.Command.ulpgate;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.Command;

/** Checks functions that a C compiler has built from faults.c. */
@Tag("long")
@EnabledOnOs(OS.LINUX)
class LibraryTest {
  private static final Path ROOT = Path.of(System.getProperty("ulpgate.root"));
  private static final Path FAULTS =
      ROOT.resolve("conformance/src/test/resources/backend/faults.c");
  private static final String AT = "0x3f800123";

  @TempDir static Path folder;
  private static Path library;

  @BeforeAll
  static void build() throws Exception {
    library = compile("libfaults.so", FAULTS, "-shared");
  }

  private static Path compile(String name, Path source, String flag)
      throws IOException, InterruptedException {
    Path built = folder.resolve(name);
    Process compiler =
        new ProcessBuilder("cc", "-O2", "-fPIC", flag, "" + source, "-o", "" + built, "-lm")
            .start();
    assertThat(compiler.waitFor()).isZero();
    return built;
  }

  private static Command exp(String symbol, String range) {
    return ulpgate(
        "check",
        "math.exp",
        library + ":" + symbol,
        "--type=f32",
        "--range=" + range,
        "--timeout=2",
        "--json=-");
  }

  @ParameterizedTest
  @CsvSource({"sound", "array", "chatter"})
  void aSoundFunctionPassesOnEveryInput(String symbol) {
    JsonObject result = exp(symbol, "1:1.125").results().get(0);
    assertThat(at(result, "verdict") + " " + at(result, "coverage")).isEqualTo("pass exhaustive");
    assertThat(at(result, "inputs")).isEqualTo("" + ((1 << 20) + 1));
  }

  @ParameterizedTest
  @CsvSource({"off, 1:1.125, 0x3f800123", "off_in_constant, 5e-25:1e-24, 0x17800123"})
  void oneWrongResultIsFound(String symbol, String range, String input) {
    JsonObject result = exp(symbol, range).results().get(0);
    assertThat(at(result, "verdict")).isEqualTo("fail");
    assertThat(at(result, "worst.input")).isEqualTo(input);
    assertThat(maxUlp(result)).isCloseTo(8, within(0.51));
  }

  @ParameterizedTest
  @CsvSource({
    "segfault, crashed with SIGSEGV",
    "endless, gave no answer within 2 s",
    "upward, changed the rounding mode"
  })
  void aBreakdownFailsAtItsInput(String symbol, String message) {
    Command command = exp(symbol, "1:1.125");
    JsonObject result = command.results().get(0);
    assertThat(command.status()).isEqualTo(1);
    assertThat(at(result, "message")).endsWith(message + " at input " + AT);
    assertThat(at(result, "replay")).endsWith("--at " + AT);
    assertThat(
            ProcessHandle.current().descendants().map(each -> each.info().commandLine().orElse("")))
        .noneMatch(line -> line.contains("" + library));
  }

  @Test
  void noOptionAllowsACrash() {
    String function = library + ":segfault";
    Command command =
        ulpgate("check", "math.exp", function, "--type=f32", "--at", AT, "--allow=undefined");
    assertThat(command.status()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"skipping, wrote no result at input 0x3f800123", "tiring, no one input makes it"})
  void anUnfinishedAnswerIsAnError(String symbol, String message) {
    Command command = exp(symbol, "1:2");
    assertThat(command.status()).isEqualTo(2);
    assertThat(command.err()).contains(message);
  }

  @Test
  void anInputThatIsLeftOutIsNeverRun() {
    assertThat(exp("guarded", "1.5:1.50009").status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "arith.subf, array_of_two, f64",
    "arith.negf, negate_halves, bf16",
    "complex.sub, subtract_c64, c64",
    "complex.sub, subtract_c128, c128"
  })
  void argumentsArriveWholeAndInOrder(String op, String symbol, String type) {
    Command command =
        ulpgate("check", op, library + ":" + symbol, "--type", type, "--samples=4000");
    assertThat(command.status()).as(command.out() + command.err()).isZero();
  }

  @Test
  void shardsMergeToTheCrashThatOneOfThemMet() {
    for (int shard = 1; shard <= 2; shard++) {
      Command unused =
          ulpgate(
              "check",
              "math.exp",
              library + ":segfault",
              "--type=f32",
              "--range=1:1.25",
              "--shard=" + shard + "/2",
              "--json=" + folder.resolve(shard + ".json"));
    }
    Command merged = ulpgate("merge", folder.resolve("2.json"), folder.resolve("1.json"));
    assertThat(merged.status()).as(merged.err()).isEqualTo(1);
    assertThat(merged.out()).contains("SIGSEGV at input " + AT);
  }

  @Test
  void theExampleBackEndAgreesWithTheLibrary() throws Exception {
    Path backend =
        compile("backend", ROOT.resolve("examples/back-ends/backend.c"), "-DFUNCTION=erff");
    JsonObject served =
        Command.check("math.erf", "--backend=" + backend, "--type=f32", "--samples=20000");
    JsonObject called =
        Command.check("math.erf", "libm.so.6:erff", "--type=f32", "--samples=20000");
    assertThat(served.get("worst")).isNotNull().isEqualTo(called.get("worst"));
    assertThat(served.get("histogram")).isEqualTo(called.get("histogram"));
  }

  @Test
  void theGateNoticesARebuiltLibrary() throws Exception {
    Path source = folder.resolve("mine.c");
    Path gate =
        Files.writeString(
            folder.resolve("ulpgate.toml"),
            "[[check]]\nformula = 'x/3'\ntypes = 'f64'\nlibrary = 'libmine.so:third'\nsamples = 4000\n");
    compile(
        "libmine.so",
        Files.writeString(source, "double third(double x) { return x / 3; }"),
        "-shared");
    assertThat(ulpgate("gate", gate, "--update").status()).isZero();
    Command again = ulpgate("gate", gate);
    assertThat(again.status()).isZero();
    assertThat(again.out()).contains("cache");

    compile(
        "libmine.so",
        Files.writeString(source, "double third(double x) { return x * (1. / 3); }"),
        "-shared");
    Command rebuilt = ulpgate("gate", gate);
    assertThat(rebuilt.status()).isEqualTo(1);
    assertThat(rebuilt.out()).contains("WORSE");
  }
}
