package org.ulpgate.conformance.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.Command;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.npy.Npy;

/** The commands for other back ends: vectors and score. */
class BackEndTest {
  /** erf(1) = 0.84270079295. */
  private static final long ERF_OF_ONE = Float.floatToRawIntBits((float) 0.84270079295);

  private static final long ONE = 0x3f800000;

  @TempDir Path folder;

  private String array(String name, String type, long... bits) throws IOException {
    ElementType element = Lookup.type(type);
    Npy.write(
        folder.resolve(name),
        Tensor.of(element, Shape.of(bits.length / element.partCount()), bits));
    return folder.resolve(name).toString();
  }

  private Command scoreErf(long[] inputs, long[] outputs, String... flags) throws IOException {
    List<String> words =
        List.of("score", "chlo.erf", array("x.npy", "f32", inputs), array("y.npy", "f32", outputs));
    return Command.of(Stream.concat(words.stream(), Stream.of(flags)).toArray(String[]::new));
  }

  private Tensor read(String name, ElementType type) {
    return Npy.read(folder.resolve(name), type, Limits.DEFAULT);
  }

  @Test
  void oneWrongResultAmongRightOnesForTheSameInputIsShownAndReplayed() throws IOException {
    long[] inputs = LongStream.generate(() -> ONE).limit(3000).toArray();
    long[] outputs = LongStream.generate(() -> ERF_OF_ONE).limit(3000).toArray();
    assertThat(scoreErf(inputs, outputs).status()).isZero();
    outputs[2999] += 100;
    Command wrong = scoreErf(inputs, outputs);
    assertThat(wrong.status()).isEqualTo(ExitStatus.FAILED);
    assertThat(wrong.out())
        .contains("search of 3,000 inputs\n", "got 0.8427067", "1 result not correctly");
    assertThat(wrong.replayed().status()).isEqualTo(ExitStatus.FAILED);
    assertThat(scoreErf(inputs, outputs, "--max-ulp", "101").status()).isZero();
    assertThat(scoreErf(inputs, outputs, "--max-ulp", "99").status()).isEqualTo(ExitStatus.FAILED);
    assertThat(scoreErf(inputs, outputs, "--json", "-").out()).contains("\"coverage\": \"search\"");
  }

  @Test
  void defectsAreCountedAndCanBeAllowed() throws IOException {
    long[] inputs = {0x80000000L, ONE, 0x7f800000};
    long[] outputs = {0, 0x7fc00000, ONE + 1};
    assertThat(scoreErf(inputs, outputs).out())
        .contains("zero_sign  1 ", "nan        1 ", "range      1 ");
    assertThat(scoreErf(inputs, outputs, "--allow", "nan,range,zero_sign").status()).isZero();
  }

  @Test
  void flushExcusesSubnormalInputsButNoSubnormalResultWhereANumberIsDue() throws IOException {
    long[] inputs = {5, ONE};
    assertThat(scoreErf(inputs, new long[] {0, ERF_OF_ONE}).status()).isEqualTo(ExitStatus.FAILED);
    assertThat(scoreErf(inputs, new long[] {0, ERF_OF_ONE}, "--flush").status()).isZero();
    assertThat(scoreErf(new long[] {ONE, ONE}, new long[] {ERF_OF_ONE, 1}, "--flush").status())
        .isEqualTo(ExitStatus.FAILED);
  }

  @Test
  void nothingPassesVacuously() throws IOException {
    long[] one = {ONE};
    for (Command empty :
        List.of(
            scoreErf(new long[0], new long[0]),
            scoreErf(one, one, "--range", "2:3"),
            scoreErf(one, one, "--at", "0x0"),
            scoreErf(new long[] {1}, one, "--flush"))) {
      assertThat(empty.status()).isEqualTo(ExitStatus.INCONCLUSIVE);
    }
    assertThat(scoreErf(one, one, "--require", "symmetry").status())
        .isEqualTo(ExitStatus.BAD_INPUT);
  }

  @Test
  void filesThatDoNotFitAreRefused() throws IOException {
    String x = array("a.npy", "f32", ONE, ONE);
    Map<String, Command> refusals =
        Map.of(
            "the shape is", Command.of("score", "chlo.erf", x, array("b.npy", "f32", ONE)),
            "the dtype is f8", Command.of("score", "chlo.erf", x, array("c.npy", "f64", 0, 0)),
            "needs 3 files", Command.of("score", "stablehlo.power", x, x),
            "with --type", Command.of("score", "chlo.erf", array("d.npy", "bf16", 0), x),
            "no elementwise op", Command.of("score", "erf", x, x),
            "it is an input", Command.of("score", "chlo.erf", x, x, "--json", x));
    refusals.forEach(
        (message, refused) -> {
          assertThat(refused.err()).contains(message);
          assertThat(refused.status()).isEqualTo(ExitStatus.BAD_INPUT);
        });
  }

  @Test
  void vectorsHoldEdgesAndNearTiesAndRepeat() throws IOException {
    String[] command = {
      "vectors",
      "stablehlo.exponential",
      "--type",
      "f32",
      "--count",
      "512",
      "--samples",
      "4e5",
      "--out",
      folder.toString()
    };
    assertThat(Command.of(command).status()).isZero();
    Tensor inputs = read("inputs.npy", ElementType.F32);
    Tensor answers = read("expected.npy", ElementType.F32);
    List<Float> values = new ArrayList<>();
    int nearTies = 0;
    for (int i = 0; i < inputs.count(); i++) {
      float x = Float.intBitsToFloat((int) inputs.bits(0, i));
      float answer = Float.intBitsToFloat((int) answers.bits(0, i));
      values.add(x);
      assertThat((Float) answer).isEqualTo((Float) (float) StrictMath.exp(x));
      nearTies += Math.abs(StrictMath.exp(x) - answer) > 0.498 * Math.ulp(answer) ? 1 : 0;
    }
    // The last input with a finite result, and the first without.
    assertThat(values).hasSize(512).contains(-0f, Float.NaN, Float.MIN_VALUE, 88.72283f, 88.72284f);
    assertThat(nearTies).isGreaterThan(100);
    assertThat(Command.of(command).status()).isZero();
    assertThat(read("inputs.npy", ElementType.F32)).isEqualTo(inputs);
  }

  @ParameterizedTest
  @CsvSource({
    "chlo.asinh, bf16, 1",
    "chlo.is_inf, f8E5M2, 1",
    "stablehlo.multiply, c64, 2",
    "stablehlo.atan2, f64, 2",
    "stablehlo.divide, i8, 2"
  })
  void vectorsPassAsAProgramAndAsOutputs(String op, String type, int operands) {
    String test = folder + "/test.mlir";
    Command written =
        Command.of(
            "vectors",
            op,
            "--type",
            type,
            "--count",
            "300",
            "--samples",
            "5000",
            "--out",
            folder.toString(),
            "--mlir",
            test);
    assertThat(written.status()).isZero();
    assertThat(Command.of("conform", test).status()).isZero();
    List<String> score = new ArrayList<>(List.of("score", op, "--type", type, "--max-ulp", "0.5"));
    for (int i = 0; i < operands; i++) {
      score.add(folder + "/inputs" + (operands == 1 ? "" : i) + ".npy");
    }
    score.add(folder + "/expected.npy");
    Command scored = Command.of(score.toArray(String[]::new));
    assertThat(scored.status()).as(scored.out()).isZero();
  }

  @Test
  void theProgramFailsWhenALoweringIsWrong() {
    String test = folder + "/acos.mlir";
    assertThat(
            Command.of("vectors", "chlo.acos", "--type", "f32", "--samples", "1000", "--mlir", test)
                .status())
        .isZero();
    assertThat(Command.of("conform", test, "--lowering", "classic").status())
        .isEqualTo(ExitStatus.FAILED);
  }
}
