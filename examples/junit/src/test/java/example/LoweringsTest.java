package example;

import static org.ulpgate.conformance.junit.UlpgateAssertions.assertPasses;
import static org.ulpgate.interpreter.lowering.Term.atan2;
import static org.ulpgate.interpreter.lowering.Term.sqrt;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.ulpgate.conformance.api.Check;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.junit.UlpgateTests;
import org.ulpgate.interpreter.lowering.LoweringSet;

class LoweringsTest {
  @Test
  void acosIsWithinThreeUlp() {
    assertPasses(
        Check.against("chlo.acos", Path.of("src/test/mlir/acos.mlir"))
            .with(CheckOptions.DEFAULT.withMaxUlp(3)));
  }

  @Test
  void asinFromTheBuilder() {
    LoweringSet asin =
        Ulpgate.lowering("chlo.asin", x -> atan2(x, sqrt(x.like(1).sub(x).mul(x.add(1)))));
    assertPasses(Check.op("chlo.asin", "f16", asin));
  }

  @TestFactory
  Stream<DynamicTest> suite() {
    return UlpgateTests.suite(Path.of("src/test/mlir/suite"));
  }

  @TestFactory
  Stream<DynamicTest> gate() {
    return UlpgateTests.gate(Path.of("ulpgate.toml"));
  }
}
