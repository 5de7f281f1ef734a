package org.ulpgate.conformance.cli;

import static org.assertj.core.api.Assertions.assertThat;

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
import org.ulpgate.conformance.job.Job;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.job.Targets;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.conformance.tool.run.Target;
import org.ulpgate.interpreter.ir.DataFlow;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.lowering.tablegen.PatternFile;
import org.ulpgate.interpreter.text.Source;

/** TableGen patterns under check and lower. */
class TableGenTest {
  private static final String ATAN =
      "def : Pat<(CHLO_AtanOp NonComplexElementType:$x),"
          + " (StableHLO_Atan2Op $x, (StableHLO_ConstantLike<\"1\"> $x))>;\n";
  private static final String WRONG_ATAN = ATAN.replace("\"1\"", "\"2\"");

  private static final String PREAMBLE =
      """
      /* a /* nested */ comment with def : Pat< in it */
      #ifndef GUARD
      #define GUARD
      include "mlir/IR/OpBase.td"
      class Like<string value> : NativeCodeCall<"like($_builder, " # value # ", $0)">;
      def Odd : Type<CPred<[{ isOdd($_self) ; } ] }]>, "odd \\" type">;
      def Note { int x = -1; }
      #else
      def : Pat<(unbalanced
      #endif
      """;

  @TempDir Path folder;

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private Command check(String patterns, String type) throws IOException {
    return Command.of("check", file("p.td", patterns), "--type", type, "--samples", "20000");
  }

  @Test
  void eachPatternOfAnOpIsCheckedAndItsFailureReplays() throws IOException {
    for (String text : List.of(ATAN + WRONG_ATAN, ATAN.strip() + WRONG_ATAN)) {
      Command both = check(PREAMBLE + text, "f16");
      assertThat(both.status()).isEqualTo(ExitStatus.FAILED);
      assertThat(both.headlines()).hasSize(2);
      assertThat(both.headlines().get(0)).contains("chlo.atan f16", "p.td:11", "PASS");
      assertThat(both.replayed().headlines()).singleElement().asString().contains("FAIL");
    }
  }

  @Test
  void anIncludedPatternIsCheckedAndReplaysAmongThoseThatIncludeIt() throws IOException {
    Files.createDirectories(folder.resolve("a/b"));
    file("a/inc.td", "def : Pat<(MHLO_AtanhOp $x), (CHLO_AtanOp $x)>;");
    for (String spelling : List.of("../inc.td", "a/inc.td")) {
      String root = file("a/b/p.td", ATAN.strip() + " include \"" + spelling + "\"");
      Command both = Command.of("check", root, "--type", "f8E5M2");
      assertThat(both.headlines()).hasSize(2);
      assertThat(both.headlines().get(1)).contains("a/inc.td:1)   FAIL");
      assertThat(both.replayed().headlines())
          .singleElement()
          .asString()
          .contains("inc.td:1)   FAIL");
      assertThat(Command.of("check", root + ":1", "--type", "f8E5M2").status()).isZero();
    }
  }

  @Test
  void anIncludeThatIsNotFoundIsNamed() throws IOException {
    Command missing = check(ATAN + "include \"mhlo/IR/hlo_patterns.td\"", "f8E5M2");
    assertThat(missing.status()).isEqualTo(ExitStatus.INCONCLUSIVE);
    assertThat(missing.out())
        .contains("UNDECIDED", "p.td:2:1: the patterns of \"mhlo/IR/hlo_patterns.td");
    assertThat(check(ATAN + "include \"stablehlo/dialect/ChloOps.td\"", "f8E5M2").status())
        .isZero();
  }

  @Test
  void macrosHoldAcrossFilesAndOnlyAGuardEndsACycle() throws IOException {
    file("inc.td", "#ifndef INC\n#define INC\ninclude \"inc.td\"\n" + ATAN + "#endif\n");
    String twice = "include \"inc.td\"\n".repeat(2);
    Command guarded = check(twice + "#ifndef INC\n" + WRONG_ATAN + "#endif", "f8E5M2");
    assertThat(guarded.headlines()).singleElement().asString().contains("inc.td:4)   PASS");
    file("inc.td", "include \"p.td\"");
    Command cycle = check(twice, "f8E5M2");
    assertThat(cycle.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(cycle.err()).contains("p.td:1:9: ", "inc.td includes itself");
  }

  @Test
  void aGateNoticesAChangeInAnIncludedFile() throws IOException {
    String gate =
        file(
            "ulpgate.toml",
            "[[check]]\npatterns = \"p.td\"\nop = \"chlo.tan\"\ntypes = [\"f8E5M2\"]");
    file("p.td", "def : Pat<(CHLO_TanOp $x), (MHLO_TanOp $x)>; include \"inc.td\"");
    file("inc.td", "");
    assertThat(Command.of("gate", gate, "--update").status()).isZero();
    assertThat(Command.of("gate", gate).status()).isZero();
    file("inc.td", "def : Pat<(MHLO_TanOp $x), (MHLO_NegOp $x)>;");
    assertThat(Command.of("gate", gate).status()).isEqualTo(ExitStatus.FAILED);
  }

  @Test
  void theHelpersOfMulhiAreKnown() throws IOException {
    String text =
        """
        def : Pat<(CHLO_MulhiOp $a, $b),
          (StableHLO_ConvertOp (StableHLO_ShiftRightLogicalOp
            (StableHLO_MulOp:$wide (StableHLO_ConvertOpUpcast $a), (StableHLO_ConvertOpUpcast $b)),
            (GetShiftAmountConstant $a, $wide))),
          [(IsSignedIntegerLessThan64Bit $a)]>;
        """;
    assertThat(check(text, "i8").status()).isZero();
    assertThat(check(text, "ui8").out()).contains("nothing to check");
    assertThat(check(text, "i48").out()).contains("twice as wide as i48");
    String unsigned = text.replaceAll("Upcast (\\$.)", "Upcast (StableHLO_ConvertToUnsigned $1)");
    assertThat(check(unsigned, "i8").status()).isEqualTo(ExitStatus.FAILED);
  }

  @ParameterizedTest
  @Tag("shared")
  @CsvSource({
    "ChloDecomposition",
    "StablehloCompatibilityExpander",
    "StablehloComplexMathExpander"
  })
  void stableHlosPatternsApplyButForAnInfinityThatATypeLacks(String name) {
    String file =
        System.getProperty("ulpgate.shared") + "/sources/stablehlo/" + name + "Patterns.td";
    List<Job> jobs = Targets.of(file).select().jobs();
    assertThat(jobs).isNotEmpty();
    for (Job job : jobs) {
      if (job.target() instanceof Target.Declined declined) {
        assertThat(declined.result().message()).contains("InfValue has no value in f");
      }
    }
  }

  @Test
  void lineEndsAndAByteOrderMarkChangeNothing() throws IOException {
    String text = PREAMBLE + WRONG_ATAN;
    assertThat(check("\uFEFF" + text.replace("\n", "\r\n"), "f8E5M2"))
        .isEqualTo(check(text, "f8E5M2"));
  }

  @Test
  void aFileWithNothingToCheckDoesNotPass() throws IOException {
    for (String text :
        List.of(
            "", PREAMBLE, ATAN, "def : Pat<(CHLO_ConstantOp $v), (StableHLO_ConstantOp $v)>;")) {
      Command nothing = check(text, "c64");
      assertThat(nothing.status()).isEqualTo(ExitStatus.INCONCLUSIVE);
      assertThat(nothing.out()).contains("nothing to check");
    }
    assertThat(Command.of("check", file("q.td", ATAN) + ":2").status())
        .isEqualTo(ExitStatus.BAD_INPUT);
  }

  @Test
  void withoutATypeEachThatTheConstraintsAllowIsChecked() throws IOException {
    String text =
        """
        def : Pat<(MHLO_SubtractOp TensorOf<[I8, I4]>:$a, $b), (MHLO_AddOp $a, (MHLO_NegOp $b))>;
        def : Pat<(HLO_NotOp $a), (HLO_XorOp $a, (HLO_ConstantLike<"-1"> $a)), [(I8Tensor $a)]>;
        """;
    Command all = Command.of("check", file("p.td", text));
    assertThat(all.status()).isZero();
    assertThat(all.headlines().stream().map(line -> line.substring(0, line.indexOf(" ("))))
        .containsExactly("stablehlo.subtract i4", "stablehlo.subtract i8", "stablehlo.not i8");
    assertThat(Command.of("check", "mhlo.not", folder + "/p.td").headlines()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          def : Pat<(CHLO_TanOp $x), (MyTan $x)>;                                | 2:29: MyTan is not
          def : Pat<(CHLO_TanOp Odd:$x), (HLO_TanOp $x)>;                        | 2:23: Odd is not
          def : Pat<(CHLO_TanOp $x), (HLO_TanOp $x), [(IsFast $x)]>;             | IsFast is not
          def : Pat<(CHLO_TanOp $x), (HLO_TanOp $x, HighestAccuracy)>;           | HighestAccuracy is not
          def : Pat<(CHLO_TanOp $x), (HLO_ConstantLike<"1/2"> $x)>;              | "1/2"> is not
          def : Pat<(CHLO_TanOp $x), (HLO_ConstantLike<"1" # "0"> $x)>;          | HLO_ConstantLike is not
          def : Pat<(CHLO_TanOp $x), !con((HLO_TanOp), (HLO_TanOp $x))>;         | that TableGen computes
          def : Pat<(CHLO_TanOp $x), (CHLO_TanOp (CHLO_TanOp $x))>;              | without end
          def : Pat<(CHLO_TanOp $x), (HLO_IsFiniteOp $x)>;                       | is expected
          def : Pat<(HLO_AddOp F32Tensor:$x, F64Tensor:$y), $x>;                 | no arguments of one type
          def : Pat<(TF_TanOp $x), (HLO_TanOp $x)>;                              | TF_TanOp is not
          def : Direct<CHLO_TanOp, HLO_TanOp>;                                   | made by Direct
          class Mine : Pat<(CHLO_TanOp $x), $x>; def : Mine;                     | made by Mine
          foreach op = [CHLO_TanOp] in def : Pat<(op $x), $x>;                   | inside 'foreach'
          def HLO_ConvertToUnsigned : NativeCodeCall<"getConvertOpUpcast($0)">;  | definition of HLO_ConvertToUnsigned
          defm : Many<1>;                                                        | made by Many
          """)
  void anUnsupportedPatternIsNamedAndTheOthersAreChecked(String pattern, String reason)
      throws IOException {
    Command mixed = check(ATAN + pattern, "f8E5M2");
    assertThat(mixed.status()).isEqualTo(ExitStatus.INCONCLUSIVE);
    assertThat(mixed.out()).contains(reason, "p.td:2)   UNSUPPORTED", "p.td:1)   PASS");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          def : Pat<(CHLO_TanOp $x), (HLO_TanOp $x>;           | 1:28: '(' is not closed
          def : Pat<(CHLO_TanOp $x), (HLO_TanOp $y)>;          | 1:39: $y is not bound
          def : Pat<(CHLO_TanOp $x), (HLO_AddOp $x $x)>;       | 1:42: expected ','
          def : Pat<(CHLO_TanOp $x), (HLO_AddOp $x)>;          | 1:29: HLO_AddOp takes 2 arguments
          def : Pat<(CHLO_TanOp $x), (HLO_TanOp:$x $x)>;       | 1:29: $x is bound twice
          def : Pat<(CHLO_TanOp $x)>;                          | 1:10: a pattern needs a source and
          def : Pat<(CHLO_TanOp $x), ()>;                      | 1:28: expected the name of an op
          def Pat<(CHLO_TanOp $x), $x>;                        | 1:5: expected ':'
          def Helper : Other                                   | 2:1: expected ';'
          def : Other<"open>;                                  | 1:13: the string does not end
          /* open                                              | 1:1: the comment does not end
          func.func @main()                                    | 1:11: "@" has no meaning
          """)
  void malformedTableGenIsRefusedWithItsPlace(String text, String error) throws IOException {
    Command refused = check(text + "\n" + ATAN, "f16");
    assertThat(refused.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(refused.err()).contains("p.td:" + error);
  }

  @Test
  void aResultIsLoweredFurtherByThePatternOfMostBenefit() throws IOException {
    String caller = "def : Pat<(MHLO_AtanhOp $x), (CHLO_AtanOp $x)>;\n";
    assertThat(check(caller, "f8E5M2").out()).contains("keeping chlo.atan");
    String preferred = WRONG_ATAN.replace(">;", ", [], [], (addBenefit 1)>;");
    String program =
        file(
            "p.mlir",
            """
            func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
              %0 = "mhlo.atanh"(%x) : (tensor<?xf32>) -> tensor<?xf32>
              return %0 : tensor<?xf32>
            }
            """);
    Command lowered =
        Command.of("lower", program, "--patterns", file("p.td", caller + ATAN + preferred));
    assertThat(lowered.status()).isZero();
    assertThat(lowered.out()).contains("stablehlo.atan2", "dense<2.0").doesNotContain("chlo.");
    Command declined =
        Command.of(
            "lower",
            program,
            "--patterns",
            file("p.td", caller + ATAN.replace("StableHLO_Atan2", "My")));
    assertThat(declined.status()).isEqualTo(ExitStatus.INCONCLUSIVE);
    assertThat(declined.err()).contains("p.td:2:", "MyOp");
  }

  @Test
  void bindingsAttributesAndSourcesOfSeveralOpsAreRead() throws IOException {
    String text =
        """
        def Modulus : Pat<(StableHLO_AbsOp NonComplexElementType:$x),
          (StableHLO_SelectOp
            (StableHLO_CompareOp $x, (StableHLO_NegOp:$minus $x),
              StableHLO_ComparisonDirectionValue<"LT">, (STABLEHLO_DEFAULT_COMPARISON_TYPE)),
            $minus, $x)>;
        def : Pat<(StableHLO_RsqrtOp $x, ConstDefaultResultAccuracyAttr),
          (StableHLO_DivOp (StableHLO_ConstantLike<"0x1p0f">:$one $x),
            (StableHLO_SqrtOp $x, ConstDefaultResultAccuracyAttr))>;
        def : Pat<(StableHLO_NegOp (StableHLO_SubtractOp $a, $b)), (StableHLO_SubtractOp $b, $a)>;
        def : Pat<(StableHLO_MaxOp $a, $a), (replaceWithValue $a)>;
        """;
    Command floats = check(text, "f8E5M2");
    // |-0| is +0, and -(a - a) is -0 for each of the 248 finite values.
    assertThat(floats.headlines().stream().map(line -> line.contains("PASS")))
        .containsExactly(false, true, false, true);
    assertThat(floats.out()).contains("zero_sign  1 result", "zero_sign  248 results");
    assertThat(check(text, "i8").out()).contains("3 checks: 3 pass");
  }

  @Test
  void opsCarryThePlaceOfTheirNameInThePatternFile() {
    PatternFile file = PatternFile.of(Source.of("p.td", ATAN.replace(", (", ",\n  (")));
    PatternFile.Applied applied =
        (PatternFile.Applied) file.instantiate(file.patterns().get(0), ElementType.F32);
    assertThat(
            applied.lowered().entry().body().ops().stream()
                .map(op -> op.name() + " " + op.location()))
        .startsWith("stablehlo.constant p.td:3:4", "stablehlo.atan2 p.td:2:4");
  }

  @Test
  @Tag("shared")
  void tensorFlowsPatternsHaveTheDataFlowOfTheClassicLowerings() {
    String name =
        System.getProperty("ulpgate.shared") + "/sources/chlo_legalize_to_hlo_patterns.td";
    for (String type : List.of("f16", "f32", "c64")) {
      List<Job> jobs = Targets.of(name).withType(type).select().jobs();
      assertThat(jobs).hasSize(type.equals("c64") ? 2 : 10);
      for (Job job : jobs) {
        Pair pair = (Pair) job.target();
        if (!type.equals("c64")) {
          ModuleOp classic = Lookup.lowerings("classic").apply(pair.source()).module();
          assertThat(
                  DataFlow.same(classic, classic.entry(), pair.lowered(), pair.lowered().entry()))
              .as(pair.name())
              .isTrue();
        }
      }
    }
  }
}
