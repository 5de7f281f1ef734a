package org.ulpgate.conformance.tool.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
  private static final String HIT = "from the cache";

  private Project project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Project(folder).withSinh("");
  }

  private List<Path> entries() throws IOException {
    try (Stream<Path> files = Files.list(project.root().resolve(".ulpgate-cache"))) {
      return files.filter(file -> file.toString().endsWith(".result")).toList();
    }
  }

  @Test
  void aSecondRunSaysWhatTheFirstDid() {
    String first = project.worsen("sinh.mlir").gate("--json", "-").out();
    assertThat(project.gate("--json", "-").out()).isEqualTo(first);
    assertThat(project.expect(1)).contains(HIT);
    assertThat(project.expect(1, "--fresh")).doesNotContain(HIT);
  }

  @Test
  void everyOptionIsInTheKey() {
    assertThat(project.expect(0)).doesNotContain(HIT);
    for (String keys :
        List.of(
            "max_ulp = 3",
            "abs_floor = 1e-9",
            "allow = \"nan\"",
            "require = \"symmetry\"",
            "range = [0, 1]",
            "range = [0, 2]",
            "fma = true",
            "flush = true",
            "primitive_ulp = { exp = 1 }",
            "depth = \"quick\"",
            "samples = 9",
            "seed = 2")) {
      assertThat(project.withSinh(keys).expect(0)).as(keys).doesNotContain(HIT);
    }
    assertThat(project.withSinh("").edit("ulpgate.toml", "math.sinh", "math.sin").expect(1))
        .doesNotContain(HIT);
  }

  @Test
  void bothFilesOfAPairAreInTheKeyWhateverTheirSizeAndDate() throws IOException {
    project.write("in.mlir", Project.SINH_SOURCE);
    project.toml("[[check]]\nsource = \"in.mlir\"\nlowered = \"sinh.mlir\"\n").adopt();
    FileTime time = Files.getLastModifiedTime(project.root().resolve("in.mlir"));
    project.edit("in.mlir", "sinh", "tanh");
    Files.setLastModifiedTime(project.root().resolve("in.mlir"), time);
    assertThat(project.expect(1)).doesNotContain(HIT);
  }

  @Test
  void aDamagedOrMisplacedEntryIsAMiss() throws IOException {
    assertThat(project.expect(0)).contains("1 new");
    byte[] pass = Files.readAllBytes(entries().get(0));
    assertThat(project.worsen("sinh.mlir").expect(1)).doesNotContain(HIT);
    for (Path entry : entries()) {
      Files.write(entry, pass);
    }
    assertThat(project.expect(1)).doesNotContain(HIT);
    for (int length : new int[] {0, 10, 100}) {
      for (Path entry : entries()) {
        Files.write(entry, Arrays.copyOf(Files.readAllBytes(entry), length));
      }
      assertThat(project.expect(1)).doesNotContain(HIT);
    }
  }

  @Test
  void aCacheThatCannotBeWrittenOnlyCostsTime() {
    assertThat(project.expect(0, "--cache", project.root().resolve("sinh.mlir/cache")))
        .contains("nothing more is cached", "1 new");
  }

  @Test
  void onlyOldEntriesAreDropped() throws IOException {
    Path old =
        project
            .adopt()
            .write(".ulpgate-cache/mine.txt", "")
            .root()
            .resolve(".ulpgate-cache/mine.txt");
    Path stale = entries().get(0);
    Files.setLastModifiedTime(old, FileTime.fromMillis(0));
    Files.setLastModifiedTime(stale, FileTime.fromMillis(0));
    assertThat(project.edit("sinh.mlir", "%small", "%tiny").expect(0)).doesNotContain(HIT);
    assertThat(stale).doesNotExist();
    assertThat(old).exists();
  }
}
