package org.ulpgate.conformance.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.tablegen.Pattern;
import org.ulpgate.interpreter.lowering.tablegen.PatternFile;
import org.ulpgate.interpreter.lowering.tablegen.PatternWriter;
import org.ulpgate.interpreter.text.Source;

/** {@code lower --emit td}, and what comes of reading its output back. */
class EmitTableGenTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"accurate", "classic", "portable-fma"})
  void everyPatternReadsBackAsTheSameExpression(String name) {
    LoweringSet set = Lookup.lowerings(name);
    PatternFile file = PatternFile.of(Source.of("set.td", PatternWriter.print(set)));
    Expressions expressions = new Expressions();
    for (Pattern pattern : file.patterns()) {
      assertThat(pattern.problem()).isEmpty();
      int types = 0;
      for (ElementType type : Modules.usualTypes()) {
        PatternFile.Outcome outcome = file.instantiate(pattern, type);
        assertThat(outcome).isNotInstanceOf(PatternFile.Unsupported.class);
        if (outcome instanceof PatternFile.Applied applied) {
          types++;
          assertThat(expressions.number(applied.lowered()))
              .as("%s in %s", pattern.op(), type)
              .isEqualTo(expressions.number(set.apply(applied.source()).module()));
        }
      }
      assertThat(types).as("%s", pattern.location()).isPositive();
    }
  }

  /** Gives two programs one number just if they compute their results by the same ops. */
  private static final class Expressions {
    private final Map<List<Object>, Integer> known = new HashMap<>();

    int number(ModuleOp module) {
      Region body = module.entry().body();
      Map<Value, Integer> numbers = new HashMap<>();
      Map<Value, Op> pairs = new HashMap<>();
      body.arguments().forEach(argument -> numbers.put(argument, -1 - numbers.size()));
      for (Op op : body.ops().subList(0, body.ops().size() - 1)) {
        Value result = op.results().get(0);
        List<Integer> operands = op.operands().stream().map(numbers::get).toList();
        List<Object> meaning = List.of(op.name(), op.attributes(), result.type(), operands);
        // The sets see through real(complex(a, b)); patterns leave that to the canonicalizer.
        int part = List.of("stablehlo.real", "stablehlo.imag").indexOf(op.name());
        Op pair = part < 0 ? null : pairs.get(op.operands().get(0));
        numbers.put(
            result,
            pair == null
                ? known.computeIfAbsent(meaning, key -> known.size())
                : numbers.get(pair.operands().get(part)));
        if (op.name().equals("stablehlo.complex")) {
          pairs.put(result, op);
        }
      }
      return Objects.requireNonNull(numbers.get(body.results().get(0)));
    }
  }

  @ParameterizedTest
  @CsvSource({"chlo.asin, f16", "chlo.erf, f32", "stablehlo.sqrt, c64"})
  void thePatternsCheckToTheFiguresOfTheSet(String op, String type) throws IOException {
    Path patterns =
        Files.writeString(folder.resolve("a.td"), Command.of("lower", "--emit", "td").out());
    JsonObject ofSet = Command.check(op, "--type", type, "--samples", 2000);
    JsonObject ofPatterns = Command.check(op, patterns, "--type", type, "--samples", 2000);
    for (String key : List.of("verdict", "max_ulp", "not_correctly_rounded", "worst")) {
      assertThat(ofPatterns.get(key)).as(key).isNotNull().isEqualTo(ofSet.get(key));
    }
  }

  @Test
  void aProgramNarrowsThePatternsToItsOps() throws IOException {
    String text = Modules.print(Modules.ofOneOp("chlo.cosh", ElementType.F32));
    Path program = Files.writeString(folder.resolve("cosh.mlir"), text);
    assertThat(Command.ulpgate("lower", program, "--emit", "td").out())
        .contains("(CHLO_CoshOp TensorOf<[F32]>:$x)")
        .doesNotContain("CHLO_ErfOp");
  }

  @ParameterizedTest
  @CsvSource({
    "--emit=cpp, --lowering=classic, 'takes mlir, td or c'",
    "--emit=td, --pass=canonicalize, takes no --patterns or --pass",
    "--emit=mlir, --lowering=classic, name a FILE"
  })
  void aRequestThatCannotBeMetIsRefused(String emit, String other, String message) {
    Command refused = Command.of("lower", emit, other);
    assertThat(refused.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(refused.err()).contains(message);
  }
}
