package org.ulpgate.conformance.tool.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.tool.gate.config.GateCheck;
import org.ulpgate.conformance.tool.gate.config.GateFile;
import org.ulpgate.interpreter.ir.Limits;

class GateFileTest {
  private Project project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Project(folder).withSinh("");
  }

  private void refuses(String toml, String place, String problem) {
    assertThat(project.toml(toml).expect(2)).contains("ulpgate.toml:" + place + ": ", problem);
  }

  private void refusesKeys(String keys, String place, String problem) {
    refuses(Project.SINH_CHECK + keys, place, problem);
  }

  private List<String> names(String toml) {
    return Gate.load(project.toml(toml).root().resolve("ulpgate.toml")).names();
  }

  @Test
  void nothingToCheckIsAnError() {
    refuses("", "1:1", "the gate is empty");
    refuses("check = []", "1:1", "the gate is empty");
    refuses("[[check]]\nmax_ulp = 1", "1:1", "a check needs one of");
    refuses("[[check]]\nop = []", "2:1", "'op' is empty");
    refuses("[[check]]\nop = \"chlo.erf\"\ntypes = []", "3:1", "'types' is empty");
    refuses("[[check]]\npairs = \".\"", "2:1", "there is no NAME.source.mlir");
    refuses("[[check]]\nconform = [\"*.mlir\", \"t/*\"]", "2:22", "'t/*' matches nothing");
    refusesKeys("exclude = \"*.mlir\"", "1:1", "nothing is left to check");
    project.write("none.td", "");
    refuses("[[check]]\npatterns = \"none.td\"", "2:1", "there is no pattern");
    project.write("tan.td", "def : Pat<(CHLO_TanOp $x), (StableHLO_SineOp $x)>;");
    refuses(
        "[[check]]\npatterns = \"*.td\"\nop = [\"chlo.tan\", \"chlo.erf\"]",
        "3:19",
        "no pattern for chlo.erf");
    refuses(
        "[[check]]\npatterns = \"*.td\"\ntypes = [\"f16\", \"i8\"]", "3:17", "no pattern for i8");
  }

  @Test
  void noKeyIsPassedOver() {
    refuses("[[checks]]\nop = \"chlo.erf\"", "1:1", "unknown key 'checks'");
    refuses("[defaults]\n  op = \"chlo.erf\"", "2:3", "unknown key 'op'");
    refusesKeys("max-ulp = 1", "4:1", "unknown key 'max-ulp'");
    refusesKeys("types = [\"f32\"]", "4:1", "unknown key 'types'");
    refusesKeys("primitive_ulp = { epx = 1 }", "4:19", "unknown key 'epx'");
    refusesKeys("[[check.within]]\nrange = [0, 1]\nfma = true", "6:1", "unknown key 'fma'");
    refuses("[[check]]\nconform = \".\"\nmax_ulp = 1", "3:1", "unknown key 'max_ulp'");
  }

  @Test
  void aBadValueIsRefusedWhereItStands() {
    refusesKeys("max_ulp = ", "4:11", "");
    refusesKeys("max_ulp = \"1\"", "4:1", "takes a number");
    refusesKeys("max_ulp = nan", "4:1", "takes a number");
    refusesKeys("max_ulp = -1", "4:1", "not negative");
    refusesKeys("abs_floor = inf", "4:1", "finite");
    refusesKeys("samples = 0.5", "4:1", "whole number");
    refusesKeys("samples = 9\ndepth = \"quick\"", "4:1", "not both");
    refusesKeys("allow = [\"nan\", \"all\"]", "4:17", "not 'all'");
    refusesKeys("range = [1, 0]", "4:1", "empty");
    refusesKeys("within = [{ range = [0, 1], max_ulp = 5 }]", "4:29", "can only tighten");
    refusesKeys("range = [0, 1]\nwithin = [{ range = [0, 2] }]", "5:13", "outside");
    refuses("[[check]]\nop = \"chlo.nope\"\ntypes = \"f16\"", "2:1", "no elementwise op");
    refuses("[[check]]\nop = \"chlo.erf\"\ntypes = [\"i8\"]", "3:10", "chlo.erf");
    refuses("[[check]]\nop = \"chlo.erf\"\nlowering = \"best\"", "3:1", "no lowering set");
    refuses(
        "[[check]]\nop = \"chlo.erf\"\ntypes = \"f64\"\ndepth = \"exhaustive\"",
        "1:1",
        "2^32 inputs");
    refuses("[[check]]\nop = \"math.sinh\"\ncommand = \"opt --cse\"", "3:1", "list of arguments");
    refuses("baseline = \"b\"\n" + Project.SINH_CHECK, "1:1", "--update' writes it");
  }

  @Test
  void namesAreUnique() {
    refusesKeys(Project.SINH_CHECK, "4:1", "here and on line 1");
    assertThat(names(Project.SINH_CHECK + Project.SINH_CHECK + "name = \"strict\""))
        .containsExactly("math.sinh (sinh.mlir)", "strict: math.sinh (sinh.mlir)");
  }

  @Test
  void listsAndDefaultsAreSpelledOut() {
    assertThat(
            names(
                """
                [defaults]
                fma = true
                [[check]]
                op = ["chlo.erf", "chlo.acos"]
                types = ["F16"]
                lowering = "classic"
                primitive_ulp = { exp = 2 }
                within = { range = [0, inf] }
                """))
        .containsExactly(
            "chlo.erf f16 (classic) [fma,exp=2]",
            "chlo.erf f16 (classic) [fma,exp=2] in 0:inf",
            "chlo.acos f16 (classic) [fma,exp=2]",
            "chlo.acos f16 (classic) [fma,exp=2] in 0:inf");
  }

  @Test
  void globsWorkAsInAShell() {
    for (String file : List.of("a/b/c.mlir", "a/[x].mlir", "a/.hidden/d.mlir", "old/e.mlir")) {
      project.write(file, "");
    }
    assertThat(names("[[check]]\nconform = \"**/*.mlir\"\nexclude = \"old\""))
        .containsExactly("a/[x].mlir", "a/b/c.mlir", "sinh.mlir");
    assertThat(names("[[check]]\nconform = \"a\"")).containsExactly("a/[x].mlir", "a/b/c.mlir");
    assertThat(names("[[check]]\nconform = [\"./a/[x].mlir\", \"{old,new}/?.mlir\"]"))
        .containsExactly("a/[x].mlir", "old/e.mlir");
  }

  @Test
  void filesAsWindowsSavesThemMeanTheSame() {
    project.worsen("sinh.mlir").adopt();
    for (String file : List.of("ulpgate.toml", "ulpgate.baseline")) {
      project.write(file, "\uFEFF" + project.read(file).replace("\n", " \r\n\r\n"));
    }
    assertThat(project.expect(0, "--update")).contains("1 known", "up to date");
  }

  @Test
  void anAccentIsTheSameHoweverItIsComposed() {
    project.withSinh("name = \"caf\\u00e9\"").adopt().withSinh("name = \"cafe\\u0301\"");
    assertThat(project.expect(0)).contains("1 ok");
  }

  @Test
  void aKeyPicksOneFunction() {
    project.write(
        "two.mlir", Project.SINH + Project.SINH.replace("@main", "@bad").replace("0.50", "0.7"));
    String check = "[[check]]\nop = 'math.sinh'\nlowered = 'two.mlir'\n";
    assertThat(project.toml(check).expect(1)).contains("@bad: fail");
    assertThat(project.toml(check + "function = 'main'").expect(0)).contains("(two.mlir) @main");
    assertThat(project.toml(check + "function = 'gone'").expect(2)).contains("no function @gone");
  }

  @Test
  void equalBitsReplacesTheBudget() {
    assertThat(project.withSinh("equal_bits = true").expect(1)).contains("equal bits required");
    assertThat(project.withSinh("equal_bits = true\nmax_ulp = 1").expect(2)).contains("not both");
    assertThat(project.withSinh("require = 'specified'").expect(0)).contains("1 new");
  }

  @ParameterizedTest
  @CsvSource({"9007199254740992, 0", "9007199254740993, 1"})
  void theEndsOfAnIntegerRangeAreExact(String high, int status) {
    String head = "func.func @main(%x: i64) -> i64 {\n%c = arith.constant 9007199254740992 : i64\n";
    project.write("a.source.mlir", head + "return %x : i64\n}");
    project.write("a.lowered.mlir", head + "%y = arith.minsi %x, %c : i64\nreturn %y : i64\n}");
    project.toml("[[check]]\npairs = '.'\nsamples = 999\nrange = [9007199254740991, " + high + "]");
    assertThat(project.expect(status)).contains("1 check");
  }

  @Test
  void aStarterNamesTheTypesThatItsPatternsTake() {
    Project patterns = new Project(project.root().resolve("td"));
    patterns.write("p.td", "def : Pat<(CHLO_ErfOp $x), (StableHLO_TanhOp $x)>;");
    assertThat(patterns.expect(0, "--init")).contains("patterns");
    assertThat(GateFile.read(patterns.root().resolve("ulpgate.toml"), Limits.DEFAULT).checks())
        .map(GateCheck::name)
        .containsExactly("chlo.erf f16 (p.td)", "chlo.erf f32 (p.td)", "chlo.erf f64 (p.td)");
  }

  @Test
  void aStarterForAnEmptyFolderIsNoPass() {
    Project empty = new Project(project.write("empty/README", "").root().resolve("empty"));
    assertThat(empty.expect(2)).contains("--init' writes one");
    assertThat(empty.expect(3, "--init")).contains("with no check");
    assertThat(empty.expect(2)).contains("the gate is empty");
  }
}
