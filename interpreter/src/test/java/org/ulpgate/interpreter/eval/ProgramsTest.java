package org.ulpgate.interpreter.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.DataFlow;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;

/** Runs the self-checking programs among the test resources. */
class ProgramsTest {
  private static final List<String> FILES =
      List.of("integers", "floats", "movement", "tensors", "control", "spellings", "core");

  private static String text(String name) {
    try (InputStream in = ProgramsTest.class.getResourceAsStream("/programs/" + name + ".mlir")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void assertPasses(ModuleOp module, FuncOp function) {
    Evaluator.Outcome outcome = Evaluator.run(module, function, List.of(), Limits.DEFAULT);
    assertThat(outcome.failures()).isEmpty();
    assertThat(outcome.checks()).isPositive();
  }

  @TestFactory
  Stream<DynamicTest> everyFunctionPassesItsChecks() {
    return FILES.stream()
        .map(file -> Modules.parse(file, text(file)))
        .flatMap(
            module ->
                module.entries().stream()
                    .map(f -> dynamicTest(f.name(), () -> assertPasses(module, f))));
  }

  @Test
  void printedProgramsReadBackAndStillPass() {
    for (String file : FILES) {
      ModuleOp module = Modules.parse(file, text(file));
      ModuleOp again = Modules.parse(file, Modules.print(module));
      assertThat(Modules.print(again)).isEqualTo(Modules.print(module));
      for (FuncOp function : again.entries()) {
        assertThat(DataFlow.same(module, module.functions().get(function.name()), again, function))
            .isTrue();
        assertPasses(again, function);
      }
    }
  }

  @Test
  void lineEndsAndByteOrderMarkChangeNothing() {
    for (String file : FILES) {
      assertThat(Modules.print(Modules.parse(file, "\uFEFF" + text(file).replace("\n", "\r\r\n"))))
          .isEqualTo(Modules.print(Modules.parse(file, text(file))));
    }
  }
}
