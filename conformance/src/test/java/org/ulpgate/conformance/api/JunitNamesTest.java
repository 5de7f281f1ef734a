package org.ulpgate.conformance.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.interpreter.kernel.MachineModel;

class JunitNamesTest {
  @Test
  void aTestCaseNamesItsMachineOnlyIfThatIsUnusual() {
    Check check = Check.op("chlo.erf", "f8E5M2", "classic");
    CheckOptions fused = CheckOptions.DEFAULT.with(new MachineModel(false, true, Map.of()));
    assertThat(new Ulpgate().check(check).junit()).contains("name=\"chlo.erf f8E5M2 (classic)\"");
    assertThat(new Ulpgate().check(check.with(fused)).junit())
        .contains("name=\"chlo.erf f8E5M2 (classic) [fma]\"");
  }
}
