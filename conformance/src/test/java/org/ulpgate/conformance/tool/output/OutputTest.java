package org.ulpgate.conformance.tool.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.conformance.Command.ulpgate;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.Command;

class OutputTest {
  private static final PrintWriter NOWHERE = new PrintWriter(Writer.nullWriter());

  @TempDir Path folder;

  @Test
  void aFileIsReplacedThroughItsLinkWithItsPermissions() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    Path sameOldFile = Files.createLink(folder.resolve("old"), file);

    Output output = new Output(link.toString(), List.of());
    assertThat(file).hasContent("old");
    output.write("new", NOWHERE);

    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("new");
    assertThat(sameOldFile).hasContent("old");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("file", "link", "old");
  }

  @ParameterizedTest
  @CsvSource({"--json", "--junit", "--html"})
  void anUnwritableReportIsRefusedBeforeAnyWork(String option) {
    for (Path file : List.of(folder, folder.resolve("no/such"), folder.resolve("x".repeat(300)))) {
      Command command = ulpgate("check", "chlo.atan", "--type", "f16", option, file);
      assertThat(command.status()).isEqualTo(2);
      assertThat(command.err()).contains("cannot write").hasLineCount(1);
      assertThat(command.out()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "check chlo.acos --type f16 --html, mine.mlir",
    "check chlo.acos --type f16 --json, MINE.TD",
    "check chlo.acos --type f16 --junit, program",
    "explain chlo.acos --type f16 --html, mine.ll",
    "rules --json, mine.npy",
    "gate --markdown, other.toml",
    "gate --junit, other.baseline"
  })
  void anInputThatFollowsAReportsOptionIsLeftAlone(String words, String name) throws IOException {
    String text = name.equals("program") ? "module {\n  func.func @main() {" : "mine";
    Path file = Files.writeString(folder.resolve(name), text);
    Command command =
        ulpgate(Stream.concat(Stream.of(words.split(" ")), Stream.of(file)).toArray());
    assertThat(command.status()).isEqualTo(2);
    assertThat(command.err()).contains("it is an input").hasLineCount(1);
    assertThat(file).hasContent(text);
  }

  @Test
  void aShardThatFollowsAReportsOptionIsLeftAlone() {
    Path first = folder.resolve("1.json");
    ulpgate("check", "chlo.atan", "--type", "f16", "--shard", "1/2", "--json", first);
    assertThat(ulpgate("merge", "--json", first, "2.json").err()).contains("it is an input");
    assertThat(first).isNotEmptyFile();
  }

  @ParameterizedTest
  @CsvSource({"--json", "--junit", "--html"})
  void aRunThatDiesLeavesNoEarlierReport(String option) {
    Path report = folder.resolve("report");
    for (String command : List.of("check", "gate")) {
      assertThat(ulpgate("check", "chlo.atan", "--type", "f16", option, report).status()).isZero();
      assertThat(ulpgate(command, folder.resolve("gone.mlir"), option, report).status())
          .isEqualTo(2);
      assertThat(report).doesNotExist();
    }
  }

  @Test
  void twoReportsCannotShareAFile() {
    Path file = folder.resolve("both");
    assertThat(ulpgate("conform", folder, "--json", file, "--junit", file).err())
        .contains("another report goes there");
  }
}
