package org.ulpgate.interpreter.compile;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Kernel;

/**
 * Runs any kernel as a few fused SIMD loops. A {@link Schedule} cuts the kernel into stages, the
 * {@link Legalizer} spells each in the operations that vector units have, and the {@link
 * LoopGenerator} emits a class for the JIT to compile.
 */
public final class SimdEngine implements Engine {
  /** The same loop recurs within and across kernels, and each copy would warm up anew. */
  private static final Map<List<Object>, PrimedLoop> LOOPS = new ConcurrentHashMap<>();

  private static final int MAX_CACHED_LOOPS = 4096;

  /** The plain evaluator is through these before the JIT has compiled a check's loops. */
  private static final int MOST_INPUTS_TO_INTERPRET = 1 << 16;

  private final int vectorBits;

  private final int patience;

  /** How many inputs are to come, or 0 if that is not known. */
  private final long inputs;

  /**
   * A stage gets a variant once that has been wanted for more than {@code patience} lanes. With no
   * patience, no loop waits for the JIT either.
   */
  SimdEngine(int vectorBits, int patience) {
    this(vectorBits, patience, 0);
  }

  private SimdEngine(int vectorBits, int patience, long inputs) {
    this.vectorBits = vectorBits;
    this.patience = patience;
    this.inputs = inputs;
  }

  long inputs() {
    return inputs;
  }

  int patience() {
    return patience;
  }

  /** This engine where the JVM offers the Vector API, else the plain one. */
  public static Engine orPlain() {
    int bits = VectorModule.preferredBits();
    return bits == 0 ? Engine.PLAIN : new SimdEngine(bits, Variants.LANES_TO_PAY_OFF);
  }

  @Override
  public Compiled compile(Kernel kernel) {
    return new StagedKernel(this, kernel, true);
  }

  @Override
  public Compiled compileWithAnyNaN(Kernel kernel) {
    return new StagedKernel(this, kernel, false);
  }

  @Override
  public boolean compiles() {
    return true;
  }

  @Override
  public Engine forInputs(long count) {
    return count <= MOST_INPUTS_TO_INTERPRET ? PLAIN : new SimdEngine(vectorBits, patience, count);
  }

  PrimedLoop loop(Kernel legal) {
    if (LOOPS.size() > MAX_CACHED_LOOPS) {
      LOOPS.clear();
    }
    return LOOPS.computeIfAbsent(
        List.of(legal, vectorBits), key -> new PrimedLoop(legal, vectorBits, patience > 0));
  }
}
