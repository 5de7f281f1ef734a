package org.ulpgate.conformance.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.cli.Main;

/** What only a process of its own can show. */
@DisabledOnOs(OS.WINDOWS)
class GateProcessTest {
  private Project project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Project(folder).withSinh("").worsen("sinh.mlir");
  }

  /** With the options of the JVM in {@code $JVM}, after a line of shell. */
  private Command spawn(String shell, String... options) throws IOException, InterruptedException {
    List<String> words =
        new ArrayList<>(
            List.of(
                "sh",
                "-c",
                shell + "; java=$1; shift; exec \"$java\" -XX:-UsePerfData $JVM \"$@\"",
                "sh"));
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    words.addAll(List.of("gate", project.root().toString()));
    words.addAll(List.of(options));
    Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Command(process.waitFor(), output, "");
  }

  @Test
  void anUpdateNeverWritesIntoTheOldFileSoNoKillCanTearIt() throws IOException {
    String before = project.adopt().baseline();
    Files.createLink(project.root().resolve("old"), project.root().resolve("ulpgate.baseline"));
    assertThat(project.write("sinh.mlir", Project.SINH).adopt().baseline()).isNotEqualTo(before);
    assertThat(project.read("old")).isEqualTo(before);
  }

  @Test
  @Tag("long")
  void aFullDiskLeavesTheOldBaselineWhole() throws IOException, InterruptedException {
    String before = project.adopt().baseline();
    project.edit("sinh.mlir", "0.50", "0.51");
    assertThat(project.expect(1)).contains("WORSE");
    // The write fails after its first 512 bytes.
    Command update = spawn("ulimit -f 1", "--update", "--loosen");
    assertThat(update.status()).as(update.out()).isEqualTo(2);
    assertThat(update.out()).contains("cannot write", "ulpgate.baseline");
    assertThat(project.baseline()).isEqualTo(before);
    assertThat(project.root()).isDirectoryNotContaining("glob:**.tmp");
  }

  @Test
  @Tag("long")
  void aCachedRunLoadsNeitherTheCompilerNorTheOracle() throws IOException, InterruptedException {
    project.toml(
        Project.SINH_CHECK + "[[check]]\nop = \"chlo.erf\"\ntypes = \"f64\"\nsamples = 999\n");
    assertThat(project.expect(1)).contains("Blame line 3");
    Command cached = spawn("JVM=-verbose:class");
    assertThat(cached.out())
        .contains("2 from the cache", "Blame line 3", " org.ulpgate.conformance.gate.Gate ");
    assertThat(cached.out().lines())
        .noneMatch(
            line -> line.matches(".* org\\.ulpgate\\.\\w+\\.(compile|oracle|precise|exact)\\..*"));
  }
}
