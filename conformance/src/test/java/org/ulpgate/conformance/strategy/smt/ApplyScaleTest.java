package org.ulpgate.conformance.strategy.smt;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.cli.Main;

/** Lowers tosa.apply_scale and checks the result, as a user would. */
class ApplyScaleTest {
  private static final String SOURCE =
      """
      func.func @main(%v: TYPE, %m: i32, %s: i8) -> i32 {
        %0 = tosa.apply_scale %v, %m, %s {rounding_mode = MODE_ROUND} : (TYPE, i32, i8) -> i32
        return %0 : i32
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"SINGLE, false", "DOUBLE, false", "SINGLE, true", "DOUBLE, true"})
  void provesBothLoweringsOfI32(String mode, boolean halves) throws IOException {
    JsonObject result = check("i32", mode, halves, text -> text);

    assertThat(result.get("verdict").getAsString()).isEqualTo("pass");
    assertThat(result.get("coverage").getAsString()).isEqualTo("proved");
  }

  @Test
  void reportsTheOverflowOfI48TimesI32() throws IOException {
    assertMismatch(check("i48", "SINGLE", false, text -> text));
  }

  @Test
  void reportsACarryThatIsTakenTooOften() throws IOException {
    assertMismatch(check("i32", "DOUBLE", true, text -> text.replace("ugt", "uge")));
  }

  private static void assertMismatch(JsonObject result) {
    assertThat(result.get("verdict").getAsString()).isEqualTo("fail");
    assertThat(result.getAsJsonObject("defects").keySet()).containsExactly("mismatch");
  }

  private JsonObject check(String type, String mode, boolean halves, UnaryOperator<String> edit)
      throws IOException {
    String source = write("source.mlir", SOURCE.replace("TYPE", type).replace("MODE", mode));
    String pass = "tosa-to-arith=include-apply-rescale use-32-bit=" + halves;
    String lowered = write("lowered.mlir", edit.apply(run("lower", source, "--pass", pass)));
    return JsonParser.parseString(run("check", source, lowered, "--json", "-"))
        .getAsJsonObject()
        .getAsJsonArray("results")
        .get(0)
        .getAsJsonObject();
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private static String run(String... arguments) {
    StringWriter out = new StringWriter();
    Main.run(new PrintWriter(out), new PrintWriter(Writer.nullWriter()), arguments);
    return out.toString();
  }
}
