package org.ulpgate.conformance.tool.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.result.Verdict;

class GateTest {
  private static final String TEST =
      """
      func.func @main() {
        %a = stablehlo.constant dense<2> : tensor<i32>
        %b = stablehlo.add %a, %a : tensor<i32>
        check.expect_eq_const %a, dense<2> : tensor<i32>
        check.expect_eq_const %b, dense<4> : tensor<i32>
        func.return
      }
      """;

  private static final String PATTERNS =
      """
      def : Pat<(CHLO_TanOp $x), (StableHLO_DivOp (StableHLO_SineOp $x), (StableHLO_CosineOp $x))>;
      """;

  private static final String NEEDLE = "0x3ff3c0ca428c59fb";

  private Project project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Project(folder);
  }

  @Test
  void aTeamAdoptsItAndCatchesAWorseCoefficient() {
    project.write("lib/sinh.source.mlir", Project.SINH_SOURCE);
    project.write("lib/sinh.lowered.mlir", Project.SINH);
    project.write("tests/add.mlir", TEST).write("other.mlir", Project.SINH_SOURCE);
    assertThat(project.expect(0, "--init")).contains("conform, pairs", "other.mlir");
    assertThat(project.expect(2, "--init")).contains("exists already");
    assertThat(project.expect(2)).contains("there is no", "ulpgate.baseline");
    assertThat(project.adopt().expect(0)).contains("2 checks: 2 ok");

    String report = project.worsen("lib/sinh.lowered.mlir").expect(1);
    // (0.18 - 1/6) x^3 is 6.1 steps of 2^-12 where sinh(x) reaches one half, at x = 0.481.
    assertThat(report)
        .contains("WORSE     lib/sinh.lowered.mlir")
        .containsPattern("max error: 0\\.5[0-9]+ ulp -> 6\\.[0-9]+ ulp at 0x37[9ab].\n")
        .containsPattern(
            "sinh.lowered.mlir:3: at x = 0\\.4[78][0-9]*\\. Blame line 3, the constant `0.18`")
        .contains("`0.1666");
    String next = report.lines().filter(line -> line.contains("next: ")).findFirst().orElseThrow();
    Command replay = Command.of(next.substring(next.indexOf("explain")).split(" ", -1));
    assertThat(replay.lastLine()).startsWith("Blame line 3");

    project.write("lib/sinh.lowered.mlir", Project.SINH);
    assertThat(project.expect(0)).contains("2 checks: 2 ok");
  }

  @Test
  void withoutABaselineBudgetsDecide() {
    assertThat(project.withSinh("").expect(0)).contains("1 new", "There is no baseline");
    assertThat(project.worsen("sinh.mlir").expect(1)).contains("FAILED", "sinh.mlir:3: ");
  }

  @Test
  void anErrorThatGrowsWithinItsBudgetFails() {
    project.withSinh("").adopt().edit("sinh.mlir", "0.16666667", "0.168");
    assertThat(project.expect(1)).contains("WORSE", "ulp of 4");
  }

  @Test
  void aKnownFlawPassesAndHidesNoGrowthElsewhere() {
    project.withSinh("").edit("sinh.mlir", "0.50", "0.51").adopt();
    assertThat(project.expect(0)).contains("1 known");
    String report = project.worsen("sinh.mlir").expect(1);
    assertThat(report).contains("error for 0.0625 <= x < 0.5", "sinh.mlir:3: ");
    assertThat(report).doesNotContain("max error");
  }

  @Test
  void anImprovementIsReportedAndThenHeld() {
    project.withSinh("").worsen("sinh.mlir").adopt().write("sinh.mlir", Project.SINH);
    assertThat(project.expect(0)).contains("improved", "--update records");
    assertThat(project.adopt().worsen("sinh.mlir").expect(1)).contains("WORSE");
  }

  @Test
  void looseningTakesItsOwnFlag() {
    String before = project.withSinh("").adopt().baseline();
    assertThat(project.worsen("sinh.mlir").expect(1, "--update")).contains("--loosen allows");
    assertThat(project.baseline()).isEqualTo(before);
    assertThat(project.expect(2, "--loosen")).contains("goes with --update");
    assertThat(project.expect(0, "--update", "--loosen")).contains("Recorded 1 check");
    assertThat(project.expect(0, "--update")).contains("up to date");
  }

  @Test
  void aLooserOptionFailsAndATighterOneDoesNot() {
    project.withSinh("max_ulp = 2\n").adopt();
    for (String keys :
        List.of(
            "max_ulp = 3",
            "",
            "max_ulp = 2\nabs_floor = 1e-3",
            "max_ulp = 2\nallow = [\"nan\"]",
            "max_ulp = 2\nrange = [0, 1]",
            "max_ulp = 2\nfma = true")) {
      assertThat(project.withSinh(keys).expect(1, "--update")).contains("not written");
    }
    assertThat(project.withSinh("max_ulp = 1").expect(0)).contains("budget: 2 -> 1");
    assertThat(project.withSinh("max_ulp = 0.25").expect(1)).contains("WORSE");
  }

  @Test
  void aCheckThatVanishesFails() throws IOException {
    project.write("a.mlir", Project.SINH).write("b.mlir", Project.SINH);
    project.toml("[[check]]\nop = \"math.sinh\"\nlowered = \"*.mlir\"\n").adopt();
    Files.delete(project.root().resolve("b.mlir"));
    assertThat(project.expect(1)).contains("VANISHED  math.sinh (b.mlir)");
    assertThat(project.expect(1, "--update")).contains("not written");
    assertThat(project.expect(0, "--update", "--loosen")).contains("Recorded 1 check");
  }

  @Test
  void aNewCheckMustPassOrBeLetIn() {
    project.write("a.mlir", Project.SINH);
    project.toml("[[check]]\nop = \"math.sinh\"\nlowered = \"*.mlir\"\n").adopt();
    assertThat(project.write("b.mlir", Project.SINH).expect(0)).contains("1 ok, 1 new");
    assertThat(project.worsen("b.mlir").expect(1, "--update")).contains("FAILED", "not written");
  }

  @Test
  void aRangeTightensWhileEveryInputStaysCovered() {
    project.withSinh("max_ulp = 10\nwithin = [{ range = [-0.1, 0.1], max_ulp = 1 }]\n");
    assertThat(project.worsen("sinh.mlir").expect(0)).contains("(sinh.mlir) in -0.1:0.1");
    assertThat(project.edit("ulpgate.toml", "0.1]", "0.4]").expect(1)).contains("1 new, 1 FAILED");

    // Only NaN takes the arm that is added here.
    project.withSinh("within = [{ range = [-inf, inf], max_ulp = 1 }]\n");
    project.edit(
        "sinh.mlir",
        "return %r",
        "%nan = arith.cmpf uno, %h, %h : f16\n%z = arith.constant 1.0 : f16\n"
            + "%s = arith.select %nan, %z, %r : f16\nreturn %s");
    assertThat(project.expect(1)).contains("2,046 nan", "1 new, 1 FAILED");
  }

  @Test
  void whatCannotBeCheckedNeverPassesUnseen() {
    project.withSinh("").adopt().write("sinh.mlir", Project.SINH_SOURCE);
    assertThat(project.expect(1)).contains("WORSE", "nothing was lowered");
    assertThat(project.expect(3, "--update", "--loosen")).contains("Nothing could be checked");
    assertThat(project.expect(3)).contains("1 known");

    project.write("good.mlir", Project.SINH).edit("ulpgate.toml", "sinh.mlir", "*.mlir").adopt();
    assertThat(project.expect(0)).contains("1 ok, 1 known");
    Outcome known = Gate.load(project.root().resolve("ulpgate.toml")).run("math.sinh (sinh.mlir)");
    assertThat(known.verdict()).isEqualTo(Verdict.UNDECIDED);
    assertThat(known.isKnown()).isTrue();
    assertThat(project.write("more.mlir", Project.SINH_SOURCE).expect(3)).contains("1 UNDECIDED");
  }

  @Test
  void aSelfCheckingFileMayNeitherFailAnewNorCheckLess() {
    project.write("t/add.mlir", TEST).toml("[[check]]\nconform = \"t\"\n").adopt();
    project.edit("t/add.mlir", "  check.expect_eq_const %a, dense<2> : tensor<i32>\n", "");
    assertThat(project.expect(1)).contains("assertions: 2 -> 1");

    project.write("t/add.mlir", TEST.replace("dense<4>", "dense<5>"));
    assertThat(project.expect(0, "--update", "--loosen")).contains("verdict: pass -> fail");
    assertThat(project.edit("t/add.mlir", "func.func", "\n\nfunc.func").expect(0))
        .contains("known");
    assertThat(project.edit("t/add.mlir", "%a, dense<2>", "%a, dense<3>").expect(1))
        .contains("WORSE");
    assertThat(project.write("t/add.mlir", "func.func @").expect(2)).contains("add.mlir:1:");
  }

  @Test
  void aPatternKeepsItsNameWhenItsLineMoves() {
    project.write("p.td", PATTERNS).toml("[[check]]\npatterns = \"*.td\"\ntypes = [\"f16\"]\n");
    assertThat(project.adopt().baseline()).contains("check: chlo.tan f16 (p.td)\n");
    assertThat(project.write("p.td", "// Moved.\n" + PATTERNS).expect(0)).doesNotContain("new");
    assertThat(project.edit("p.td", "Cosine", "Sine").expect(1)).contains("WORSE", "p.td:2: ");
  }

  @Test
  void aRecordedInputIsTriedAgain() {
    project.write("needle.mlir", needle("1.5"));
    project.toml("[[check]]\nop = \"math.exp\"\nlowered = \"needle.mlir\"\nsamples = 2000\n");
    assertThat(project.adopt().expect(0)).contains("1 ok");

    // As if a deeper search had once met the needle.
    project.edit(
        "ulpgate.baseline",
        "  max error",
        "  error for 1 <= x < 2: 0.6 at " + NEEDLE + "\n  max error");
    assertThat(project.write("needle.mlir", needle("1.75")).expect(1))
        .contains("WORSE", "at 0x3ff3c0ca428c59fb");
    assertThat(project.write("needle.mlir", needle("1.0")).expect(0)).contains("1 improved");
  }

  /** Scales exp at the one input whose scrambled bits match, which no bisection can find. */
  private static String needle(String factor) {
    long scrambled = Long.decode(NEEDLE) * 0x2545f4914f6cdd1dL;
    return """
        func.func @main(%x: f64) -> f64 {
          %bits = arith.bitcast %x : f64 to i64
          %odd = arith.constant 0x2545f4914f6cdd1d : i64
          %mixed = arith.muli %bits, %odd : i64
          %key = arith.constant KEY : i64
          %hit = arith.cmpi eq, %mixed, %key : i64
          %e = math.exp %x : f64
          %factor = arith.constant FACTOR : f64
          %off = arith.mulf %e, %factor : f64
          %y = arith.select %hit, %off, %e : f64
          return %y : f64
        }
        """
        .replace("KEY", Long.toString(scrambled))
        .replace("FACTOR", factor);
  }

  @Test
  void aSearchNeverShrinks() {
    project.write("needle.mlir", needle("1.0"));
    project
        .toml("[[check]]\nop = \"math.exp\"\nlowered = \"needle.mlir\"\nsamples = 2000\n")
        .adopt();
    assertThat(project.edit("ulpgate.toml", "2000", "1000").expect(1))
        .contains("coverage: a search of 2,000");
  }

  @Test
  void reportsNeverOverwriteWhatTheGateReads() {
    project.withSinh("").adopt();
    for (String input : List.of("ulpgate.toml", "ulpgate.baseline", "sinh.mlir")) {
      assertThat(project.expect(2, "--markdown", project.root().resolve(input)))
          .contains("it is an input");
    }
  }
}
