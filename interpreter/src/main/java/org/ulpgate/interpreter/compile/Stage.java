package org.ulpgate.interpreter.compile;

import java.util.List;
import java.util.function.IntFunction;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Range;

/** Part of a kernel, compiled. It reads and writes the columns of steps. */
interface Stage {
  /** Binds the stage to the column of each step and to the counts of the kernel's tallies. */
  Bound bind(IntFunction<Column> columns, int[] tallies);

  /** A stage for use by one thread. */
  abstract class Bound {
    abstract void run(int count);

    /** Called when the ranges of the kernel's steps change; empty if none are known. */
    void assume(List<Range> ranges) {}
  }
}
