package org.ulpgate.interpreter.lowering.fold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.ScalarType;

class RandomProgramTest {
  @Property(seed = "5", tries = 1500, shrinking = ShrinkingMode.OFF)
  void theCanonicalFormRefinesItsInputAndIsAFixedPoint(@ForAll long seed) throws Exception {
    RandomPrograms programs = new RandomPrograms(seed);
    String text = programs.function("main", 2, 8);
    ModuleOp source = Modules.parse("random", text);
    ModuleOp canonical = Canonicalizer.canonicalize(source, false).module();
    ModuleOp reread = Modules.parse("canonical", Modules.print(canonical));

    assertThat(Canonicalizer.canonicalize(reread, false).rewritten()).as(text).isZero();
    ScalarFunction before = ScalarFunction.of(source, source.entry());
    ScalarFunction after = ScalarFunction.of(reread, reread.entry());
    for (int i = 0; i < 30; i++) {
      long[] input = before.kernel().inputTypes().stream().mapToLong(programs::value).toArray();
      assertThat(refines(before, after, input)).as(text).isTrue();
    }
  }

  private static boolean refines(ScalarFunction before, ScalarFunction after, long[] input) {
    long[] excused = before.flags().evaluate(input);
    long[] flags = after.flags().evaluate(input);
    long[] due = before.kernel().evaluate(input);
    long[] got = after.kernel().evaluate(input);
    boolean refines = flags[due.length] == 0;
    for (int i = 0; i < due.length; i++) {
      refines &=
          excused[i] != 0
              || (flags[i] == 0 && agree(before.results().get(i).scalar(), due[i], got[i]));
    }
    return excused[due.length] != 0 || refines;
  }

  private static boolean agree(ScalarType type, long a, long b) {
    return a == b || (type.isNaN(a) && type.isNaN(b));
  }

  @Test
  @Tag("long")
  void foldedConstantsAgreeWithMlirOpt(@TempDir Path folder) throws Exception {
    RandomPrograms programs = new RandomPrograms(22);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 20_000; i++) {
      text.append(programs.function("f" + i, 0, 4));
    }
    ModuleOp source = Modules.parse("random", text.toString());
    ModuleOp ours = Canonicalizer.canonicalize(source, false).module();
    ModuleOp theirs = mlirOpt(Files.writeString(folder.resolve("in.mlir"), text));

    int compared = 0;
    for (String name : source.functions().keySet()) {
      // Where the program is poison or undefined, any constant is right.
      long[] flags = ScalarFunction.of(source, source.functions().get(name)).flags().evaluate();
      List<Tensor> mine = constants(ours.functions().get(name));
      List<Tensor> other = constants(theirs.functions().get(name));
      for (int i = 0; i < mine.size() && flags[mine.size()] == 0; i++) {
        Tensor a = mine.get(i);
        Tensor b = other.get(i);
        if (a != null && b != null && flags[i] == 0) {
          assertThat(agree(a.element().scalar(), a.bits(0, 0), b.bits(0, 0)))
              .as(() -> a + ", " + b + Modules.print(ModuleOp.of(source.functions().get(name))))
              .isTrue();
          compared++;
        }
      }
    }
    assertThat(compared).isGreaterThan(50_000);
  }

  private static ModuleOp mlirOpt(Path input) throws InterruptedException {
    String output = input.resolveSibling("out.mlir").toString();
    try {
      var command = List.of("mlir-opt-22", "--canonicalize", input.toString(), "-o", output);
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      assertThat(process.getInputStream()).isEmpty();
      assertThat(process.waitFor()).isZero();
    } catch (IOException e) {
      abort("mlir-opt-22 is not installed");
    }
    return Modules.read(output);
  }

  /** Each result, or null where it is not a constant. */
  private static List<Tensor> constants(FuncOp function) {
    Map<Value, Op> definitions = new HashMap<>();
    function.body().ops().forEach(op -> op.results().forEach(each -> definitions.put(each, op)));
    List<Tensor> results = new ArrayList<>();
    function.body().results().forEach(each -> results.add(Constants.of(definitions.get(each))));
    return results;
  }
}
