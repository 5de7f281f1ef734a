package org.ulpgate.bench;

import static org.ulpgate.interpreter.kernel.ScalarType.F32;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.conformance.spec.Refinement;
import org.ulpgate.interpreter.compile.SimdEngine;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;

/** The time for one input of a kernel alone: no oracle, no scoring and no input skipped. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class KernelBenchmark extends WarmBenchmark {
  /** A classic f32 lowering, or the number of ops in a polynomial. */
  @Param({"erf", "asinh", "acos", "20", "200", "2000"})
  public String kernel;

  private Program program;

  @Setup
  public void compile() {
    Column inputs = Column.tile(F32);
    for (int lane = 0; lane < Program.TILE; lane++) {
      inputs.set(lane, F32.format().encode((lane + 0.5) / Program.TILE));
    }
    Kernel chosen =
        Character.isDigit(kernel.charAt(0))
            ? polynomial(Integer.parseInt(kernel))
            : classic(kernel);
    program = SimdEngine.orPlain().compile(chosen).bind(List.of(inputs), List.of(Column.tile(F32)));
  }

  private static Kernel classic(String op) {
    ModuleOp source = Modules.ofOneOp("chlo." + op, ElementType.F32);
    return Refinement.elementwise(new Ulpgate().lower(source, "classic")).kernel();
  }

  private static Kernel polynomial(int ops) {
    Expr x = Expr.input(F32);
    Expr sum = x;
    for (int term = 1; term <= ops / 2; term++) {
      sum = sum.mul(x).add(x.like(1.0 / term));
    }
    return Kernel.of(List.of(x), List.of(sum));
  }

  @Benchmark
  @OperationsPerInvocation(Program.TILE)
  public void run() {
    program.run(Program.TILE);
  }
}
