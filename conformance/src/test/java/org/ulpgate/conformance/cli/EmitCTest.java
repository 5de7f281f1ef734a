package org.ulpgate.conformance.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.tool.accuracy.Bound;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;

/** {@code lower --emit c}, as a C compiler reads it. */
class EmitCTest {
  private static final int COUNT = 400;

  /** Prints each result's bits as an f64, with one NaN for all, as Java has it. */
  private static final String DRIVER =
      """
      #include <stdio.h>
      static double xs[%1$d];
      #define RUN(type, ...) for (int i = 0; i < %1$d; i++) { \\
        type x = xs[i], y = xs[(7 * i + i / 8) %% %1$d]; (void)y; double r = __VA_ARGS__; \\
        long long bits = 0x7ff8000000000000; if (r == r) memcpy(&bits, &r, 8); printf("%%lld\\n", bits); }
      int main(void) {
        for (int i = 0; i < %1$d; i++) if (scanf("%%la", xs + i) != 1) return 1;
      """
          .formatted(COUNT);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"portable", "portable-fma"})
  void eachFunctionGivesTheBitsOfItsLowering(String form) throws Exception {
    double[] inputs = inputs();
    String header = Command.of("lower", "--emit", "c", "--lowering", form).out();
    assertThat(header.lines().filter(line -> line.startsWith("static inline")))
        .hasSameSizeAs(Bound.of(form));
    StringBuilder program = new StringBuilder(header + DRIVER);
    List<String> expected = new ArrayList<>();
    for (Bound bound : Bound.of(form)) {
      String name = bound.op().substring(bound.op().indexOf('.') + 1);
      program.append(
          "RUN(%s, ulpgate_%s_%s_%s(%s))\n"
              .formatted(
                  bound.type().equals("f32") ? "float" : "double",
                  form.replace('-', '_'),
                  name,
                  bound.type(),
                  name.equals("atan2") ? "x, y" : "x"));
      expected.addAll(run(bound, form, inputs));
    }
    Files.writeString(folder.resolve("main.c"), program + "}\n");
    Files.write(
        folder.resolve("in"), DoubleStream.of(inputs).mapToObj(Double::toHexString).toList());
    execute(
        "cc -std=c99 -Wall -Wextra -pedantic -Werror -ffp-contract=off main.c -lm -o main"
            .split(" "));
    assertThat(execute(folder.resolve("main").toString())).isEqualTo(expected);
  }

  private static double[] inputs() {
    Random random = new Random(1);
    DoubleStream special =
        DoubleStream.of(0, 1, 1e-40, 1e-310, 3e38, 1e308, Double.POSITIVE_INFINITY, Double.NaN);
    DoubleStream usual =
        DoubleStream.generate(() -> Math.scalb(random.nextDouble(), random.nextInt(-6, 11)));
    return DoubleStream.concat(special, usual)
        .flatMap(x -> DoubleStream.of(x, -x))
        .limit(COUNT)
        .toArray();
  }

  private static List<String> run(Bound bound, String form, double[] inputs) {
    ElementType type = Lookup.type(bound.type());
    String text =
        bound.op().equals("math.atan2")
            ? "func.func @main(%x: T, %y: T) -> T { %r = \"OP\"(%x, %y) : (T, T) -> T return %r : T }"
            : "func.func @main(%x: T, %y: T) -> T { %r = \"OP\"(%x) : (T) -> T return %r : T }";
    Ulpgate ulpgate = new Ulpgate();
    ModuleOp source =
        ulpgate.parse(
            text.replace("T", "tensor<" + COUNT + "x" + type + ">").replace("OP", bound.op()));
    long[] x = DoubleStream.of(inputs).mapToLong(type.format()::encode).toArray();
    long[] y = new long[COUNT];
    Arrays.setAll(y, i -> x[(7 * i + i / 8) % COUNT]);
    List<Tensor> arguments =
        List.of(Tensor.of(type, Shape.of(COUNT), x), Tensor.of(type, Shape.of(COUNT), y));
    Tensor results = ulpgate.run(ulpgate.lower(source, form), "main", arguments).results().get(0);
    return IntStream.range(0, COUNT)
        .mapToObj(
            i -> Long.toString(Double.doubleToLongBits(type.format().decode(results.bits(0, i)))))
        .toList();
  }

  private List<String> execute(String... command) throws IOException, InterruptedException {
    Path output = folder.resolve("out");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectInput(folder.resolve("in").toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    int status;
    try {
      status = builder.start().waitFor();
    } catch (IOException e) {
      return abort("there is no C compiler");
    }
    assertThat(status).as(Files.readString(output)).isZero();
    return Files.readAllLines(output);
  }

  @ParameterizedTest
  @CsvSource({"--lowering=accurate, accurate does not", "a.mlir, takes no FILE"})
  void aRequestThatCannotBeMetIsRefused(String word, String message) {
    Command refused = Command.of("lower", "--emit=c", word);
    assertThat(refused.status()).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(refused.err()).contains(message);
  }
}
