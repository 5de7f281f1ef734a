package org.ulpgate.conformance.tool.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.tool.explain.Checked;
import org.ulpgate.conformance.tool.report.TextReport;
import org.ulpgate.conformance.tool.shard.ResultCodec;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.kernel.Engine;

/** Planted faults in long sums must show, and legal orders must not. */
class SumsTest {
  private static final String A = "tensor<2x4096xf32>";
  private static final String B = "tensor<4096x2xf32>";
  private static final String C = "tensor<2x2xf32>";
  private static final String PRODUCT = "%r = stablehlo.dot %a, %b : (A, B) -> C";

  private static ModuleOp product(String body) {
    String text = "func.func @main(%a: A, %b: B) -> C {\n" + body + "\nreturn %r : C\n}";
    return Modules.parse(
        "m.mlir", text.replaceAll("\\bA\\b", A).replaceAll("\\bB\\b", B).replaceAll("\\bC\\b", C));
  }

  private static Checked check(ModuleOp source, ModuleOp lowered, int samples) {
    CheckOptions options = CheckOptions.DEFAULT.withSamples(samples);
    Pair pair = Pair.of("pair", source, lowered);
    Effort effort = new Effort(Engine.PLAIN, 2, Effort.Progress.SILENT);
    return new Checked(pair, options, new Checker(options, effort).check(pair));
  }

  private static String algorithm(String type, int products) {
    return ("%%r = stablehlo.dot_general %%a, %%b, contracting_dims = [1] x [0], algorithm = <lhs_precision_type = %s,"
            + " rhs_precision_type = %s, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1,"
            + " num_primitive_operations = %d, allow_imprecise_accumulation = false> : (A, B) -> C")
        .formatted(type, type, products);
  }

  @Test
  void aDroppedTermIsFoundShrunkAndExplained() {
    Checked checked =
        check(
            product(PRODUCT),
            product(
                """
        %x = stablehlo.slice %a [0:2, 0:4095] : (A) -> tensor<2x4095xf32>
        %y = stablehlo.slice %b [0:4095, 0:2] : (B) -> tensor<4095x2xf32>
        %r = stablehlo.dot %x, %y : (tensor<2x4095xf32>, tensor<4095x2xf32>) -> C"""),
            32);
    long[] witness = checked.result().figures().firstFailure().orElseThrow().bits();
    assertThat(Arrays.stream(witness).filter(bits -> bits != 0)).hasSize(2);
    assertThat(checked.onTensors(false).orElseThrow())
        .contains("The input is lost at m.mlir:2:1: %x = stablehlo.slice");
  }

  @Test
  void aResultWithAHugeDomainIsStoredWhole() throws IOException {
    Result result = check(product(PRODUCT), product(algorithm("bf16", 3)), 2).result();
    assertThat(ResultCodec.decode(ResultCodec.encode(List.of(result))).get(0).figures().domain())
        .isEqualTo(BigInteger.ONE.shiftLeft(4 * 4096 * 32));
  }

  @Test
  void aTransposedOperandFails() {
    String body =
        "%t = stablehlo.reshape %b : (B) -> A\n"
            + "%r = stablehlo.dot_general %a, %t, contracting_dims = [1] x [1] : (A, A) -> C";
    assertThat(check(product(PRODUCT), product(body), 2).result().verdict())
        .isEqualTo(Verdict.FAIL);
  }

  @Test
  void aNarrowAccumulatorFailsAndIsNamed() {
    String narrow =
        """
        %x = stablehlo.convert %a : (A) -> tensor<2x4096xbf16>
        %y = stablehlo.convert %b : (B) -> tensor<4096x2xbf16>
        %s = stablehlo.dot %x, %y : (tensor<2x4096xbf16>, tensor<4096x2xbf16>) -> SUM
        %r = stablehlo.convert %s : (SUM) -> C""";
    Checked checked =
        check(
            product(narrow.replace("SUM", C)),
            product(narrow.replace("SUM", "tensor<2x2xbf16>")),
            8);
    assertThat(checked.result().verdict()).isEqualTo(Verdict.FAIL);
    assertThat(checked.onTensors(false).orElseThrow())
        .contains("The bits go at m.mlir:4:1: %s = stablehlo.dot, in element [");
  }

  @ParameterizedTest
  @CsvSource({"3, PASS", "4, FAIL"})
  void theZeroPointMustBeRight(int zeroPoint, Verdict due) {
    String head =
        "func.func @main(%a: tensor<2x4096xi8>, %b: tensor<4096xi8>) -> tensor<2xf32> {\n";
    String source =
        head
            + """
        %x = stablehlo.bitcast_convert %a : (tensor<2x4096xi8>) -> tensor<2x4096x!quant.uniform<i8:f32, 0.5:3>>
        %y = stablehlo.bitcast_convert %b : (tensor<4096xi8>) -> tensor<4096x!quant.uniform<i8:f32, 0.25>>
        %s = stablehlo.dot %x, %y : (tensor<2x4096x!quant.uniform<i8:f32, 0.5:3>>, tensor<4096x!quant.uniform<i8:f32, 0.25>>) -> tensor<2x!quant.uniform<i32:f32, 0.125>>
        %r = stablehlo.uniform_dequantize %s : (tensor<2x!quant.uniform<i32:f32, 0.125>>) -> tensor<2xf32>
        return %r : tensor<2xf32> }""";
    String lowered =
        head
            + """
        %zero = stablehlo.constant dense<ZERO> : tensor<2x4096xi32>
        %w = stablehlo.convert %a : (tensor<2x4096xi8>) -> tensor<2x4096xi32>
        %x = stablehlo.subtract %w, %zero : tensor<2x4096xi32>
        %s = stablehlo.dot %x, %b : (tensor<2x4096xi32>, tensor<4096xi8>) -> tensor<2xi32>
        %f = stablehlo.convert %s : (tensor<2xi32>) -> tensor<2xf32>
        %scale = stablehlo.constant dense<0.125> : tensor<2xf32>
        %r = stablehlo.multiply %f, %scale : tensor<2xf32>
        return %r : tensor<2xf32> }"""
                .replace("ZERO", Integer.toString(zeroPoint));
    Checked checked = check(Modules.parse("s", source), Modules.parse("l", lowered), 16);
    assertThat(checked.result().verdict()).isEqualTo(due);
  }

  @Test
  @Tag("long")
  void theScaledErrorRanksThePrecisions() {
    String pairwise =
        "%x = stablehlo.reshape %a : (A) -> tensor<2x64x64xf32>\n"
            + "%y = stablehlo.reshape %b : (B) -> tensor<64x64x2xf32>\n"
            + "%p = stablehlo.dot_general %x, %y, batching_dims = [1] x [0], contracting_dims = [2] x [1]"
            + " : (tensor<2x64x64xf32>, tensor<64x64x2xf32>) -> tensor<64x2x2xf32>\n"
            + "%z = stablehlo.constant dense<0.0> : tensor<f32>\n"
            + "%r = stablehlo.reduce(%p init: %z) applies stablehlo.add across dimensions = [0]"
            + " : (tensor<64x2x2xf32>, tensor<f32>) -> C";
    List<Double> errors =
        Stream.of(pairwise, algorithm("bf16", 3), algorithm("tf32", 1), algorithm("bf16", 1))
            .map(
                body ->
                    check(product(PRODUCT), product(body), 64)
                        .result()
                        .figures()
                        .onTensors()
                        .orElseThrow()
                        .scaled())
            .toList();
    for (int i = 1; i < errors.size(); i++) {
      assertThat(errors.get(i)).as("%s", errors).isGreaterThan(2 * errors.get(i - 1));
    }
  }

  @Test
  void someRegroupingsPass() {
    IntStream.range(0, 8).forEach(SumsTest::regroupingPasses);
  }

  @Test
  @Tag("long")
  void twoHundredRegroupingsPass() {
    IntStream.range(8, 208).forEach(SumsTest::regroupingPasses);
  }

  /** A random tree over random pieces of a sum or a dot product, some of them reversed. */
  private static void regroupingPasses(int seed) {
    Random random = new Random(seed);
    String type = List.of("f32", "f32", "f64", "f16", "bf16", "complex<f32>").get(seed % 6);
    int length =
        type.endsWith("16")
            ? 2 + random.nextInt(40)
            : seed % 5 == 0 ? 4096 : 2 + random.nextInt(300);
    boolean dot = random.nextBoolean();
    StringBuilder pieces = new StringBuilder();
    List<String> sums = new ArrayList<>();
    for (int from = 0, to; from < length; from = to) {
      to = Math.min(length, from + 1 + random.nextInt(length / 2));
      sums.add("%s" + from);
      pieces.append(piece(dot, from, to, length, random.nextBoolean()));
    }
    for (int i = 0; sums.size() > 1; i++) {
      Collections.shuffle(sums, random);
      pieces.append(
          "%t"
              + i
              + " = stablehlo.add "
              + sums.remove(0)
              + ", "
              + sums.remove(0)
              + " : tensor<T>\n");
      sums.add("%t" + i);
    }
    String frame =
        "func.func @main(%a: tensor<NxT>, %b: tensor<NxT>) -> tensor<T> {\n"
            + "%zero = stablehlo.constant dense<"
            + (type.startsWith("c") ? "(0.0, 0.0)" : "0.0")
            + "> : tensor<T>\nBODY : tensor<T> }";
    Function<String, ModuleOp> module =
        body ->
            Modules.parse(
                "m", frame.replace("BODY", body).replace("N", "" + length).replace("T", type));
    Result result =
        check(
                module.apply(piece(dot, 0, length, length, false) + "return %s0"),
                module.apply(pieces + "return " + sums.get(0)),
                32)
            .result();
    assertThat(result.verdict())
        .as("seed %d: %s", seed, TextReport.of(result, false))
        .isEqualTo(Verdict.PASS);
  }

  private static String piece(boolean dot, int from, int to, int length, boolean reversed) {
    StringBuilder text = new StringBuilder();
    for (String name : List.of("a", "b")) {
      text.append(
          "%%%s#_ = stablehlo.slice %%%s [%d:%d] : (tensor<%dxT>) -> P\n"
              .formatted(name, name, from, to, length));
      text.append(
          "%%%s# = stablehlo.reverse %%%s#_, dims = [%s] : P\n"
              .formatted(name, name, reversed ? "0" : ""));
    }
    text.append(
        dot
            ? "%s# = stablehlo.dot %a#, %b# : (P, P) -> tensor<T>\n"
            : "%s# = stablehlo.reduce(%a# init: %zero) applies stablehlo.add across dimensions = [0] : (P, tensor<T>) -> tensor<T>\n");
    return text.toString().replace("#", "" + from).replace("P", "tensor<" + (to - from) + "xT>");
  }
}
