package org.ulpgate.interpreter.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.eval.UnrolledFunction;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.DataFlow;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;
import org.ulpgate.interpreter.lowering.pass.Passes;
import org.ulpgate.interpreter.lowering.tablegen.PatternFile;
import org.ulpgate.interpreter.npy.Npy;
import org.ulpgate.interpreter.stage.Raised;
import org.ulpgate.interpreter.stage.Stages;
import org.ulpgate.interpreter.text.Source;

/**
 * Damaged input gives a result or a located error. Any other exception would reach the user as a
 * stack trace. The properties {@code fuzz.seed} and {@code fuzz.scale} vary the long runs.
 */
@Timeout(value = 30, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FuzzTest {
  private static final Path RESOURCES = Path.of("src/test/resources");
  private static final Limits SMALL = new Limits(1 << 20, 50, 1 << 12, 50, 200);
  private static final Pattern LOCATED =
      Pattern.compile("in\\.(mlir|td):\\d+:\\d+: |in\\.npy(:\\d+:\\d+)?: ");
  private static final long LONG_SEED = Long.getLong("fuzz.seed", 2);
  private static final int LONG_SCALE = Integer.getInteger("fuzz.scale", 10);

  @TempDir Path folder;

  /** One example for each place that a wrong exception came from. */
  private final Map<String, String> faults = new TreeMap<>();

  @Test
  void aShortRun() throws IOException {
    everyReader(1, 1);
  }

  @Test
  @Tag("long")
  void aLongRun() throws IOException {
    everyReader(LONG_SEED, LONG_SCALE);
  }

  @Test
  @Tag("shared")
  void onTheSharedSets() throws IOException {
    Path shared = Path.of(System.getProperty("ulpgate.shared"));
    fuzz(texts(shared, ".mlir"), LONG_SEED, 100 * LONG_SCALE, this::program);
    fuzz(stages(shared.resolve("pipelines")), LONG_SEED, 100 * LONG_SCALE, this::staged);
    fuzz(texts(shared, ".td"), LONG_SEED, 10 * LONG_SCALE, this::patterns);
  }

  private void everyReader(long seed, int scale) throws IOException {
    fuzz(texts(RESOURCES, ".mlir"), seed, 600 * scale, this::program);
    fuzz(stages(RESOURCES.resolve("stages")), seed, 300 * scale, this::staged);
    fuzz(texts(RESOURCES, ".td"), seed, 200 * scale, this::patterns);
    fuzz(texts(RESOURCES, ".npy"), seed, 400 * scale, this::array);
  }

  private static List<String> stages(Path root) throws IOException {
    return Stream.concat(texts(root, ".mlir").stream(), texts(root, ".ll").stream()).toList();
  }

  private static List<String> texts(Path root, String extension) throws IOException {
    try (Stream<Path> files = Files.walk(root.toRealPath())) {
      return files
          .filter(file -> file.toString().endsWith(extension) && file.toFile().length() < 20_000)
          .sorted()
          .map(FuzzTest::text)
          .toList();
    }
  }

  private static String text(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void fuzz(List<String> samples, long seed, int count, Consumer<String> reader) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Mutator> mutators = samples.stream().map(Mutator::new).toList();
    int accepted = 0;
    for (int i = 0; i < count; i++) {
      String mutant = mutators.get(random.nextInt(mutators.size())).mutant(random);
      accepted += attempt(mutant, () -> reader.accept(mutant)) ? 1 : 0;
    }
    assertThat(faults).isEmpty();
    assertThat(accepted).as("mutants that were read").isBetween(count / 20, count - count / 20);
  }

  private boolean attempt(String input, Runnable work) {
    try {
      work.run();
      return true;
    } catch (BadInputException | UnsupportedException e) {
      if (!LOCATED.matcher(e.getMessage()).find()) {
        note(input, e);
      }
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      note(input, e);
    }
    return false;
  }

  private void note(String input, Throwable fault) {
    String place =
        Stream.of(fault.getStackTrace())
            .map(Object::toString)
            .filter(frame -> frame.startsWith("org.ulpgate"))
            .limit(4)
            .toList()
            .toString();
    faults.computeIfAbsent(place, same -> fault + " on " + saved(input) + "\n");
  }

  private static Path saved(String input) {
    try {
      return Files.writeString(
          Files.createTempFile(Files.createDirectories(Path.of("target/fuzz")), "input", ""),
          input);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void program(String text) {
    for (Source section : Source.of("in.mlir", text).sections()) {
      ModuleOp module = Modules.parse(section, SMALL);
      attempt(text, () -> requireReadsBack(module));
      for (String set : List.of("classic", "accurate")) {
        attempt(
            text,
            () -> Modules.print(LoweringSets.named(set).orElseThrow().apply(module).module()));
      }
      for (String pass : List.of("canonicalize", "tosa-to-arith")) {
        attempt(text, () -> Modules.print(Passes.parse(pass, false).apply(module).module()));
      }
      for (FuncOp function : module.entries()) {
        attempt(text, () -> run(module, function));
        attempt(text, () -> trace(module, function));
      }
    }
  }

  /** Raises it as the lowering of an op, and as its own source. */
  private void staged(String text) {
    ModuleOp module = Stages.parse(Source.of("in.mlir", text), SMALL);
    if (Stages.isStaged(module)) {
      attempt(text, () -> raise(module, module));
      attempt(
          text,
          () ->
              Stages.elementType(module)
                  .filter(Domain.NUMBER::contains)
                  .ifPresent(type -> raise(Modules.ofOneOp("stablehlo.negate", type), module)));
    }
  }

  private static void raise(ModuleOp source, ModuleOp lowered) {
    for (Raised.Body body : Raised.of(source, lowered).bodies()) {
      trace(body.lowered(), body.lowered().entry());
    }
  }

  private static void requireReadsBack(ModuleOp module) {
    try {
      Modules.parse("printed", Modules.print(module));
    } catch (BadInputException e) {
      throw new IllegalStateException("what is printed does not parse: " + e.getMessage(), e);
    }
  }

  private static List<Tensor> ones(FuncOp function) {
    List<Tensor> arguments = new ArrayList<>();
    for (Type input : function.type().inputs()) {
      if (input instanceof ShapedType type) {
        long[] extents =
            Arrays.stream(type.shape().extents())
                .map(extent -> extent == Shape.DYNAMIC ? 2 : extent)
                .toArray();
        arguments.add(Tensor.number(type.element(), 1).reshaped(Shape.of(extents)));
      }
    }
    return arguments;
  }

  private static void run(ModuleOp module, FuncOp function) {
    Evaluator.run(module, function, ones(function), SMALL)
        .results()
        .forEach(result -> assertThat(result.toString()).startsWith("dense<"));
  }

  /** As a check does. */
  private static void trace(ModuleOp module, FuncOp function) {
    assertThat(DataFlow.same(module, function, module, function)).isTrue();
    try {
      ScalarFunction.of(module, function);
    } catch (ScalarFunction.NotElementwiseException e) {
      UnrolledFunction.of(module, function, ones(function).stream().map(Tensor::shape).toList());
    }
  }

  private void patterns(String text) {
    PatternFile file = PatternFile.of(Source.of("in.td", text), SMALL);
    for (var pattern : file.patterns()) {
      for (ElementType type : List.of(ElementType.F32, ElementType.F64.complex())) {
        attempt(
            text,
            () -> {
              if (file.instantiate(pattern, type) instanceof PatternFile.Applied applied) {
                requireReadsBack(applied.lowered());
                run(applied.lowered(), applied.lowered().entry());
              }
            });
      }
    }
  }

  private void array(String bytes) {
    try {
      Path file = Files.write(folder.resolve("in.npy"), bytes.getBytes(ISO_8859_1));
      Tensor read = Npy.read(file, Npy.elementOf(file).orElse(ElementType.F32), SMALL);
      assertThat(read.toString()).startsWith("dense<");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
