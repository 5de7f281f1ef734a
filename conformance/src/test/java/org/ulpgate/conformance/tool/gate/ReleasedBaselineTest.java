package org.ulpgate.conformance.tool.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A gate whose baseline, of format 1, holds no programs. */
class ReleasedBaselineTest {
  private Project project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = Project.released(folder);
  }

  @Test
  void itStaysGreenWhileNothingChangesAndUpdatesWithoutLoosening() {
    assertThat(project.expect(0)).contains("5 checks", "holds no programs");
    // Other inputs, as after a change to the search.
    assertThat(project.edit("ulpgate.toml", "[defaults]", "[defaults]\nseed = 77").expect(0))
        .doesNotContain("improved");
    assertThat(project.adopt().baseline()).contains("format: 2", "packed: ");
    assertThat(project.baseline().lines()).allMatch(line -> line.length() < 200);
    assertThat(project.expect(0)).doesNotContain("holds no programs");
  }

  @Test
  void itStillCatchesRegressions() {
    project.worsen("sinh.mlir").edit("cosh.mlir", "0.5", "0.50000001");
    project.edit("abs.mlir", "arith.addf %aa, %bb", "arith.subf %aa, %bb");
    project.edit("two.lowered.mlir", "5.000000e-01", "6.000000e-01");
    assertThat(project.expect(1)).contains("4 WORSE");
  }
}
