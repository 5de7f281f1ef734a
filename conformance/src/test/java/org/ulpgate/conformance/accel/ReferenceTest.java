package org.ulpgate.conformance.accel;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.api.Check;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.check.CheckOptions;

/** A sweep of a range gives the result that the definition alone does. */
class ReferenceTest {
  @TempDir private Path folder;

  /** Ties among subnormals, a line with a tail of 2^-100, and the edge of overflow. */
  @ParameterizedTest
  @CsvSource({"-1e-42, 1e-42", "1e-30, 1.00001e-30", "88.72, 88.73"})
  void aRangeIsSweptAsTheDefinitionHasIt(double low, double high) throws IOException {
    String program =
        """
        func.func @main(%%x: f32) -> f32 {
          %%half = arith.constant 0.5 : f32
          %%e = math.exp %%x : f32
          %%t = math.tanh %%x : f32
          %%p = arith.%s %%t, %%e : f32
          %%h = arith.mulf %%x, %%half : f32
          %%r = arith.subf %%p, %%h : f32
          return %%r : f32
        }
        """;
    Path source = Files.writeString(folder.resolve("source.mlir"), program.formatted("mulf"));
    Path lowered = Files.writeString(folder.resolve("lowered.mlir"), program.formatted("divf"));
    compare(source, lowered, low, high);
  }

  @Test
  void aLookupInATableIsSweptAndItsOneWrongInputFound() throws IOException {
    String program =
        """
      func.func @main(%%x: tensor<i32>) -> tensor<i32> {
        %%t = stablehlo.constant dense<[3, 5, 7, 9]> : tensor<4xi32>
        %%s = stablehlo.dynamic_slice %%t, %%x, sizes = [1] : (tensor<4xi32>, tensor<i32>) -> tensor<1xi32>
        %%v = stablehlo.reshape %%s : (tensor<1xi32>) -> tensor<i32>
        %%k = stablehlo.constant dense<1234567> : tensor<i32>
        %%is = stablehlo.compare EQ, %%x, %%k : (tensor<i32>, tensor<i32>) -> tensor<i1>
        %%r = stablehlo.select %%is, %s, %%v : tensor<i1>, tensor<i32>
        return %%r : tensor<i32>
      }
      """;
    Path source = Files.writeString(folder.resolve("source.mlir"), program.formatted("%v"));
    Path lowered = Files.writeString(folder.resolve("lowered.mlir"), program.formatted("%k"));
    JsonObject result = Command.check(source, lowered);
    assertThat(Command.at(result, "coverage")).isEqualTo("exhaustive");
    assertThat(Command.at(result, "defects.mismatch.count")).isEqualTo("1");
  }

  static Stream<String> ordinaryPairs() throws IOException {
    try (Stream<Path> files = Files.list(Command.SHARED.resolve("ordinary"))) {
      return files
          .map(Path::toString)
          .filter(name -> name.endsWith(".source.mlir") && !name.contains("and_with_one"))
          .sorted()
          .toList()
          .stream();
    }
  }

  @Tag("shared")
  @ParameterizedTest
  @MethodSource("ordinaryPairs")
  void soAreRangesOfEverydayPairs(String source) {
    Random random = new Random(Path.of(source).getFileName().toString().hashCode());
    for (int exponent : new int[] {-90, -14, 3, 40}) {
      double start =
          Math.scalb(1 + random.nextDouble(), exponent + random.nextInt(4))
              * (random.nextBoolean() ? 1 : -1);
      compare(
          Path.of(source),
          Path.of(source.replace(".source.", ".lowered.")),
          start,
          start + Math.abs(start) * 0x1p-11);
    }
  }

  private static void compare(Path source, Path lowered, double low, double high) {
    Check check = Check.pair(source, lowered).with(CheckOptions.DEFAULT.withRange(low, high));
    assertThat(figures(new Ulpgate().check(check)))
        .as("from %s to %s", low, high)
        .contains("exhaustive")
        .isEqualTo(figures(new Ulpgate().withReference(true).check(check)));
  }

  private static String figures(Report report) {
    return report.json().replaceAll("\"(seconds|engine)\": [^,}\\s]+| --reference", "");
  }
}
