package org.ulpgate.conformance.spec;

import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Range;

/** Code that can be run but not read, such as a compiled function. Any thread may use it. */
public interface CompiledCode {
  /** The results at one input. */
  long[] run(long[] input);

  /**
   * For the calling thread.
   *
   * @param isLeftOut true of the inputs that the code must not be given, if there are any
   */
  Runner bind(Engine engine, List<Column> inputs, List<Column> results, @Nullable Kernel isLeftOut);

  /** Fills columns of results. Those of an input that is left out mean nothing. */
  interface Runner {
    /** Runs the first so many lanes of the inputs. */
    void run(int count);

    /**
     * Begins a stream of inputs, which the code may run ahead of their grading. Places in it are
     * asked for in ascending order.
     *
     * @param size a power of two
     * @param generator fills the inputs with the tile at a place
     */
    void stream(long size, LongConsumer generator);

    /** Fills the inputs and the results with the tile at a place of the stream. */
    void load(long place);

    /** Ranges that hold the results of an aligned block of the stream; it overwrites the inputs. */
    List<Range> ranges(long place, long size);
  }
}
