package org.ulpgate.conformance.tool.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.gate.config.GateCheck;
import org.ulpgate.conformance.tool.gate.config.GateFile;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;

/** The gate that ulpgate keeps on itself. The CI script runs it; this sees that it is complete. */
class OwnGateTest {
  private static final Path FILE = Path.of(System.getProperty("ulpgate.root"), "ulpgate.toml");

  /** Classic turns these into ops that it cannot lower. Accurate has the same definitions. */
  private static final List<String> UNFINISHED =
      List.of("chlo.broadcast_next_after", "chlo.broadcast_polygamma", "chlo.broadcast_zeta");

  @Test
  void everyBuiltInLoweringHasACheck() {
    List<GateCheck> checks = GateFile.read(FILE, Limits.DEFAULT).checks();
    for (String set : LoweringSets.NAMES) {
      Set<String> covered = new HashSet<>(set.equals("classic") ? UNFINISHED : List.of());
      for (GateCheck check : checks) {
        if (check.name().contains(" (" + set + ")")) {
          covered.add(check.name().substring(0, check.name().indexOf(' ')));
          for (String file : check.candidate().files()) {
            Modules.read(file).entry().body().allOps().forEach(op -> covered.add(op.name()));
          }
        }
      }
      assertThat(covered)
          .as(set)
          .containsAll(LoweringSets.named(set).orElseThrow().table().keySet());
    }
  }

  @Test
  @Tag("long")
  void theBaselineHasEveryCheckAndNoFlawOfTheAccurateSet() {
    Gate gate = Gate.load(FILE);
    var entries = gate.baseline().orElseThrow().entries();
    assertThat(entries.keySet()).containsExactlyInAnyOrderElementsOf(gate.names());
    entries.forEach(
        (name, parts) ->
            parts.forEach(
                entry -> {
                  assertThat(entry.measurement()).as(name).isPresent();
                  if (name.contains("(accurate)")) {
                    assertThat(entry.verdict()).as(name).isEqualTo(Verdict.PASS);
                  }
                }));
  }
}
