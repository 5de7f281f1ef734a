package org.ulpgate.interpreter.dialect.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Holds random programs against their compilation by LLVM. The property {@code programs} sets how
 * many.
 */
@Tag("long")
class MlirRunnerTest {
  private static final Path LLVM = Path.of("/usr/lib/llvm-22");
  private static final int PROGRAMS = Integer.getInteger("programs", 200);
  private static final int PER_BATCH = 100;
  private static final int OPS_PER_PROGRAM = 20;
  private static final String PASSES =
      "--convert-complex-to-standard --convert-math-to-llvm=approximate-log1p=false --convert-math-to-funcs --convert-scf-to-cf --convert-math-to-libm --convert-arith-to-llvm --convert-to-llvm --reconcile-unrealized-casts";

  /** MLIR 22 lacks these, does not take them to LLVM, or, for clampf, swaps the bounds. */
  private static final List<String> NOT_LOWERED =
      List.of(
          "arith.convertf",
          "arith.flush_denormals",
          "arith.subui_extended",
          "complex.bitcast",
          "math.clampf",
          "arith.scaling_extf",
          "arith.scaling_truncf",
          "math.isinf",
          "math.isnormal");

  /** These instructions flush subnormals when they round to bf16. */
  private static final String FEATURES =
      System.getProperty("os.arch").equals("amd64") ? " --mattr=-avx512bf16,-avxneconvert" : "";

  @TempDir Path folder;
  private final Map<String, Integer> compared = new TreeMap<>();
  private final List<String> mismatches = new ArrayList<>();

  @Test
  void everyOpGivesWhatCompiledCodeGives() throws Exception {
    assumeTrue(Files.exists(LLVM.resolve("bin/mlir-runner")), "MLIR 22 is not installed");
    for (int first = 0; first < PROGRAMS; first += PER_BATCH) {
      compare(
          IntStream.range(first, first + PER_BATCH)
              .mapToObj(
                  seed -> new CoreProgram(seed, OPS_PER_PROGRAM, MlirRunnerTest::isLoweredSoundly))
              .toList());
    }

    System.out.printf(
        "%d programs, %d ops of %d kinds%n", PROGRAMS, PROGRAMS * OPS_PER_PROGRAM, compared.size());
    assertThat(mismatches).isEmpty();
    assertThat(
            CoreProgram.OPS.stream()
                .map(OpDefinition::name)
                .filter(name -> !compared.containsKey(name)))
        .containsExactlyInAnyOrderElementsOf(NOT_LOWERED);
  }

  private static boolean isLoweredSoundly(Op op) {
    boolean failsOnIndex =
        op.name().matches("math.*|.*_extended")
            && op.resultType().element().equals(ElementType.INDEX);
    boolean roundsTwice = op.name().equals("math.fma") && op.resultType().element().width() < 32;
    return !failsOnIndex && !roundsTwice && !NOT_LOWERED.contains(op.name());
  }

  private void compare(List<CoreProgram> programs) throws Exception {
    Map<String, FuncOp> functions = new LinkedHashMap<>();
    Caller caller = new Caller();
    for (CoreProgram program : programs) {
      FuncOp function = program.function("f" + functions.size());
      functions.put(function.name(), function);
      caller.call(function, program.arguments);
    }
    String text = Modules.print(ModuleOp.of(functions.get("f0")).with(functions));
    ModuleOp module = Modules.parse("random", text);
    Iterator<String> printed =
        compiledAndRun(text.substring(0, text.lastIndexOf('}')) + caller + "}").iterator();
    for (int i = 0; i < programs.size(); i++) {
      CoreProgram program = programs.get(i);
      List<Tensor> ours =
          Evaluator.run(module, module.functions().get("f" + i), program.arguments, Limits.DEFAULT)
              .results();
      for (int k = 0; k < ours.size(); k++) {
        ElementType type = ours.get(k).element();
        Tensor theirs =
            Tensor.scalar(
                type,
                Stream.generate(printed::next)
                    .limit(type.partCount())
                    .mapToLong(Long::parseLong)
                    .toArray());
        CoreProgram.Result result = program.results.get(k);
        compared.merge(result.op().name(), 1, Integer::sum);
        if (!agree(result, ours.get(k), theirs)) {
          mismatches.add(
              result.op().name()
                  + result.op().attributes()
                  + result.operands()
                  + ": "
                  + ours.get(k)
                  + ", not "
                  + theirs);
        }
      }
    }
  }

  private static boolean agree(CoreProgram.Result result, Tensor ours, Tensor theirs) {
    ElementType type = ours.element();
    if (!type.scalar().isFloat()) {
      return ours.equals(theirs);
    }
    FloatFormat format = type.format();
    double[] a = LongStream.of(ours.bitsAt(0)).mapToDouble(format::decode).toArray();
    double[] b = LongStream.of(theirs.bitsAt(0)).mapToDouble(format::decode).toArray();
    int last = a.length - 1;
    double error = Math.max(Math.abs(a[0] - b[0]), Math.abs(a[last] - b[last]));
    if (Arrays.equals(a, b) || (error == 0 && result.op().name().endsWith("numf"))) {
      return true;
    }
    // MLIR computes expm1 as exp(x) - 1.
    boolean cancels = result.op().name().equals("math.expm1");
    int exponent = Math.getExponent(Math.max(cancels ? 1 : Math.abs(a[0]), Math.abs(a[last])));
    int ulps = result.operands().get(0).element().isComplex() ? 256 : 4;
    return !result.exact()
        && (error > 0 || cancels)
        && error <= Math.scalb((double) ulps, format.ulpExponent(exponent));
  }

  private List<String> compiledAndRun(String text) throws Exception {
    Files.writeString(folder.resolve("in.mlir"), text);
    execute("mlir-opt in.mlir -o llvm.mlir " + PASSES);
    return execute(
        "mlir-runner llvm.mlir --O0"
            + FEATURES
            + " --entry-point-result=void --shared-libs="
            + LLVM.resolve("lib/libmlir_c_runner_utils.so.22.1"));
  }

  private List<String> execute(String command) throws Exception {
    Process process =
        new ProcessBuilder((LLVM + "/bin/" + command).split(" ", -1))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor())
        .as(() -> output.substring(0, Math.min(2000, output.length())))
        .isZero();
    return output.lines().toList();
  }

  /** Writes a main that calls functions and prints the bits of each part of each result. */
  private static final class Caller {
    private final StringBuilder body = new StringBuilder();
    private int names;

    void call(FuncOp function, List<Tensor> arguments) {
      String given = Type.join(arguments.stream().map(this::constant).toList());
      List<Type> types = function.type().results();
      String results = "%r" + names++;
      body.append(
          "%s:%d = call @%s(%s) : %s\n"
              .formatted(results, types.size(), function.name(), given, function.type()));
      for (int i = 0; i < types.size(); i++) {
        print(results + "#" + i, ((ShapedType) types.get(i)).element());
      }
    }

    private String constant(Tensor value) {
      ElementType type = value.element();
      if (!type.isComplex()) {
        return add("arith.constant " + new Attribute.Scalar(value));
      }
      String real = constant(Tensor.scalar(type.part(), value.bits(0, 0)));
      String imaginary = constant(Tensor.scalar(type.part(), value.bits(1, 0)));
      return add("complex.create " + real + ", " + imaginary + " : " + type);
    }

    private void print(String value, ElementType type) {
      if (type.isComplex()) {
        print(add("complex.re " + value + " : " + type), type.part());
        print(add("complex.im " + value + " : " + type), type.part());
      } else if (type.equals(ElementType.I64)) {
        body.append(
            "call @printI64(" + value + ") : (i64) -> ()\ncall @printNewline() : () -> ()\n");
      } else {
        ElementType to = type.isFloat() ? ElementType.integer(type.width()) : ElementType.I64;
        String cast =
            type.isFloat() ? "bitcast" : type.width() == Long.SIZE ? "index_cast" : "extui";
        print(add("arith." + cast + " " + value + " : " + type + " to " + to), to);
      }
    }

    private String add(String op) {
      String name = "%v" + names++;
      body.append(name).append(" = ").append(op).append('\n');
      return name;
    }

    @Override
    public String toString() {
      return "func.func private @printI64(i64) func.func private @printNewline() func.func @main() {\n"
          + body
          + "return }";
    }
  }
}
