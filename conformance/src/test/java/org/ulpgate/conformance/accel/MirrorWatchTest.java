package org.ulpgate.conformance.accel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.GraphProperties;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.RealFunction;

class MirrorWatchTest {
  /** A clamp makes tiles constant on one side, on both alike, or on both but not alike. */
  @ParameterizedTest
  @CsvSource({"-1, 1", "-0.999, 1", "-1, 600", "-600, 1"})
  void constantTilesBreakSymmetryAsOnThePlainEvaluator(double lowest, double highest) {
    Expr x = Expr.input(ScalarType.of(FloatFormat.F16));
    Kernel source = Kernel.of(List.of(x), List.of(Expr.call(RealFunction.TANH, x)));
    Expr clamped = select(x.lt(x.like(lowest)), x.like(lowest), x.min(x.like(highest)));
    Kernel lowered = Kernel.of(List.of(x), List.of(clamped));
    Problem problem =
        new Problem(source, source, lowered, List.of(Problem.Part.WHOLE), false, false);

    Counts expected = new Counts();
    GraphProperties shape = new GraphProperties(problem);
    for (long input = 0; input < FloatFormat.F16.signMask(); input++) {
      shape.probe(input, expected);
    }
    Effort effort = new Effort(Engine.PLAIN, 2, Effort.Progress.SILENT);
    Counts swept =
        new Sweep(new Grader(problem, Budget.DEFAULT), effort, EnumSet.allOf(Shortcut.class))
            .run(start -> true)
            .counts();
    assertThat(swept.symmetryBreaks().count()).isEqualTo(expected.symmetryBreaks().count());
    assertThat(swept.symmetryBreaks().input().orElse(null))
        .isEqualTo(expected.symmetryBreaks().input().orElse(null));
  }
}
