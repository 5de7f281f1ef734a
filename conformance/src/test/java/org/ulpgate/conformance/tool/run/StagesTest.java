package org.ulpgate.conformance.tool.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.conformance.Command.at;
import static org.ulpgate.conformance.Command.check;
import static org.ulpgate.conformance.Command.ulpgate;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.Command;

/**
 * LLVM IR, calling conventions and bisect. The cases in MLIR are in {@code verdicts/stages.mlir}.
 */
class StagesTest {
  private static final Path DUMP =
      Path.of(
          System.getProperty("ulpgate.root"),
          "conformance/src/test/resources/docs/stages/dump.mlir");
  private static final String LOOP =
      """
      define void @f(ptr %x, ptr %y, i32 %n) {
        %any = icmp sgt i32 %n, 0
        br i1 %any, label %body, label %done
      body:
        %i = phi i32 [ 0, %0 ], [ %next, %body ]
        %from = getelementptr half, ptr %x, i32 %i
        %to = getelementptr half, ptr %y, i32 %i
        %v = load half, ptr %from, align 2
        %e = call half @llvm.exp.f16(half %v)
        %r = fsub half %e, 0xH3C00
        store half %r, ptr %to, align 2
        %next = add nuw nsw i32 %i, 1
        %more = icmp slt i32 %next, %n
        br i1 %more, label %body, label %done
      done:
        ret void
      }
      """;

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Path function(String name, String type, String body) throws IOException {
    String text = "define T @f(T %x) {\n" + body.replace("; ", "\n") + "\nret T %r\n}\n";
    return write(name, text.replaceAll("\\bT\\b", type));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          i8   | %r = add T %x, 1     | %r = add nsw T %x, 1                           | poison      | 1
          i8   | %r = add T %x, 1     | %r = or disjoint T %x, 1                       | poison      | 128
          i8   | %r = add nuw T %x, 1 | %r = call T @llvm.uadd.sat.i8(T %x, T 1)       | mismatch    |
          i8   | %r = and T %x, 7     | %r = call range(T 0, 7) T @llvm.umin.i8(T %x, T 7) | poison  | 249
          i8   | %r = add T %x, 0     | %w = zext T %x to i200; %s = shl nuw i200 %w, 193; %t = lshr i200 %s, 193; %r = trunc i200 %t to T | poison | 128
          i8   | %r = add T %x, 1     | %p = add nuw T %x, 1; %r = freeze T %p         | mismatch    | 1
          i8   | %p = add nuw T %x, 1; %r = freeze T %p | %r = add T %x, 1             | unspecified | 1
          i8   | %r = add T %x, 1     | %p = add nsw T %x, 1; %c = icmp eq T %p, 0; br i1 %c, label %a, label %a; a:; %r = add T 1, %x | undefined | 1
          i8   | %r = add T %x, 0     | %m = alloca T; store T %x, ptr %m; %w = load i16, ptr %m; %r = trunc i16 %w to T | undefined | 256
          half | %r = fneg T %x       | %r = fneg nnan T %x                            | poison      | 2046
          half | %r = fmul T %x, 2.0  | %r = fmul T %x, f0x4000; %u = fadd T +inf, -qnan | mismatch  |
          """)
  void flagsPoisonAndFreeze(String type, String source, String lowered, String defect, String count)
      throws IOException {
    JsonObject result = check(function("a.ll", type, source), function("b.ll", type, lowered));
    assertThat(at(result, "defects." + defect + ".count"))
        .as("%s", result)
        .isEqualTo(count == null ? "" : count);
  }

  @Test
  void aLoopIsExplainedByItsOwnLines() throws IOException {
    Path file = write("expm1.ll", LOOP);
    Path page = folder.resolve("page.html");
    Command command = ulpgate("explain", "math.expm1", file, "--html", page);
    assertThat(command.out()).contains("FAIL   all 65,536 inputs", "Blame line 10");
    assertThat(Files.readString(page)).contains("Blame line 10");
  }

  @Test
  void foldersAndTheGateTakeLlvmIr() throws IOException {
    write(
        "e.source.mlir",
        "func.func @main(%x: f16) -> f16 {\n%r = math.exp %x : f16\nreturn %r : f16\n}");
    write("e.lowered.ll", LOOP.replace("0xH3C00", "0.0"));
    assertThat(ulpgate("check", folder).headlines())
        .singleElement()
        .asString()
        .contains("e f16   PASS");
    Path gate = write("ulpgate.toml", "[[check]]\npairs = \".\"\n");
    assertThat(ulpgate("gate", gate, "--update").status()).isZero();
    assertThat(ulpgate("gate", gate).status()).isZero();
    write("e.lowered.ll", LOOP.replace("0xH3C00", "0xH0001"));
    assertThat(ulpgate("gate", gate).status()).isOne();
  }

  @Test
  void whatCannotBeReadIsBadInputOrUnsupported() throws IOException {
    Command typo = ulpgate("check", "math.exp", write("a.ll", LOOP.replace("%e, 0xH", "%f, 0xH")));
    assertThat(typo.status()).isEqualTo(2);
    assertThat(typo.err()).contains("a.ll:10:18: %f is not defined");
    Command unfit = ulpgate("check", "math.fma", write("b.ll", LOOP));
    assertThat(unfit.status()).isEqualTo(2);
    assertThat(unfit.err()).contains("(!llvm.ptr, !llvm.ptr, i32) -> (), but the source has");
    for (String valid :
        List.of(
            "atomicrmw fadd ptr %to, half %e seq_cst",
            "call half @mystery(half %e)", "fpext half %e to fp128")) {
      Path file = write("c.ll", LOOP.replace("fsub half %e, 0xH3C00", valid));
      assertThat(ulpgate("check", "math.exp", file).status()).as(valid).isEqualTo(3);
    }
  }

  @Test
  void bisectNamesTheFirstPassThatFails() throws IOException {
    Command command = ulpgate("bisect", DUMP, "--json", "-");
    assertThat(command.status()).isOne();
    assertThat(command.results())
        .map(result -> at(result, "name") + " " + at(result, "verdict"))
        .containsExactly(
            "convert-elementwise-to-linalg pass",
            "one-shot-bufferize pass",
            "convert-linalg-to-loops pass",
            "convert-math-to-llvm fail",
            "cse fail");
    List<String> lines = Files.readAllLines(DUMP);
    int blamed =
        lines.indexOf(
            lines.stream().filter(line -> line.contains("intr.log")).findFirst().orElseThrow());
    assertThat(ulpgate("bisect", DUMP).out())
        .contains(
            "first to break the budget: convert-math-to-llvm\n" + DUMP + ":" + (blamed + 1) + ": ");
  }

  @Test
  void aHeaderWithColoursOrPastedSpacesStillStartsAStage() throws IOException {
    write("dump.mlir", "\033[1m" + Files.readString(DUMP).replace("IR Dump", "IR\u00a0Dump"));
    assertThat(ulpgate("bisect", folder.resolve("dump.mlir"), "--at=1", "--json", "-").results())
        .hasSize(5);
  }

  @Test
  void bisectPassesOverAStageThatCannotBeRead() throws IOException {
    function("1_first.ll", "i8", "%r = add T %x, %x");
    function("2_same.ll", "i8", "%r = shl T %x, 1");
    write("3_foreign.mlir", "not a program");
    assertThat(ulpgate("bisect", folder).status()).isEqualTo(3);
    function("10_wrong.ll", "i8", "%r = shl nsw T %x, 1");
    assertThat(ulpgate("bisect", folder).out())
        .contains(
            "first to break the budget: 10_wrong, unless one that was passed over does: 3_foreign");
  }

  @Test
  @Tag("shared")
  void everySharedPipelineGetsAVerdict() {
    List<JsonObject> results =
        ulpgate("check", Command.SHARED.resolve("pipelines"), "--samples", 500, "--json", "-")
            .results();
    assertThat(results).hasSize(115).allMatch(result -> at(result, "verdict").matches("pass|fail"));
  }
}
