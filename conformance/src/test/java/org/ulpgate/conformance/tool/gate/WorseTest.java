package org.ulpgate.conformance.tool.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What makes a program worse, and what does not. */
class WorseTest {
  private Project project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Project(folder);
  }

  /**
   * Gates exp, scaled by a factor from a low input up to a high one: three words for each fault.
   */
  private Project exp(String type, String keys, String... faults) {
    StringBuilder text = new StringBuilder();
    text.append("func.func @main(%x: T) -> T {\n");
    text.append(
        "%e = math.exp %x : T\n%one = arith.constant 1.0 : T\n%y0 = arith.mulf %e, %one : T\n");
    for (int i = 0; i < faults.length; i++) {
      String[] words = faults[i].split(" ", -1);
      text.append(
          """
          %low# = arith.constant LOW : T
          %high# = arith.constant HIGH : T
          %by# = arith.constant BY : T
          %above# = arith.cmpf oge, %x, %low# : T
          %below# = arith.cmpf olt, %x, %high# : T
          %in# = arith.andi %above#, %below# : i1
          %off# = arith.mulf %e, %by# : T
          %y# = arith.select %in#, %off#, %LAST : T
          """
              .replace("#", "" + (i + 1))
              .replace("LAST", "y" + i)
              .replace("LOW", words[0])
              .replace("HIGH", words[1])
              .replace("BY", words[2]));
    }
    text.append("return %y").append(faults.length).append(" : T\n}\n");
    project.write("exp.mlir", text.toString().replace("T", type));
    return project.toml(
        "[[check]]\nop = 'math.exp'\nlowered = 'exp.mlir'\nsamples = 5000\n" + keys);
  }

  @ParameterizedTest
  @CsvSource({
    // A threshold moves by one input.
    "f64, 700.0 800.0 1.0e300, 699.9999999999999 800.0 1.0e300, defect: none -> infinity",
    "f32, 80.0 90.0 1.0e30, 79.99999 90.0 1.0e30, defect: none -> infinity",
    // A defect trades many inputs for a few.
    "f16, 9.0 10.0 100.0, 9.5 10.01 100.0, defect: none -> infinity at 0x4900",
    "f64, 600.0 700.0 1.0e300, 650.0 700.001 1.0e300, defect: none -> infinity",
    // An error grows beside a larger one, and within the budget.
    "f16, 1.0 1.1 1.5, 1.0 1.1 1.5;1.5 1.51 1.002, error for 1 <= x < 2",
    "f64, 1.0 1.1 1.5, 1.0 1.1 1.5;1.5 1.5000001 1.0000000000000004, error for 1 <= x < 2",
    // A flaw is mended, and a smaller one made in the same region.
    "f16, 1.0 1.1 1.5, 1.8 1.9 1.1, against the largest nearby",
    "f64, 1.0 1.1 1.5, 1.8 1.9 1.1, against the largest nearby",
    // An error grows by less than a search's luck, and nothing is gained.
    "f64, 1.0 1.1 1.5, 1.0 1.1 1.501, max error"
  })
  void aRegressionIsRedAndItsRepairIsGreen(String type, String old, String now, String reason) {
    exp(type, "", old.split(";")).adopt();
    assertThat(exp(type, "", now.split(";")).expect(1, "--verbose")).contains("WORSE", reason);
    assertThat(project.expect(0, "--update", "--loosen")).contains("Recorded");
    assertThat(exp(type, "").expect(0)).contains("1 improved");
  }

  @ParameterizedTest
  @CsvSource({
    "f64, 1.0 1.5 1.5, 1.0 1.5 1.25",
    "f64, 600.0 800.0 1.0e300, 700.0 800.0 1.0e300",
    // An infinity becomes a number, though no good one.
    "f16, 9.0 10.0 100.0, 9.0 10.0 1.01"
  })
  void aPartialRepairIsGreen(String type, String old, String now) {
    exp(type, "", old).adopt();
    assertThat(exp(type, "", now).expect(0)).contains("1 improved");
  }

  @Test
  void anAllowedDefectMayNotSpread() {
    exp("f16", "allow = 'infinity'", "10.0 11.0 100.0").adopt();
    assertThat(exp("f16", "allow = 'infinity'", "9.0 11.0 100.0").expect(1))
        .contains("defect: none -> infinity at 0x4880");
  }

  @Test
  void aRequiredPropertyMayNotBreakAnew() {
    String keys = "require = 'monotonicity'";
    exp("f16", keys, "1.0 1.9 1.5").adopt();
    assertThat(exp("f16", keys, "1.0 1.5 1.5").expect(1))
        .contains("break of monotonicity", "0x3e00");
  }

  @Test
  void aFlawThatWasAlwaysThereIsNoRegression() {
    exp("f64", "", "1.0 1.1 1.5").adopt();
    // As if an earlier search had missed it.
    project.write(
        "ulpgate.baseline",
        project.baseline().replace("verdict: fail", "verdict: pass").replaceAll(".*error.*\n", ""));
    assertThat(project.expect(0)).contains("1 known");
    assertThat(project.edit("exp.mlir", "%e, %one", "%one, %e").expect(0)).contains("1 known");
  }

  @Test
  void aNewSourceIsNotHeldAgainstTheOldLowering() {
    project.write("a.source.mlir", Project.SINH_SOURCE).write("a.lowered.mlir", Project.SINH);
    project.toml("[[check]]\npairs = '.'\n").adopt();
    assertThat(project.edit("a.source.mlir", "sinh", "tanh").expect(1)).contains("WORSE");
  }

  @Test
  void tensorsAreComparedOnTheSameInputs() {
    Project.released(project.root()).adopt();
    project.edit("sum.lowered.mlir", "dense<1.0>", "dense<1.01>");
    String report = project.expect(1);
    assertThat(report).contains("WORSE     sum.lowered.mlir", "1 WORSE");
    assertThat(report.lines()).allMatch(line -> line.length() < 500);
  }

  @Test
  void tensorsOfOpenShapesAreComparedToo() {
    String rows =
        """
        func.func @main(%x: tensor<?x3xf32>) -> tensor<?xf32> {
          %zero = stablehlo.constant dense<0.0> : tensor<f32>
          %m = stablehlo.OP %x, %x : tensor<?x3xf32>
          %e = stablehlo.tanh %m : tensor<?x3xf32>
          %y = stablehlo.reduce(%e init: %zero) applies stablehlo.add across dimensions = [1]
            : (tensor<?x3xf32>, tensor<f32>) -> tensor<?xf32>
          return %y : tensor<?xf32>
        }
        """;
    project.write("a.source.mlir", rows.replace("tanh %m", "tanh %x").replace("OP", "add"));
    project.write("a.lowered.mlir", rows.replace("OP", "maximum"));
    project.toml("[[check]]\npairs = '.'\nsamples = 100\n").adopt();
    assertThat(project.edit("a.lowered.mlir", "maximum", "minimum").expect(0)).contains("1 ok");
    assertThat(project.edit("a.lowered.mlir", "minimum", "add").expect(1)).contains("1 WORSE");
  }

  @Test
  void resultsAreTrackedApart() {
    assertThat(Project.released(project.root()).adopt().baseline()).contains("part: result 1\n");
    // Within the budget, and far below the flaw of tanh.
    assertThat(project.edit("two.lowered.mlir", "5.000000e-01", "5.005000e-01").expect(1))
        .contains("result 0, ")
        .doesNotContain("result 1, ");
  }

  @Test
  void anOpMayNotBeLeftAsItIs() {
    Project.released(project.root()).adopt();
    project.edit("two.lowered.mlir", "arith.mulf %8, %14", "math.tanh %arg0");
    assertThat(project.expect(1)).contains("math.tanh: lowered -> left as it is");
  }

  @Test
  void aFastMathFlagMayNotBeAdded() {
    project.withSinh("allow = 'fast_math'").adopt();
    assertThat(project.edit("sinh.mlir", "math.exp %x", "math.exp %x fastmath<afn>").expect(1))
        .contains("added flags", "afn on math.exp");
  }

  @Test
  void everyFunctionAndSectionOfALitFileIsGated() {
    String gap = "// -----\n";
    String source = Project.SINH_SOURCE.replace("@main", "@f") + gap + Project.SINH_SOURCE;
    String flawed = Project.SINH.replace("@main", "@f").replace("0.50", "0.51");
    project.write("a.source.mlir", source).write("a.lowered.mlir", flawed + gap + Project.SINH);
    assertThat(project.toml("[[check]]\npairs = '.'\n").adopt().baseline())
        .contains("part: @f\n", "part: @main\n");

    project.write("a.lowered.mlir", flawed + gap + Project.SINH.replace("0.16666667", "0.168"));
    assertThat(project.expect(1)).contains("@main, max error", "a.lowered.mlir:27: ");

    // A new section is held to its budget, and those after it to their own entries.
    project.write("a.source.mlir", Project.SINH_SOURCE.replace("@main", "@f") + gap + source);
    project.write(
        "a.lowered.mlir", Project.SINH.replace("@main", "@f") + gap + flawed + gap + Project.SINH);
    assertThat(project.expect(0)).contains("1 known");

    project.write("a.source.mlir", Project.SINH_SOURCE).write("a.lowered.mlir", Project.SINH);
    assertThat(project.expect(1)).contains("@f, figures: recorded -> none");
  }

  @Test
  void aDamagedProgramIsNoPass() {
    project.withSinh("").adopt().edit("ulpgate.baseline", "  H4sI", "  H5sI");
    assertThat(project.worsen("sinh.mlir").expect(1)).contains("recorded program", "is damaged");
  }
}
