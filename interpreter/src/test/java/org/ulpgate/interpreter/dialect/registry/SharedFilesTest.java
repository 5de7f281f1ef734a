package org.ulpgate.interpreter.dialect.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.eval.UnrolledFunction;
import org.ulpgate.interpreter.ir.DataFlow;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.lowering.pass.Passes;
import org.ulpgate.interpreter.npy.Npy;
import org.ulpgate.interpreter.text.Source;
import org.ulpgate.numerics.format.FloatFormat;

/** Real programs, as other tools print them. */
@Tag("shared")
class SharedFilesTest {
  private static final Path SHARED = Path.of(System.getProperty("ulpgate.shared"));

  private static List<Path> programs(String folder) throws IOException {
    try (Stream<Path> tree = Files.walk(SHARED.resolve(folder), FileVisitOption.FOLLOW_LINKS)) {
      List<Path> files = tree.filter(file -> file.toString().endsWith(".mlir")).sorted().toList();
      assertThat(files).isNotEmpty();
      return files;
    }
  }

  @Test
  void printingThenParsingGivesTheSameIr() throws IOException {
    for (Path file : programs("")) {
      // These hold bad input and low-level ops, which the printer does not take.
      if (file.startsWith(SHARED.resolve("cases"))
          || file.startsWith(SHARED.resolve("pipelines"))) {
        continue;
      }
      for (Source section : Source.read(file.toString(), Limits.DEFAULT).sections()) {
        ModuleOp module = Modules.parse(section, Limits.DEFAULT);
        ModuleOp again = Modules.parse(file + " printed", Modules.print(module));
        assertThat(structure(again)).as(file.toString()).isEqualTo(structure(module));
      }
    }
  }

  @Test
  void everyPairOfTheCoreDialectsIsElementwise() throws Exception {
    List<Path> files = new ArrayList<>(programs("pairs/mlir"));
    files.addAll(programs("bugs"));
    files.removeIf(file -> file.endsWith("run.mlir"));
    for (Path file : files) {
      ModuleOp module = Modules.read(file.toString());
      assertThat(ScalarFunction.of(module, module.entry()).computingOps()).isPositive();
    }
  }

  @Test
  void tosaToArithGivesTheOpsThatMlirOptGives() throws IOException {
    for (Path file : programs("pairs/mlir")) {
      String name = file.getFileName().toString();
      if (name.startsWith("tosa_") && name.endsWith(".source.mlir")) {
        String pass = "tosa-to-arith=include-apply-rescale use-32-bit=" + name.contains("use32");
        ModuleOp ours = Passes.parse(pass, false).apply(Modules.read(file.toString())).module();
        ModuleOp theirs = Modules.read(file.toString().replace(".source.", ".lowered."));
        assertThat(DataFlow.same(ours, ours.entry(), theirs, theirs.entry())).as(name).isTrue();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"softmax", "layernorm", "broadcasting", "cond_grad", "complex_arith"})
  void unrollingGivesTheBitsOfARun(String name) {
    Path file = SHARED.resolve("jax/" + name + ".mlir");
    ModuleOp module = Modules.read(file.toString());
    List<Tensor> arguments = arguments(file, module);
    List<Shape> shapes = arguments.stream().map(Tensor::shape).toList();
    Kernel kernel = UnrolledFunction.of(module, module.entry(), shapes).elements().kernel();
    assertThat(kernel.evaluate(bits(arguments)))
        .isEqualTo(
            bits(Evaluator.run(module, module.entry(), arguments, Limits.DEFAULT).results()));
  }

  private static long[] bits(List<Tensor> tensors) {
    return tensors.stream()
        .flatMap(tensor -> IntStream.range(0, tensor.count()).mapToObj(tensor::bitsAt))
        .flatMapToLong(LongStream::of)
        .toArray();
  }

  private static List<Tensor> arguments(Path file, ModuleOp module) {
    List<Tensor> arguments = new ArrayList<>();
    for (Type input : module.entry().type().inputs()) {
      arguments.add(array(file, ".in" + arguments.size(), input));
    }
    return arguments;
  }

  /** All of a module but its locations and value names, as objects rather than as text. */
  private static List<Object> structure(ModuleOp module) {
    List<Object> parts = new ArrayList<>(List.of(module.attributes()));
    for (FuncOp function : module.functions().values()) {
      parts.addAll(List.of(function.name(), function.type(), function.attributes()));
      describe(function.body(), new HashMap<>(), parts);
    }
    return parts;
  }

  private static void describe(Region region, Map<Value, Integer> numbers, List<Object> parts) {
    region.arguments().forEach(value -> numbers.put(value, numbers.size()));
    parts.add(Value.types(region.arguments()));
    for (Op op : region.ops()) {
      parts.addAll(List.of(op.name(), op.signature(), op.attributes()));
      parts.add(op.operands().stream().map(numbers::get).toList());
      op.regions().forEach(inner -> describe(inner, numbers, parts));
      op.results().forEach(value -> numbers.put(value, numbers.size()));
    }
  }

  @TestFactory
  Stream<DynamicTest> jaxProgramsAgreeWithXla() throws IOException {
    return programs("jax").stream()
        .map(file -> dynamicTest(file.toString(), () -> assertAgrees(file)));
  }

  private static Tensor array(Path program, String suffix, Type type) {
    Path file = Path.of(program.toString().replace(".mlir", suffix + ".npy"));
    return Npy.read(file, ((ShapedType) type).element(), Limits.DEFAULT);
  }

  private static void assertAgrees(Path file) {
    ModuleOp module = Modules.read(file.toString());
    Type.Signature type = module.entry().type();
    List<Tensor> arguments = arguments(file, module);
    List<Tensor> results =
        Evaluator.run(module, module.entry(), arguments, Limits.DEFAULT).results();
    for (int i = 0; i < type.results().size(); i++) {
      Tensor got = results.get(i);
      Tensor expected = array(file, ".out" + i, type.results().get(i));
      if (got.element().scalar().isFloat()) {
        assertClose(got, expected);
      } else {
        assertThat(got).isEqualTo(expected);
      }
    }
  }

  /**
   * XLA fuses, flushes subnormals and has a libm of its own, so some steps of error are allowed.
   * Below 1 they are steps of 1, since results such as 1 - tanh(x) cancel.
   */
  private static void assertClose(Tensor got, Tensor expected) {
    assertThat(got.type()).isEqualTo(expected.type());
    FloatFormat format = got.element().format();
    double tolerance = Math.scalb(format.width() < 32 ? 2.0 : 16.0, -format.fractionBits());
    for (int i = 0; i < got.count(); i++) {
      for (int part = 0; part < got.element().partCount(); part++) {
        double x = format.decode(got.bits(part, i));
        double y = format.decode(expected.bits(part, i));
        double allowed = Double.isFinite(y) ? tolerance * Math.max(Math.abs(y), 1) : 0;
        assertThat(Double.compare(x, y) == 0 ? 0 : Math.abs(x - y))
            .as("%s against %s", x, y)
            .isLessThanOrEqualTo(allowed);
      }
    }
  }
}
