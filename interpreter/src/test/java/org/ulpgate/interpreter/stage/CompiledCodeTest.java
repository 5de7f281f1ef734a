package org.ulpgate.interpreter.stage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.eval.UnrolledFunction;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.text.Source;

/**
 * Holds the raising of random programs, and of what compilers make of them, against their runs in
 * lli and mlir-runner. The property {@code programs} sets how many of each language.
 */
@Tag("long")
class CompiledCodeTest {
  private static final Path LLVM = Path.of("/usr/lib/llvm-22");
  private static final int PROGRAMS = Integer.getInteger("programs", 25);
  private static final int PER_BATCH = 25;
  private static final int INPUTS = 4;
  private static final String TO_LOOPS =
      "--one-shot-bufferize=allow-return-allocs-from-loops --convert-linalg-to-loops --convert-vector-to-scf=full-unroll --expand-strided-metadata --lower-affine";
  private static final String TO_LLVM =
      "--convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts";

  @TempDir Path folder;

  private static long argument(int program, int input, int which) {
    Random random = new Random((program * 31L + input * 2L + which) * 0x9E3779B97F4A7C15L);
    return random.nextLong() >> (input * 16);
  }

  private static String each(int first, IntFunction<String> text) {
    return IntStream.range(first, first + PER_BATCH).mapToObj(text).collect(Collectors.joining());
  }

  /** A template with the function, a unique name and two arguments, for each input. */
  private static String calls(int first, String template) {
    return each(
        first,
        f ->
            IntStream.range(0, INPUTS)
                .mapToObj(
                    i -> template.formatted(f, f + "_" + i, argument(f, i, 0), argument(f, i, 1)))
                .collect(Collectors.joining()));
  }

  @Test
  void llvmIrGivesWhatLliGives() throws Exception {
    assumeTrue(Files.exists(LLVM.resolve("bin/lli")), "LLVM 22 is not installed");
    for (int first = 0; first < PROGRAMS; first += PER_BATCH) {
      String functions =
          RandomLlvm.TABLE + each(first, seed -> new RandomLlvm(seed).text.toString());
      String main =
          "@format = constant [6 x i8] c\"%lld\\0A\\00\"\ndeclare i32 @printf(ptr, ...)\ndefine i32 @main() {\n"
              + calls(
                  first,
                  "%%r%2$s = call i64 @f%1$d(i64 %3$d, i64 %4$d)\ncall i32 (ptr, ...) @printf(ptr @format, i64 %%r%2$s)\n")
              + "ret i32 0\n}\n";
      String due = tool("lli -O0", functions + main);
      compare(first, "random.ll", functions, due);
      compare(first, "optimised.ll", tool("opt -O2 -S", functions), due);
    }
  }

  @Test
  void mlirGivesWhatMlirRunnerGives() throws Exception {
    assumeTrue(Files.exists(LLVM.resolve("bin/mlir-runner")), "MLIR 22 is not installed");
    for (int first = 0; first < PROGRAMS; first += PER_BATCH) {
      String functions = each(first, seed -> new RandomMlir(seed).text.toString());
      String main =
          "func.func @main() {\n"
              + calls(
                  first,
                  "%%a%2$s = arith.constant %3$d : i64\n%%b%2$s = arith.constant %4$d : i64\n%%r%2$s = call @f%1$d(%%a%2$s, %%b%2$s) : (i64, i64) -> i64\nvector.print %%r%2$s : i64\n")
              + "return\n}\n";
      String loops = tool("mlir-opt " + TO_LOOPS, functions + main);
      String llvm = tool("mlir-opt " + TO_LLVM, loops);
      String due =
          tool(
              "mlir-runner -entry-point-result=void -shared-libs="
                  + LLVM.resolve("lib/libmlir_c_runner_utils.so.22.1"),
              llvm);
      compare(first, "random.mlir", functions, due);
      compare(first, "loops.mlir", loops, due);
      compare(first, "llvm.mlir", llvm, due);
    }
  }

  private void compare(int first, String name, String text, String printed) {
    ModuleOp module = Stages.parse(Source.of(name, text), Limits.DEFAULT);
    Iterator<String> due = printed.lines().iterator();
    ModuleOp source = Modules.ofOneOp("arith.addi", ElementType.I64);
    for (int f = first; f < first + PER_BATCH; f++) {
      List<Raised.Body> bodies =
          Raised.of(source, module.enteredAt(module.function("f" + f, module.location()))).bodies();
      List<String> expected = Stream.generate(due::next).limit(INPUTS).toList();
      for (Raised.Body body : bodies) {
        ScalarFunction raised =
            UnrolledFunction.of(
                    body.lowered(), body.lowered().entry(), List.of(Shape.SCALAR, Shape.SCALAR))
                .elements();
        for (int i = 0; i < INPUTS; i++) {
          long[] input = {argument(f, i, 0), argument(f, i, 1)};
          assertThat(raised.flags().evaluate(input))
              .as("@f%d of %s: %s", f, name, body.note())
              .containsOnly(0);
          assertThat("" + raised.kernel().evaluate(input)[0])
              .as("@f%d of %s at input %d", f, name, i)
              .isEqualTo(expected.get(i));
        }
      }
    }
  }

  private String tool(String command, String input) throws Exception {
    Path in = Files.writeString(folder.resolve("in"), input);
    Process process =
        new ProcessBuilder((LLVM.resolve("bin") + "/" + command).split(" ", -1))
            .redirectInput(in.toFile())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("errors").toFile())
            .start();
    int status = process.waitFor();
    assertThat(status)
        .as("%s: %.2000s", command, Files.readString(folder.resolve("errors")))
        .isZero();
    return Files.readString(folder.resolve("out"));
  }
}
