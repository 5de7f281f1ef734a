package org.ulpgate.conformance.tool.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.lowering.fold.PlantedRules;
import org.ulpgate.interpreter.lowering.fold.Rule;
import org.ulpgate.interpreter.lowering.fold.Rules;
import org.ulpgate.numerics.format.FloatFormat;

class RuleCheckerTest {
  private static final List<ElementType> FEW_TYPES =
      Stream.of("i1", "i2", "i3", "i8", "index", "f8E5M2", "f8E4M3", "f4E2M1FN")
          .map(name -> ElementType.named(name).orElseThrow())
          .toList();

  @Test
  void findsTheUnsoundClassicRulesAndNoOthers() {
    Map<String, String> faults = faults(RuleChecker.check(Rules.all(true), FEW_TYPES, "classic"));

    assertThat(faults)
        .containsOnlyKeys(
            "ceildivsi of constants",
            "floordivsi of constants",
            "IndexCastOfIndexCast",
            "BitcastOfBitcast",
            "trunci(ext x)",
            "identity of addf",
            "SelectI1Simplify",
            "subi(x, x)",
            "xori(x, x)",
            "cmpi(x, x)");
    assertThat(faults.get("ceildivsi of constants"))
        .isEqualTo("ceildivsi(c0: i3, c1: i3): i3 at c0 = -4, c1 = 2 is -2, but becomes 2");
    assertThat(faults.get("IndexCastOfIndexCast")).endsWith("at x = 1 is -1, but becomes 1");
    assertThat(faults.get("SelectI1Simplify")).contains("y = poison").endsWith("becomes poison");
    assertThat(faults.get("subi(x, x)")).endsWith("which has no shape");
  }

  @Test
  void passesTheCorrectedRules() {
    assertThat(faults(RuleChecker.check(Rules.all(false), FEW_TYPES, null))).isEmpty();
  }

  @Test
  @Tag("long")
  void passesTheCorrectedRulesInEveryFloatFormatToo() {
    List<ElementType> types =
        Stream.concat(
                RuleChecker.TYPES.stream(), Stream.of(FloatFormat.values()).map(ElementType::of))
            .distinct()
            .toList();

    assertThat(faults(RuleChecker.check(Rules.all(false), types, null))).isEmpty();
  }

  @Test
  void findsPoisonFromFlagsThatNoLongerHold() {
    assertThat(fault(PlantedRules.KEEPS_FLAGS)).contains("addi n").endsWith("becomes poison");
  }

  @Test
  void findsNewUndefinedBehaviour() {
    assertThat(fault(PlantedRules.ADDS_A_TRAP))
        .endsWith("x = false is false, but becomes undefined");
  }

  @Test
  void shrinksACounterexampleAtAWideType() {
    assertThat(fault(PlantedRules.WRONG_ONLY_WHEN_WIDE)).contains("at x = 0, c0 = -1 is -1");
  }

  @Test
  void searchesWideFloats() {
    assertThat(fault(PlantedRules.WRONG_ONLY_IN_F64)).endsWith("x = -0 is -0, but becomes 0");
  }

  @Test
  void verifiesTheNewOps() {
    assertThat(fault(PlantedRules.BUILDS_A_BAD_CAST)).contains("does not verify", "wider");
  }

  @Test
  void doesNotPassARuleThatNeverApplies() {
    assertThat(check(PlantedRules.NEVER_APPLIES).result().verdict()).isEqualTo(Verdict.UNDECIDED);
  }

  @Test
  void writesTheWitnessAsJson() {
    JsonObject result =
        JsonParser.parseString(RuleReport.json(List.of(check(PlantedRules.WRONG_ONLY_IN_F64))))
            .getAsJsonObject()
            .getAsJsonArray("results")
            .get(0)
            .getAsJsonObject();

    assertThat(result.get("verdict").getAsString()).isEqualTo("fail");
    assertThat(result.get("coverage").getAsString()).isEqualTo("search");
    assertThat(result.get("defects").toString())
        .contains("\"mismatch\"", "\"input\":[\"0x8000000000000000\"]");
  }

  private static RuleResult check(Rule rule) {
    return RuleChecker.check(List.of(rule), RuleChecker.TYPES, null).get(0);
  }

  private static String fault(Rule rule) {
    Result result = check(rule).result();
    assertThat(result.verdict()).isEqualTo(Verdict.FAIL);
    return result.message();
  }

  private static Map<String, String> faults(List<RuleResult> results) {
    return results.stream()
        .map(RuleResult::result)
        .filter(result -> result.verdict() != Verdict.PASS)
        .collect(Collectors.toMap(Result::name, Result::message));
  }
}
