package org.ulpgate.conformance.tool.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ulpgate.conformance.Command.at;
import static org.ulpgate.conformance.Command.check;
import static org.ulpgate.conformance.Command.maxUlp;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sweeps of all 2^32 inputs. */
@Tag("long")
class ExhaustiveTest {
  /** From src/test/c/classic_truth.c. */
  @ParameterizedTest
  @CsvSource({
    "acosh, 983.827766, 152949678",
    "atanh, 1.249611, 53263534",
    "tan, 1.967552, 742975476"
  })
  void agreesWithAnIndependentSweep(String op, double ulps, String misrounded) {
    JsonObject result = check("chlo." + op, "--type", "f32", "--lowering", "classic");
    assertThat(maxUlp(result)).isCloseTo(ulps, within(1e-5));
    assertThat(at(result, "not_correctly_rounded")).isEqualTo(misrounded);
    assertThat(at(result, "defects")).isEqualTo("{}");
  }

  @Test
  void countsTheResultsOfErfAboveOne() {
    JsonObject result = check("chlo.erf", "--type", "f32", "--lowering", "classic");
    assertThat(at(result, "defects.range.count")).isEqualTo("152068");
    assertThat(at(result, "defects.range.example.input")).isEqualTo("0x40671065");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0x4e000001", "0xbf000123", "0x00000123", "0xffa00001"})
  void findsOnePlantedFault(String planted, @TempDir Path folder) {
    Path lowered =
        new Programs(folder)
            .unary(
                "planted",
                "f32",
                "%b = arith.bitcast %x : T to i32",
                "%p = arith.constant " + planted + " : i32",
                "%hit = arith.cmpi eq, %b, %p : i32",
                "%w = arith.constant 0.25 : T",
                "%t = math.tanh %x : T",
                "%r = arith.select %hit, %w, %t : T");
    JsonObject result = check("stablehlo.tanh", lowered);
    assertThat(at(result, "not_correctly_rounded")).isEqualTo("1");
    assertThat(at(result, "replay")).endsWith("--at " + planted);
  }
}
