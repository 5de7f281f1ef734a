package org.ulpgate.conformance.tool.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.conformance.Command;

@DisabledOnOs(OS.WINDOWS)
class CompilerTest {
  private Project project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Project(folder).write("out.txt", Project.SINH);
    project.write("it's $(a) source.mlir", Project.SINH_SOURCE);
    project.toml("[[check]]\nsource = \"*.mlir\"\ncommand = [\"./opt\", \"{source}\"]\n");
    compiler("grep -q math.sinh \"$1\" && grep -q math.sinh && cat out.txt");
  }

  private Project compiler(String script) {
    project.write("opt", "#!/bin/sh\n" + script + "\n");
    assertThat(project.root().resolve("opt").toFile().setExecutable(true)).isTrue();
    return project;
  }

  @Test
  void theCacheFollowsWhatTheCommandPrints() {
    assertThat(project.adopt().expect(0)).contains("1 ok (1 from the cache)");
    assertThat(project.worsen("out.txt").expect(1))
        .contains("WORSE", "<output>:3: ")
        .doesNotContain(".ulpgate-cache");
  }

  @Test
  void theNextStepRunsTheCommandAgain() throws IOException, InterruptedException {
    compiler("grep -q math.sinh \"$1\" && cat out.txt").worsen("out.txt");
    for (String keys : List.of("source = \"*.mlir\"", "op = 'math.sinh'\ntypes = 'f16'")) {
      String report = project.edit("ulpgate.toml", "source = \"*.mlir\"", keys).expect(1);
      String feed =
          report.substring(report.indexOf("next: ") + 6, report.indexOf("| ulpgate explain"));
      assertThat(report).contains(" - --at 0x37");
      Process shell = new ProcessBuilder("sh", "-c", feed).start();
      assertThat(shell.getInputStream()).hasContent(project.read("out.txt"));
      assertThat(shell.waitFor()).isZero();
    }
  }

  @Test
  void shardsOfDifferentBuildsDoNotMerge() {
    project.write("other.mlir", Project.SINH_SOURCE).adopt();
    Path first = project.root().resolve("1.json");
    Path second = project.root().resolve("2.json");
    project.expect(0, "--shard", "1/2", "--json", first);
    project.expect(0, "--shard", "2/2", "--json", second);
    assertThat(Command.ulpgate("merge", first, second).status()).isZero();
    project.edit("out.txt", "%x, %p3", "%p3, %x").expect(0, "--shard", "2/2", "--json", second);
    assertThat(Command.ulpgate("merge", first, second).err()).contains("do not match");
  }

  @Test
  void anOpNeedsNoSourceFile() {
    project.edit("ulpgate.toml", "source = \"*.mlir\"", "op = \"math.sinh\"\ntypes = [\"f16\"]");
    assertThat(project.expect(0)).contains("math.sinh f16 (command)");
    assertThat(project.edit("ulpgate.toml", "f16", "f32").expect(1)).contains("BROKEN", "has type");
  }

  @Test
  void aCommandThatGivesNoProgramFailsAndIsNeverRecorded() {
    String before = project.adopt().baseline();
    assertThat(compiler("cat out.txt; echo crashed >&2; exit 7").expect(1))
        .contains("BROKEN", "exited with status 7", "crashed");
    assertThat(compiler("echo").expect(1)).contains("printed nothing");
    assertThat(compiler("echo Usage: opt").expect(1)).contains("printed no lowering");
    assertThat(compiler("echo 'module {}'").expect(1)).contains("printed no lowering");
    assertThat(compiler("cat").expect(1)).contains("nothing was lowered");
    assertThat(compiler("yes | head -c 9000").expect(1, "--max-file-bytes", 5000)).contains("5000");
    assertThat(project.edit("ulpgate.toml", "./opt", "./gone").expect(1, "--update", "--loosen"))
        .contains("./gone could not be run", "cannot be recorded");
    assertThat(project.baseline()).isEqualTo(before);
  }

  @Test
  void aCommandThatHangsIsStoppedWithItsChildren() throws InterruptedException {
    project.edit("ulpgate.toml", "command", "timeout = 1\ncommand");
    assertThat(compiler("sleep 600 & echo $! >pid; cat out.txt; wait").expect(1))
        .contains("stopped at its timeout of 1 s");
    // A process that has ended has no command, even before it is reaped.
    long pid = Long.parseLong(project.read("pid").strip());
    Supplier<Optional<String>> command =
        () -> ProcessHandle.of(pid).flatMap(child -> child.info().command());
    for (int wait = 0; wait < 600 && command.get().isPresent(); wait++) {
      Thread.sleep(50);
    }
    assertThat(command.get()).isEmpty();
  }

  @Test
  @Tag("long")
  void gatesMlirOpt() {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "mlir-opt-22"))),
        "mlir-opt-22 is not installed");
    project.write("tanh.mlir", Project.SINH_SOURCE.replace("sinh", "tanh").replace("f16", "f32"));
    project.toml(
        """
        [[check]]
        source = "tanh.mlir"
        command = ["./opt", "{source}"]
        samples = 100_000
        """);
    String expand = "mlir-opt-22 --math-expand-ops \"$1\"";
    // The expansion is (1 - e^-2|x|) / (1 + e^-2|x|), which cancels to nothing near zero.
    assertThat(compiler(expand).expect(1)).contains("FAILED");
    assertThat(project.adopt().expect(0)).contains("1 known");
    assertThat(compiler(expand + " | sed 's/-2.000000e+00/-2.001000e+00/'").expect(1))
        .contains("WORSE", "at x = ", "the constant `-2.001`");
    assertThat(compiler(expand).expect(0)).contains("1 known");
  }
}
