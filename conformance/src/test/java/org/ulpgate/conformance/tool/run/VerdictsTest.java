package org.ulpgate.conformance.tool.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.ulpgate.conformance.Command.at;
import static org.ulpgate.conformance.Command.check;
import static org.ulpgate.conformance.Command.ulpgate;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.conformance.Command;
import org.ulpgate.interpreter.text.Source;

/**
 * Each section of the files in {@code verdicts} has a {@code @source} and a {@code @lowered}. Each
 * of its CHECK lines has options, then the right values of some fields of the result.
 */
class VerdictsTest {
  private static final String TANH =
      "func.func @%s(%%x: f16) -> f16 {\n%%r = math.tanh %%x : f16\nreturn %%r : f16 }\n";
  private static final String WIDE =
      """
      func.func @%s(%%x: f16) -> f16 {
        %%w = arith.extf %%x : f16 to f32
        %%t = math.%s %%w : f32
        %%r = arith.truncf %%t : f32 to f16
        return %%r : f16
      }
      """;

  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> cases() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    Path cases =
        Path.of(System.getProperty("ulpgate.root"), "conformance/src/test/resources/verdicts");
    try (Stream<Path> files = Files.list(cases)) {
      for (Path file : files.sorted().toList()) {
        for (Source section : Source.of(file.toString(), Files.readString(file)).sections()) {
          String name = file.getFileName() + ":" + section.firstLine() + " ";
          section
              .text()
              .lines()
              .filter(line -> line.startsWith("// CHECK "))
              .forEach(
                  line -> tests.add(dynamicTest(name + line, () -> run(section.text(), line))));
        }
      }
    }
    assertThat(tests).hasSizeGreaterThan(50);
    return tests;
  }

  private void run(String text, String line) throws IOException {
    Path file = write("case", text);
    List<Object> words =
        new ArrayList<>(List.of(file, file, "--function=source=lowered", "--witnesses", folder));
    Stream.of(line.split(" ", -1)).skip(2).filter(word -> !word.contains("=")).forEach(words::add);
    JsonObject result = check(words.toArray());
    for (String word : line.split(" ", -1)) {
      String[] field = word.split("=", -1);
      if (field.length == 2) {
        assertThat(at(result, field[0])).as("%s of %s", field[0], result).isEqualTo(field[1]);
      }
    }
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name + ".mlir"), text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "chlo.asinh --type f16 --lowering classic --require monotonicity",
        "chlo.acos --type bf16 --flush",
        "chlo.asinh --type f64 --lowering classic --samples 70000",
        "stablehlo.divide --type c64 --lowering classic --samples 3000"
      })
  void theReferenceGivesTheSameResult(String line) {
    JsonObject quick = check((Object[]) line.split(" ", -1));
    JsonObject reference = check((Object[]) (line + " --reference").split(" ", -1));
    assertThat(at(reference, "engine")).isEqualTo("plain");
    for (String field : List.of("engine", "seconds")) {
      quick.remove(field);
      reference.remove(field);
    }
    assertThat(reference).isEqualTo(quick);
  }

  @Test
  void everyFunctionOfEverySectionIsChecked() throws IOException {
    String split = "// -----\n";
    Path source =
        write("source", TANH.formatted("main") + TANH.formatted("f") + split + TANH.formatted("f"));
    Path lowered =
        write(
            "lowered",
            WIDE.formatted("f", "tanh")
                + WIDE.formatted("main", "tanh")
                + split
                + WIDE.formatted("f", "erf"));
    Command all = ulpgate("check", source, lowered, "--range", "1:2");
    assertThat(all.headlines())
        .zipSatisfy(
            List.of(".mlir f16   PASS", "@f f16   PASS", "@f#2 f16   FAIL"),
            (line, due) -> assertThat(line).contains(due));
    assertThat(ulpgate("check", source, lowered, "--range", "1:2", "--function", "f#1").status())
        .isZero();
    assertThat(ulpgate("check", source, lowered, "--function", "f").err())
        .contains("several sections have @f; pick one, such as f#1");
    assertThat(
            ulpgate("check", source, lowered, "--range", "1:2", "--function", "main=f#2").status())
        .isOne();
    assertThat(ulpgate("check", "math.tanh", lowered, "--range", "1:2").lastLine())
        .isEqualTo("3 checks: 2 pass, 1 fail");
    assertThat(ulpgate("check", source, lowered, "--function", "g").err())
        .contains("there is no function @g");
  }

  @Test
  void whatHasNoPartnerIsUndecidedAndNamed() throws IOException {
    Path one = write("one", WIDE.formatted("main", "tanh"));
    Path two = write("two", TANH.formatted("main") + TANH.formatted("extra"));
    Path invalid =
        write("invalid", TANH.formatted("main") + "// -----\n// expected-error\nfunc.func @");
    for (Command command : List.of(ulpgate("check", two, one), ulpgate("check", one, two))) {
      assertThat(command.status()).isEqualTo(3);
      assertThat(command.out()).contains("has no @extra");
    }
    assertThat(ulpgate("check", invalid, one).out())
        .contains("invalid.mlir:6:", "1 pass, 1 undecided");
  }

  @Test
  void aReportNamesWhatIsUnloweredAndAllThatIsUnsupported() throws IOException {
    assertThat(at(check("math.tanh", write("wide", WIDE.formatted("main", "tanh"))), "unlowered"))
        .isEqualTo("math.tanh");
    Path first =
        write(
            "first",
            TANH.formatted("main").replace("math.tanh %x : f16", "\"a.b\"(%x) : (f16) -> f16"));
    Path second = write("second", Files.readString(first).replace("a.b", "c.d"));
    assertThat(at(check(first, second), "message")).contains("a.b", "c.d");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1e10:1e11", "1e10:1e10", "1e-10:1e-9", "1.0001:1.0002", "-1e11:-1e10"})
  void aRangeWithNoValueIsRefused(String range) {
    assertThat(ulpgate("check", "chlo.erf", "--type", "f16", "--range", range).err())
        .contains("holds no value of f16");
  }

  @Test
  void aTensorWitnessIsSavedAndReplayed() throws IOException {
    Programs programs = new Programs(folder);
    String type = "tensor<40x50xbf16>";
    Path source = programs.unary("source", type, "%r = stablehlo.reverse %x, dims = [0] : T");
    Path lowered = programs.unary("lowered", type, "%r = stablehlo.reverse %x, dims = [1] : T");
    Path json = folder.resolve("result.json");
    Command failed =
        ulpgate("check", source, lowered, "--samples", 30, "--witnesses", folder, "--json", json);
    assertThat(failed.out()).containsPattern("got \\S+ at \\[\\d+, \\d+]").contains("-x.npy");
    assertThat((failed.out() + Files.readString(json)).lines())
        .allMatch(line -> line.length() < 400);
    assertThat(failed.replayed().headlines())
        .singleElement()
        .asString()
        .contains("FAIL   search of 1 input");
  }
}
