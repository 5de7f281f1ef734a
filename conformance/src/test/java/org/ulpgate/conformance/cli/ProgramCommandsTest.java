package org.ulpgate.conformance.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.tool.suite.Exclusions;

/** The commands that take programs: run, lower and conform. */
class ProgramCommandsTest {
  private static final String ERF =
      """
      func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
        %0 = chlo.erf %x : tensor<?xf32> -> tensor<?xf32>
        return %0 : tensor<?xf32>
      }
      """;

  /** erf(1) is 0.8427007929..., and the classic lowering is 36 steps off at the tiny input. */
  private static final String CHECKED =
      """
      func.func @test() {
        %x = stablehlo.constant dense<[1.0, 0x00e0b62f]> : tensor<2xf32>
        %0 = chlo.erf %x : tensor<2xf32> -> tensor<2xf32>
        check.expect_eq_const %0, dense<[0.8427007929, 0x00fd8f59]> : tensor<2xf32>
        return
      }
      """;

  private static final String WRONG = CHECKED.replace("0.8427007929", "0.8");
  private static final String UNKNOWN = CHECKED.replace("chlo.erf", "stablehlo.all_reduce");

  @TempDir Path folder;
  private String out = "";
  private String err = "";

  private int ulpgate(String... arguments) {
    Command command = Command.of(arguments);
    out = command.out();
    err = command.err();
    return command.status();
  }

  private String file(String name, String... sections) throws IOException {
    return Files.writeString(folder.resolve(name), String.join("// -----\n", sections)).toString();
  }

  @Test
  void lowerRunsPassesWithTheirOptions() throws IOException {
    String scale =
        file(
            "scale.mlir",
            """
            func.func @main(%v: i32, %m: i32, %s: i8) -> i32 {
              %r = tosa.apply_scale %v, %m, %s {double_round = true} : (i32, i32, i8) -> i32
              return %r : i32
            }
            """);
    assertThat(ulpgate("lower", scale, "--pass", "tosa-to-arith")).isZero();
    assertThat(out).contains("tosa.apply_scale");
    assertThat(
            ulpgate(
                "lower",
                scale,
                "--pass",
                "tosa-to-arith=include-apply-rescale=true use-32-bit=false"))
        .isZero();
    assertThat(out).contains("i64").doesNotContain("tosa");
    assertThat(ulpgate("lower", scale, "--pass", "tosa-to-arith{include-apply-rescale use-32-bit}"))
        .isZero();
    assertThat(out).doesNotContain("i64", "tosa");
    assertThat(
            ulpgate(
                "run",
                file("halves.mlir", out),
                "--arg",
                "1",
                "--arg",
                "1073741824",
                "--arg",
                "32"))
        .isZero();
    assertThat(out).contains("1").doesNotContain("0");
    assertThat(ulpgate("lower", scale, "--pass", "tosa-to-arith=fast")).isEqualTo(2);
    assertThat(err).contains("no option fast");
    assertThat(ulpgate("lower", scale, "--pass", "inline")).isEqualTo(2);
    assertThat(err).contains("no pass inline", "tosa-to-arith");
  }

  @Test
  void runTakesLiteralsAndArrays() throws IOException {
    String erf = file("erf.mlir", ERF);
    assertThat(ulpgate("run", erf, "--arg", "[-inf, 0, 1]")).isZero();
    assertThat(out).isEqualToIgnoringNewLines("dense<[-1.0, 0.0, 0.8427008]> : tensor<3xf32>");
    String results = folder.resolve("results").toString();
    String array = results + "/out0.npy";
    assertThat(ulpgate("run", erf, "--arg", "dense<inf> : tensor<2xf32>", "--out", results))
        .isZero();
    assertThat(ulpgate("run", erf, "--arg", array, "--function", "@main")).isZero();
    assertThat(out).startsWith("dense<[0.8427008, 0.8427008]>");
    assertThat(ulpgate("run", erf, "--arg", array, "--out", results)).isEqualTo(2);
    assertThat(err).contains("it is an input");
  }

  @Test
  void runTracesEveryValueAndReadsArchives() throws IOException {
    String program =
        file(
            "twice.mlir",
            """
      func.func @main(%x: tensor<i32>, %y: tensor<i32>) -> tensor<i32> {
        %0 = call @less(%x, %y) : (tensor<i32>, tensor<i32>) -> tensor<i32>
        %1 = call @less(%0, %y) : (tensor<i32>, tensor<i32>) -> tensor<i32>
        return %1 : tensor<i32>
      }
      func.func private @less(%a: tensor<i32>, %b: tensor<i32>) -> tensor<i32> {
        %d = stablehlo.subtract %a, %b : tensor<i32>
        return %d : tensor<i32>
      }
      """);
    Path trace = folder.resolve("trace");
    assertThat(ulpgate("run", program, "--arg", "9", "--arg", "2", "--trace", trace.toString()))
        .isZero();
    assertThat(trace.toFile().list())
        .containsExactlyInAnyOrder("main.0.npy", "main.1.npy", "less.d.npy", "less.d-2.npy");
    String archive = folder.resolve("in.npz").toString();
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(Path.of(archive)))) {
      zip.putNextEntry(new ZipEntry("y.npy"));
      Files.copy(trace.resolve("less.d.npy"), zip);
      zip.putNextEntry(new ZipEntry("x.npy"));
      Files.copy(trace.resolve("less.d-2.npy"), zip);
    }
    assertThat(ulpgate("run", program, "--arg", archive)).isZero();
    assertThat(out).startsWith("dense<-9>");
    assertThat(ulpgate("run", program, "--arg", archive + ":y", "--arg", "1")).isZero();
    assertThat(out).startsWith("dense<5>");
    assertThat(ulpgate("run", program, "--arg", archive + ":z", "--arg", "1")).isEqualTo(2);
    assertThat(err).contains("in.npz:z: no such array among y, x");
    assertThat(ulpgate("run", program, "--arg", file("text.npz", "no zip"))).isEqualTo(2);
    assertThat(err).contains("text.npz: cannot read");
  }

  /** The form is as StableHLO 1.17 prints it. */
  @Test
  void aCompositeMeansItsDecompositionWhateverItsRegionsHold() throws IOException {
    String source =
        file(
            "composite.mlir",
            """
            func.func @main(%x: tensor<f16>) -> tensor<f16> {
              %0 = stablehlo.composite "my.op" %x ({
              ^bb0(%y: tensor<f16>):
                %z = "my.unknown"(%y) : (tensor<f16>) -> tensor<f16>
                stablehlo.return %z : tensor<f16>
              }, {
                stablehlo.return
              }) {decomposition = @impl} : (tensor<f16>) -> tensor<f16>
              return %0 : tensor<f16>
            }
            func.func private @impl(%x: tensor<f16>) -> tensor<f16> {
              %0 = stablehlo.negate %x : tensor<f16>
              return %0 : tensor<f16>
            }
            """);
    assertThat(ulpgate("lower", source)).isZero();
    assertThat(out).contains("my.unknown");
    assertThat(ulpgate("run", file("printed.mlir", out), "--arg", "2")).isZero();
    assertThat(out).startsWith("dense<-2.0>");
    assertThat(ulpgate("check", "stablehlo.negate", source)).as(() -> out + err).isZero();
    assertThat(ulpgate("check", "stablehlo.abs", source)).isEqualTo(1);
  }

  @Test
  void whatABroadcastKnowsOfItsDimensionsIsVerified() throws IOException {
    String text =
        """
        func.func @main(%x: tensor<?xf32>, %s: tensor<1xi32>) -> tensor<?xf32> {
          %0 = stablehlo.dynamic_broadcast_in_dim %x, %s, dims = [0]
            {known_expanding_dimensions = array<i64: 0>, known_nonexpanding_dimensions = array<i64>}
            : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
          return %0 : tensor<?xf32>
        }
        """;
    assertThat(ulpgate("run", file("b.mlir", text), "--arg", "[1]", "--arg", "[2]")).isZero();
    for (String wrong : new String[] {"array<i64: 0>}", "array<i64: 1>}"}) {
      assertThat(ulpgate("lower", file("b.mlir", text.replace("array<i64>}", wrong)))).isEqualTo(2);
      assertThat(err).contains("b.mlir:2:3: ");
    }
  }

  @Test
  void runRefusesWrongArguments() throws IOException {
    String erf = file("erf.mlir", ERF);
    assertThat(ulpgate("run", erf)).isEqualTo(2);
    assertThat(err).contains("erf.mlir:1:1: @main takes (tensor<?xf32>)");
    assertThat(ulpgate("run", erf, "--arg", "[[1]]")).isEqualTo(2);
    assertThat(ulpgate("run", erf, "--function", "other")).isEqualTo(2);
    assertThat(err).contains("no function @other");
  }

  @Test
  void anUnsupportedSectionDoesNotStopTheNext() throws IOException {
    String file = file("two.mlir", UNKNOWN, WRONG);
    assertThat(ulpgate("run", file)).isEqualTo(1);
    assertThat(err)
        .contains("two.mlir:3:3: stablehlo.all_reduce is not supported", "two.mlir:11:3: check");
    assertThat(ulpgate("conform", file)).isEqualTo(1);
    assertThat(out).contains("two.mlir:3:3:", "two.mlir:11:3:");
  }

  @Test
  void lowerPrintsAProgramThatRuns() throws IOException {
    assertThat(ulpgate("lower", file("erf.mlir", ERF), "--lowering", "classic")).isZero();
    assertThat(ulpgate("run", file("lowered.mlir", out), "--arg", "[0x00e0b62f]")).isZero();
    assertThat(out).startsWith("dense<2.3285752e-38>");
    assertThat(
            ulpgate(
                "lower", file("bf16.mlir", ERF.replace("f32", "bf16")), "--lowering", "classic"))
        .isEqualTo(3);
    assertThat(out).contains("chlo.erf");
    assertThat(err).contains("bf16.mlir:2:3: classic declines chlo.erf");
  }

  @Test
  void conformGivesEachFileItsVerdict() throws IOException {
    assertThat(ulpgate("conform", folder.toString())).isEqualTo(3);
    String good = file("a.mlir", CHECKED);
    assertThat(ulpgate("conform", good)).isZero();
    assertThat(ulpgate("conform", good, "--lowering", "classic")).isEqualTo(1);
    assertThat(ulpgate("conform", file("b.mlir", ERF))).isEqualTo(3);
    assertThat(ulpgate("conform", file("c.mlir", CHECKED, UNKNOWN))).isEqualTo(3);
    file("d.mlir", WRONG);
    assertThat(ulpgate("conform", folder.toString(), "--json", "-")).isEqualTo(1);
    assertThat(out).containsSubsequence("\"pass\"", "\"undecided\"", "\"unsupported\"", "\"fail\"");
    assertThat(err).contains("4 files: 1 pass, 1 fail, 1 undecided, 1 unsupported");
    assertThat(ulpgate("conform", good, file("e.mlir", "nonsense"))).isEqualTo(2);
    assertThat(ulpgate("conform", good, good + ".missing")).isEqualTo(2);
  }

  @Test
  void anExcludedFileMustStillFail() throws IOException {
    String list = file("list.txt", "# known\r\n\r\nwrong.mlir: erf(1) is not 0.8\r\n");
    file("good.mlir", CHECKED);
    file("wrong.mlir", WRONG);
    assertThat(ulpgate("conform", folder.toString(), "--exclusions", list)).isZero();
    assertThat(ulpgate("conform", file("also_wrong.mlir", WRONG), "--exclusions", list))
        .isEqualTo(1);
    assertThat(ulpgate("conform", file("wrong.mlir", CHECKED), "--exclusions", list)).isEqualTo(1);
    assertThat(out).contains("take it off the exclusion list");
  }

  @Test
  @Tag("shared")
  void stableHlosSuitePassesButForItsOwnMistakes() {
    String suite = System.getProperty("ulpgate.shared") + "/suites/stablehlo";
    String list = System.getProperty("ulpgate.root") + "/conformance/stablehlo-exclusions.txt";
    assertThat(ulpgate("conform", suite, "--exclusions", list)).as(() -> out + err).isZero();
    long present =
        Exclusions.read(list).reasons().keySet().stream()
            .filter(path -> Files.exists(Path.of(suite, path)))
            .count();
    assertThat(out).contains(present + " excluded");
  }
}
