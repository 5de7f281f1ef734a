package org.ulpgate.bench;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.ulpgate.conformance.api.Check;
import org.ulpgate.conformance.api.Report;
import org.ulpgate.conformance.api.Ulpgate;

/** A whole f32 sweep through the Java API, after the JIT is done with it. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class SweepBenchmark extends WarmBenchmark {
  @Param({"erf", "asinh", "acos"})
  public String op;

  @Param({"1", "2"})
  public int threads;

  @Benchmark
  public Report sweep() {
    return new Ulpgate().withThreads(threads).check(Check.op("chlo." + op, "f32", "classic"));
  }
}
