package org.ulpgate.interpreter.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.interpreter.kernel.ScalarType.BOOL;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;
import static org.ulpgate.interpreter.kernel.ScalarType.I64;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;

class SignBitsTest {
  static List<ScalarType> types() {
    return List.of(F32, F64, I32, I64);
  }

  /** The plain evaluator compares with Java's operators. */
  @ParameterizedTest
  @MethodSource("types")
  void comparesEveryTwoEdgeValuesAsThePlainEvaluatorDoes(ScalarType type) {
    Expr x = Expr.input(type);
    Expr y = Expr.input(type);
    List<Expr> operands = new ArrayList<>(List.of(x, y, x.abs()));
    operands.add(x.asInteger().and(x.asInteger().likeBits(type.mask() >>> 1)).bitcast(type));
    edges(type).forEach(bits -> operands.add(Expr.bits(type, bits)));
    List<Expr> outputs = new ArrayList<>();
    for (Expr a : operands) {
      for (Expr b : operands) {
        for (Expr condition : List.of(a.lt(b), a.le(b), a.eq(b))) {
          outputs.add(Legalizer.store(condition));
          outputs.add(Expr.select(condition, x, y));
        }
      }
    }
    Kernel given = Kernel.of(List.of(x, y), outputs).folded();
    Kernel replaced = SignBits.replaceConditions(given);

    assertThat(replaced.steps()).extracting(Step::type).doesNotContain(BOOL);
    for (long a : edges(type)) {
      for (long b : edges(type)) {
        assertThat(replaced.evaluate(a, b)).as("%x, %x", a, b).isEqualTo(given.evaluate(a, b));
      }
    }
  }

  /** Zeros, subnormals, ones, infinities, NaNs of both kinds and the ends of the integers. */
  private static List<Long> edges(ScalarType type) {
    FloatFormat format = type.isWide() ? FloatFormat.F64 : FloatFormat.F32;
    return DoubleStream.of(0, format.minNormal(), 1, Double.POSITIVE_INFINITY, Double.NaN)
        .mapToLong(format::encode)
        .flatMap(bits -> LongStream.of(bits - 1, bits, bits + 1))
        .flatMap(bits -> LongStream.of(bits, bits ^ format.signMask()))
        .mapToObj(bits -> bits & type.mask())
        .toList();
  }
}
