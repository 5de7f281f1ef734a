package org.ulpgate.bench;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.ulpgate.conformance.api.Check;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.ir.ModuleOp;

/** Each call of the Java API, on a small program and a large one. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class ApiBenchmark extends WarmBenchmark {
  private final Ulpgate ulpgate = new Ulpgate();

  /** A chain of high-level ops. */
  @State(Scope.Benchmark)
  @SuppressWarnings("NullAway.Init") // JMH sets the fields.
  public static class Chain {
    @Param({"10", "1000"})
    public int ops;

    String text;
    ModuleOp module;

    @Setup
    public void write() {
      String type = "tensor<4xf32>";
      StringBuilder body = new StringBuilder();
      for (int i = 0; i < ops; i++) {
        String op = i % 2 == 0 ? "sinh" : "asinh";
        body.append("%%v%d = chlo.%s %%v%d : %s -> %4$s\n".formatted(i + 1, op, i, type));
      }
      text =
          "func.func @main(%%v0: %s) -> %1$s {\n%sreturn %%v%d : %1$s\n}"
              .formatted(type, body, ops);
      module = new Ulpgate().parse(text);
    }
  }

  @Benchmark
  public ModuleOp parse(Chain chain) {
    return ulpgate.parse(chain.text);
  }

  @Benchmark
  public ModuleOp lower(Chain chain) {
    return ulpgate.lower(chain.module, "accurate");
  }

  @Benchmark
  public Evaluator.Outcome run(Chain chain) {
    return ulpgate.run(chain.module, "[0.25, -1, 2, 30]");
  }

  @Benchmark
  public Report checkEveryHalf() {
    return ulpgate.check(Check.op("chlo.cosh", "f16"));
  }

  @Benchmark
  public Report searchDoubles() {
    return ulpgate.check(Check.op("chlo.cosh", "f64"));
  }
}
