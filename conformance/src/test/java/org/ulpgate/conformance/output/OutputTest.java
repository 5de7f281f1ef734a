package org.ulpgate.conformance.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.conformance.Command.ulpgate;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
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

  @Test
  void twoReportsCannotShareAFile() {
    Path file = folder.resolve("both");
    assertThat(ulpgate("conform", folder, "--json", file, "--junit", file).err())
        .contains("another report goes there");
  }
}
