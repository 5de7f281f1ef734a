package org.ulpgate.conformance.spec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.ulpgate.interpreter.compile.SimdEngine;
import org.ulpgate.interpreter.estimate.BallKernel;
import org.ulpgate.interpreter.estimate.DoubleDoubleKernel;
import org.ulpgate.interpreter.estimate.LanePolynomial;
import org.ulpgate.interpreter.estimate.StepPolynomial;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;

/** Has every tier of a check start at once, and counts the lanes that each kernel ran on. */
public final class SpyEngine implements Engine {
  private static final List<ScalarType> POLYNOMIAL = types(new LanePolynomial().inputsWith());
  private static final List<ScalarType> STEPS = types(new StepPolynomial().inputsWith());

  private final Engine engine;
  private final Map<Kernel, LongAdder> lanes = new ConcurrentHashMap<>();
  private final LongAdder assumed = new LongAdder();

  private SpyEngine(Engine engine) {
    this.engine = engine;
  }

  /** Runs the tiers' kernels on the plain evaluator, which costs a random kernel no compilation. */
  public static SpyEngine plain() {
    return new SpyEngine(Engine.PLAIN);
  }

  public static SpyEngine simd() {
    assertThat(SimdEngine.orPlain().compiles()).as("the Vector API is on").isTrue();
    return new SpyEngine(SimdEngine.orPlain());
  }

  @Override
  public boolean compiles() {
    return true;
  }

  @Override
  public boolean isEager() {
    return true;
  }

  @Override
  public Compiled compile(Kernel kernel) {
    return counted(kernel, engine.compile(kernel));
  }

  @Override
  public Compiled compileWithAnyNaN(Kernel kernel) {
    return counted(kernel, engine.compileWithAnyNaN(kernel));
  }

  private Compiled counted(Kernel kernel, Compiled compiled) {
    LongAdder counter = lanes.computeIfAbsent(kernel, unused -> new LongAdder());
    return (inputs, outputs) -> {
      Program program = compiled.bind(inputs, outputs);
      return new Program() {
        @Override
        public void run(int count) {
          counter.add(count);
          program.run(count);
        }

        @Override
        public int tally(int index) {
          return program.tally(index);
        }

        @Override
        public void assume(List<Range> ranges, long count) {
          assumed.add(ranges.isEmpty() ? 0 : count);
          program.assume(ranges, count);
        }
      };
    };
  }

  public long lanes(Kernel kernel) {
    return lanes.getOrDefault(kernel, new LongAdder()).sum();
  }

  public long lanesInBalls(Kernel source) {
    return BallKernel.of(source).map(this::lanes).orElse(0L);
  }

  /** Of real and of complex sources. */
  public long lanesInDoubleDoubles(Kernel source) {
    return DoubleDoubleKernel.of(source).map(this::lanes).orElse(0L);
  }

  public long lanesInPolynomials() {
    return lanesWithInputs(POLYNOMIAL);
  }

  public long lanesInSmoothBlocks() {
    return lanesWithInputs(STEPS);
  }

  public long lanesWithRanges() {
    return assumed.sum();
  }

  private long lanesWithInputs(List<ScalarType> first) {
    return lanes.keySet().stream()
        .filter(kernel -> Collections.indexOfSubList(kernel.inputTypes(), first) == 0)
        .mapToLong(this::lanes)
        .sum();
  }

  private static List<ScalarType> types(List<Expr> values) {
    return values.stream().map(Expr::type).toList();
  }
}
