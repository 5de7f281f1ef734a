package org.ulpgate.interpreter.kernel;

import java.util.List;

/** A way to run kernels over many elements. All engines give the same bits. */
public interface Engine {
  /** Evaluates one element at a time, with nothing to compile or warm up. */
  Engine PLAIN = kernel -> (inputs, outputs) -> new PlainProgram(kernel, inputs, outputs);

  Compiled compile(Kernel kernel);

  /** For a kernel whose use does not depend on which NaN arithmetic gives; it may run faster. */
  default Compiled compileWithAnyNaN(Kernel kernel) {
    return compile(kernel);
  }

  /** Whether it pays a compilation for each kernel, and then runs it far faster. */
  default boolean compiles() {
    return false;
  }

  /** Whether to compile even a kernel that may not run long enough to repay that. */
  default boolean isEager() {
    return false;
  }

  /** The engine that will be done soonest with so many inputs. */
  default Engine forInputs(long count) {
    return this;
  }

  /** A kernel that is ready to run, from any number of threads. */
  interface Compiled {
    /** A program for one thread, over distinct columns of {@link Program#TILE} elements. */
    Program bind(List<Column> inputs, List<Column> outputs);
  }
}
