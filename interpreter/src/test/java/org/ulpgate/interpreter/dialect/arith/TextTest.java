package org.ulpgate.interpreter.dialect.arith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.DataFlow;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.UnsupportedException;

class TextTest {
  private static ModuleOp parse(String op) {
    return Modules.parse(
        "t",
        "func.func @f(%i: i32, %u: ui8, %n: index, %x: f32, %c: i1, %z: complex<f32>, %w: i128,"
            + " %v: vector<4xi32>, %m: vector<2xi1>) {\n%r = "
            + op
            + "\nreturn }");
  }

  /** The generic forms are as MLIR prints them. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          arith.addi %i, %i overflow<nsw, nuw> : i32 | (%i, %i) <{overflowFlags = #arith.overflow<nsw, nuw>}> : (i32, i32) -> i32
          arith.addi %i, %i : i32 | (%i, %i) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
          arith.shrui %i, %i exact : i32 | (%i, %i) <{isExact}> : (i32, i32) -> i32
          arith.truncf %x toward_zero fastmath<fast> : f32 to f16 | (%x) <{fastmath = #arith.fastmath<fast>, roundingmode = 3 : i32}> : (f32) -> f16
          arith.cmpf olt, %x, %x fastmath<nnan, ninf> : f32 | (%x, %x) <{fastmath = #arith.fastmath<nnan,ninf>, predicate = 4 : i64}> : (f32, f32) -> i1
          arith.uitofp %i nneg : i32 to f32 | (%i) <{nonNeg}> : (i32) -> f32
          arith.cmpi ult, %n, %n : index | (%n, %n) <{predicate = 6 : i64}> : (index, index) -> i1
          arith.select %c, %v, %v : vector<4xi32> | (%c, %v, %v) : (i1, vector<4xi32>, vector<4xi32>) -> vector<4xi32>
          math.fpowi %x, %i : f32, i32 | (%x, %i) <{fastmath = #arith.fastmath<none>}> : (f32, i32) -> f32
          math.clampf %x to [%x, %x] : f32 | (%x, %x, %x) : (f32, f32, f32) -> f32
          complex.abs %z : complex<f32> | (%z) : (complex<f32>) -> f32
          complex.create %x, %x : complex<f32> | (%x, %x) : (f32, f32) -> complex<f32>
          """)
  void bothFormsAreOneOp(String pretty, String generic) {
    ModuleOp first = parse(pretty);
    ModuleOp second = parse('"' + pretty.substring(0, pretty.indexOf(' ')) + '"' + generic);
    assertThat(Modules.print(first)).contains(pretty + "\n").isEqualTo(Modules.print(second));
  }

  @Test
  void anotherShapeDoesNotCountAsALowering() {
    ModuleOp scalar = Modules.ofOneOp("math.erf", ElementType.F32);
    ModuleOp vector = Modules.parse("t", Modules.print(scalar).replace("f32", "vector<8xf32>"));
    ModuleOp wider = Modules.ofOneOp("math.erf", ElementType.F64);
    assertThat(DataFlow.same(scalar, scalar.entry(), vector, vector.entry())).isTrue();
    assertThat(DataFlow.same(scalar, scalar.entry(), wider, wider.entry())).isFalse();
  }

  @Test
  void aDirectedRoundingOfArithmeticIsNotIgnored() {
    assertThatThrownBy(() -> parse("arith.addf %x, %x downward : f32"))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContaining("rounding mode downward");
  }

  @Test
  void emptyFlagsDoNotCountAsALowering() {
    String text = "func.func @f(%x: f32) -> f32 { %r = math.exp %x FLAGS : f32 return %r : f32 }";
    ModuleOp plain = Modules.parse("t", text.replace("FLAGS", ""));
    ModuleOp empty = Modules.parse("t", text.replace("FLAGS", "fastmath<none>"));
    ModuleOp fast = Modules.parse("t", text.replace("FLAGS", "fastmath<fast>"));
    assertThat(DataFlow.same(plain, plain.entry(), empty, empty.entry())).isTrue();
    assertThat(DataFlow.same(plain, plain.entry(), fast, fast.entry())).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          arith.extsi %i : i32 to i32 | wider than i32
          arith.extf %x : f32 to f16 | wider than f32
          arith.trunci %i : i32 to i64 | shorter than i32
          arith.truncf %x : f32 to f64 | shorter than f32
          arith.extui %n : index to i64 | takes signless integer
          arith.extui %v : vector<4xi32> to vector<2xi64> | where (vector<4xi64>) is expected
          arith.sitofp %i : i32 to i64 | gives float elements
          arith.index_cast %i : i32 to i64 | between index and an integer
          arith.bitcast %x : f32 to i16 | cannot turn f32 into i16
          arith.addi %u, %u : ui8 | not ui8
          arith.addf %i, %i : i32 | takes float
          arith.constant 1 : ui8 | signless
          "arith.constant"() {value = 1 : i8} : () -> i16 | where (i8) is expected
          "arith.constant"() {value = "one"} : () -> i16 | needs an integer, a float or elements
          arith.select %i, %x, %x : i32, f32 | condition of i1
          arith.select %m, %v, %v : vector<2xi1>, vector<4xi32> | mixes the shapes
          arith.cmpi olt, %i, %i : i32 | one of the predicates
          "arith.cmpi"(%i, %i) {predicate = 10} : (i32, i32) -> i1 | no predicate 10
          arith.addi %i, %i overflow<nuts> : i32 | unknown flag
          arith.convertf %x : f32 to f16 | as wide as f32
          complex.bitcast %n : index to complex<f32> | cannot turn index
          """)
  void illFormedOpsGetALocatedError(String op, String problem) {
    assertThatThrownBy(() -> parse(op))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("t:2:")
        .hasMessageContaining(problem);
  }

  /** mlir-opt 22 fails to legalize these in arith-expand. */
  @ParameterizedTest
  @ValueSource(strings = {"scaling_extf %n, %s : f16", "scaling_truncf %d, %s : f64"})
  void aNarrowScaleThatIsNoPowerOfTwoIsUnsupported(String op) {
    String text =
        "func.func @f(%n: f16, %d: f64, %s: f8E4M3FN) { %r = arith."
            + op
            + ", f8E4M3FN to f32 return }";
    assertThatThrownBy(() -> Modules.parse("t", text))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContaining("with a scale of type f8E4M3FN");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "arith.addi %w, %w : i128",
        "arith.constant 5 : i128",
        "arith.cmpi eq, %w, %w : i128",
        "arith.extsi %i : i32 to i128"
      })
  void widerIntegersAreUnsupported(String op) {
    ModuleOp module = parse(op);
    assertThatThrownBy(() -> Evaluator.requireSupported(module, module.entry()))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContaining("on i128");
  }
}
