package org.ulpgate.conformance.tool.shard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.conformance.Command.at;
import static org.ulpgate.conformance.Command.ulpgate;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.tool.run.Programs;

/** Holds merged shards equal to one run, for each kind of work. */
class ShardTest {
  private static final String REVERSE = "%r = stablehlo.reverse %x, dims = [0] : T";

  @TempDir Path folder;
  private final List<Integer> statuses = new ArrayList<>();

  private static Command run(List<?> words, Object... more) {
    return ulpgate(Stream.concat(words.stream(), Stream.of(more)).toArray());
  }

  private static List<String> words(String line) {
    return List.of(line.split(" "));
  }

  private static String untimed(String json) {
    return json.replaceAll("\"seconds\": [0-9.e-]+", "");
  }

  private Path shard(List<?> words, int index, int count) throws IOException {
    Path file = Files.createTempFile(folder, "shard", ".json");
    Command command =
        run(words, "--shard", index + "/" + count, "--threads", 1 + index % 2, "--json", file);
    assertThat(command.status()).as(command.err()).isNotEqualTo(2);
    assertThat(Files.readString(file)).doesNotContain("\"exhaustive\"", "\"proved\"");
    assertThat(command.out()).contains("only a share");
    statuses.add(command.status());
    return file;
  }

  /** Returns how many inputs each shard tried in the first check. */
  private List<Long> assertMergesToOneRun(List<?> words, int count) throws IOException {
    List<Object> merge = new ArrayList<>(List.of("merge"));
    List<Long> inputs = new ArrayList<>();
    statuses.clear();
    for (int index = 1; index <= count; index++) {
      Path file = shard(words, index, count);
      merge.add(1, file);
      List<JsonObject> own = new Command(0, Files.readString(file), "").results();
      String tried = own.isEmpty() ? "" : at(own.get(0), "inputs");
      inputs.add(tried.isEmpty() ? 0 : Long.parseLong(tried));
    }
    Command whole = run(words, "--json", "-");
    Command merged = run(merge, "--json", "-");
    assertThat(untimed(merged.out())).as(merged.err()).isNotEmpty().isEqualTo(untimed(whole.out()));
    assertThat(merged.status()).isEqualTo(whole.status());
    assertThat(statuses.contains(1)).isEqualTo(whole.status() == 1);
    assertThat(statuses.stream().allMatch(status -> status == 0) && whole.status() != 0).isFalse();
    return inputs;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2 | chlo.acos --type f16 --require monotonicity",
        "11 | chlo.erf --type f16",
        "3 | chlo.asinh --type bf16 --range -3:100 --flush",
        "1 | chlo.tan --type f16 --require monotonicity",
        "3 | chlo.asinh --type f64 --samples 20000 --seed 7",
        "9 | stablehlo.divide --type c64 --samples 9001 --allow zero_sign",
        "2 | chlo.acos --type f32 --at -1",
        "2 | chlo.erf --type bf16",
        "2 | chlo.is_inf --samples 3000"
      })
  void shardsOfABuiltInLoweringMergeToOneRun(int count, String line) throws IOException {
    assertMergesToOneRun(words("check --lowering classic " + line), count);
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({"chlo.erf, 3", "chlo.acos, 2"})
  void shardsOfAWholeF32SweepMergeToOneRun(String op, int count) throws IOException {
    List<Long> inputs =
        assertMergesToOneRun(words("check --lowering classic --type f32 " + op), count);
    assertThat(inputs).allMatch(tried -> Math.abs(tried - (1L << 32) / count) <= 1 << 21);
  }

  @Test
  void theWorkOfOneCheckIsDivided() throws IOException {
    String check = "check chlo.asinh --lowering classic --type ";
    assertThat(assertMergesToOneRun(words(check + "f16"), 4)).containsOnly(16_384L);
    assertThat(assertMergesToOneRun(words(check + "f32 --samples 16000"), 4)).containsOnly(4_000L);
  }

  @Test
  void aShardHasTheStatusOfItsShare() throws IOException {
    String check = "check chlo.acos --lowering classic --type f16";
    assertMergesToOneRun(words(check), 2);
    assertThat(statuses).containsExactly(1, 0);
    // The first shard's chunks hold nothing from 0.25 to 0.4, and 32 chunks leave none for a 33rd.
    assertMergesToOneRun(words(check + " --range 0.25:0.4"), 2);
    assertThat(statuses).containsExactly(3, 0);
    assertThat(run(words(check), "--shard", "33/33").status()).isEqualTo(3);
  }

  @Test
  void aFolderOfProofsTensorsAndUnloweredPairsMergesToOneRun() throws IOException {
    Programs programs = new Programs(Files.createDirectory(folder.resolve("pairs")));
    programs.binary("proof.source", "i32", "%r = arith.addi %x, %y : T");
    programs.binary(
        "proof.lowered",
        "i32",
        "%n = arith.subi %x, %y : T",
        "%m = arith.addi %n, %y : T",
        "%r = arith.addi %m, %y : T");
    programs.unary("same.source", "f16", "%r = math.exp %x : T");
    programs.unary("same.lowered", "f16", "%r = math.exp %x : T");
    programs.unary("tensor.source", "tensor<?xf32>", REVERSE);
    programs.unary("tensor.lowered", "tensor<?xf32>", "%r = stablehlo.abs %x : T");
    assertMergesToOneRun(List.of("check", programs.folder()), 2);
    assertMergesToOneRun(List.of("check", programs.folder(), "--samples", 3000), 5);
  }

  @Test
  void aPairThatFailsOnShapesAloneCanBeReplayedAndMerged() throws IOException {
    Programs programs = new Programs(folder);
    Path source = programs.unary("source", "tensor<?xf32>", REVERSE);
    Path lowered =
        programs.unary(
            "lowered", "tensor<?xf32>", "%r = stablehlo.concatenate %x, %x, dim = 0 : (T, T) -> T");
    Command replayed = ulpgate("check", source, lowered).replayed();
    assertThat(replayed.status()).isEqualTo(1);
    assertThat(replayed.out()).contains("the results have shapes");
    assertMergesToOneRun(List.of("check", source, lowered), 2);
  }

  @Test
  void shardsOfTableGenPatternsMergeToOneRun() throws IOException {
    Path patterns =
        Files.writeString(
            folder.resolve("p.td"),
            """
            def : Pat<(CHLO_AtanOp $x), (StableHLO_Atan2Op $x, (StableHLO_ConstantLike<"1"> $x))>;
            def : Pat<(CHLO_TanOp $x), (StableHLO_SineOp $x)>;
            """);
    assertMergesToOneRun(List.of("check", patterns, "--type", "f16"), 3);
  }

  @ParameterizedTest
  @CsvSource({"2, 1, 0", "5, 1, 0", "2, 3, 1", "2, ?, 2"})
  void shardsOfASuiteMergeToOneRun(int count, String last, int status) throws IOException {
    Path suite = Files.createDirectory(folder.resolve("suite"));
    List<String> due = List.of("1", "2", last);
    for (int i = 0; i < due.size(); i++) {
      Files.writeString(
          suite.resolve(i + ".mlir"),
          "func.func @main() {\n%c = stablehlo.constant dense<1> : tensor<i32>\ncheck.expect_eq_const %c, dense<"
              + due.get(i)
              + "> : tensor<i32>\nreturn\n}\n");
    }
    Path known = Files.writeString(folder.resolve("known"), "1.mlir: one is not two\n");
    List<Object> conform = List.of("conform", suite, "--exclusions", known);
    List<Object> merge = new ArrayList<>(List.of("merge"));
    for (int index = 1; index <= count; index++) {
      merge.add(folder.resolve(index + ".json"));
      Command alone = run(conform, "--shard", index + "/" + count, "--json", merge.get(index));
      assertThat(alone.out()).contains("only a share");
    }
    assertThat(run(merge, "--json", "-"))
        .isEqualTo(run(conform, "--json", "-"))
        .extracting(Command::status)
        .isEqualTo(status);
    assertThat(run(merge, "--junit", "-").out())
        .contains("0.mlir")
        .isEqualTo(run(conform, "--junit", "-").out());
  }

  @Test
  void mergeRefusesAllButOneOfEachShardOfOneRun() throws IOException {
    String check = "check chlo.atan --lowering classic --type ";
    Path first = shard(words(check + "f8E5M2"), 1, 2);
    Path second = shard(words(check + "f8E5M2"), 2, 2);
    assertThat(ulpgate("merge", second, first).status()).isZero();
    assertRefused("1 shard is missing: 2/2", first);
    assertRefused("shard 1/2 is repeated", first, second, first);
    assertRefused("different splits", first, shard(words(check + "f8E5M2"), 2, 3));
    assertRefused("different inputs", first, shard(words(check + "f8E4M3"), 2, 2));
    assertRefused("none and '--seed 2'", first, shard(words(check + "f8E5M2 --seed 2"), 2, 2));

    ShardFile read = ShardFile.read(second.toString());
    Run run = read.run();
    Run otherBuild = new Run(run.command(), "other", run.inputs(), run.options(), run.notes());
    assertRefused(
        "different builds",
        first,
        written(new ShardFile(otherBuild, read.shard(), read.entries()).json()));

    String text = Files.readString(second);
    assertRefused("cut short", first, written(text.substring(0, text.length() / 2)));
    assertRefused(
        "damaged", first, written(text.replaceFirst("(\"data\": \".{40}).{4}", "$1AAAA")));
    assertRefused("damaged", second, written(text.replace("\"index\": 2", "\"index\": 1")));
    assertRefused(
        "a later ulpgate", first, written(text.replace("\"version\": 2", "\"version\": 99")));
    assertRefused("no shard file", written(run(words(check + "f8E5M2"), "--json", "-").out()));
    assertThat(ulpgate("merge", first, written("\uFEFF" + text.replace("\n", "\r\n"))).status())
        .isZero();
  }

  @Test
  void aChangedConstantIsAnotherInput() throws IOException {
    List<Path> shards = new ArrayList<>();
    for (String one : List.of("1.0", "1.001")) {
      Path lowered =
          new Programs(folder)
              .unary(
                  "l", "f16", "%c = arith.constant " + one + " : T", "%r = math.atan2 %x, %c : T");
      shards.add(shard(List.of("check", "math.atan", lowered), shards.size() + 1, 2));
    }
    assertRefused("different inputs", shards.toArray());
  }

  @ParameterizedTest
  @CsvSource({"0/2", "3/2", "1", "1/2/3", "a/b", "1/0", "1/99999999999"})
  void aShardMustExist(String text) {
    assertThat(ulpgate("check", "chlo.erf", "--shard", text).err()).contains("--shard takes I/N");
  }

  /**
   * The samples were written by the first release, and must never be written anew. The figures are
   * MPFR's.
   */
  @Test
  void shardFilesOfVersionOneStillMerge() throws IOException {
    Command merged = ulpgate("merge", sample("check-2"), sample("check-1"), "--json", "-");
    assertThat(
            Stream.of(
                    "verdict",
                    "coverage",
                    "inputs",
                    "max_ulp",
                    "worst.input",
                    "not_correctly_rounded")
                .map(field -> at(merged.results().get(0), field)))
        .containsExactly("fail", "exhaustive", "65536", "5.953034", "0x3be0", "10450");
    assertThat(ulpgate("merge", sample("conform-1"), sample("conform-2")).out())
        .isEqualTo("3 files: 2 pass, 1 excluded\n");
  }

  private Path sample(String name) throws IOException {
    try (InputStream stored = ShardTest.class.getResourceAsStream("/shards/v1/" + name + ".json")) {
      return Files.write(folder.resolve(name), Objects.requireNonNull(stored).readAllBytes());
    }
  }

  private Path written(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "edited", ".json"), text);
  }

  private static void assertRefused(String message, Object... files) {
    Command command = run(List.of("merge"), files);
    assertThat(command.status()).isEqualTo(2);
    assertThat(command.err()).contains(message).hasLineCount(1);
  }
}
