package org.ulpgate.conformance.tool.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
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

  private Command spawn(String shell, String... options) throws IOException, InterruptedException {
    Process process = start(shell, options);
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Command(process.waitFor(), output, "");
  }

  /** With the options of the JVM in {@code $JVM}, after a line of shell. */
  private Process start(String shell, String... options) throws IOException {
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
    return new ProcessBuilder(words).redirectErrorStream(true).start();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Tag("long")
  void aGateThatIsKilledLeavesNoChildAndNoReport(boolean outright)
      throws IOException, InterruptedException {
    Path report = project.root().resolve("gate.xml");
    project.adopt().gate("--junit", report);
    project.toml(
        """
        [[check]]
        source = "sinh.mlir"
        command = ["sh", "-c", "sleep 600 & sleep 2; touch begun; wait"]
        """);
    Process gate = start(":", "--junit", report.toString());
    while (gate.isAlive() && Files.notExists(project.root().resolve("begun"))) {
      Thread.sleep(50);
    }
    List<ProcessHandle> children = gate.descendants().toList();
    assertThat(children).hasSizeGreaterThan(1);
    var unused = outright ? gate.toHandle().destroyForcibly() : gate.toHandle().destroy();
    gate.waitFor();
    // A process that has ended has no command, even before it is reaped.
    Predicate<ProcessHandle> runs = child -> child.info().command().isPresent();
    for (int wait = 0; wait < 600 && children.stream().anyMatch(runs); wait++) {
      Thread.sleep(50);
    }
    assertThat(children).noneMatch(runs);
    assertThat(report).doesNotExist();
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
        .contains("2 from the cache", "Blame line 3", " org.ulpgate.conformance.tool.gate.Gate ");
    assertThat(cached.out().lines())
        .noneMatch(
            line -> line.matches(".* org\\.ulpgate\\.\\w+\\.(compile|oracle|precise|exact)\\..*"));
  }
}
