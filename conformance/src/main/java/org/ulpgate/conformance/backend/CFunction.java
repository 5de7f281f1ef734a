package org.ulpgate.conformance.backend;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.ElementType;

/**
 * A C function of values, {@code T f(T x)}, or of arrays, {@code void f(const T *in, T *out, size_t
 * n)}. A symbol has no type, but pointers and floats travel in different registers. So the first
 * call passes both, and a function that then writes a result is one of arrays.
 */
final class CFunction {
  private final Function function;
  private final Signature signature;
  private final @Nullable ScalarLoop loop;
  private @Nullable Boolean takesArrays;

  CFunction(Function function, Signature signature) {
    this.function = function;
    this.signature = signature;
    this.loop = ScalarLoop.suits(signature) ? new ScalarLoop(function, signature) : null;
  }

  /** The arrays are the arguments, then the results. */
  void apply(Pointer[] arrays, int count) {
    if (takesArrays == null) {
      takesArrays = writes(arrays, count, Batch.MARK) || writes(arrays, count, (byte) ~Batch.MARK);
    }
    if (takesArrays) {
      function.invokeVoid(arguments(arrays, count).toArray());
    } else if (loop != null) {
      loop.run(arrays, count);
    } else {
      throw new BackendException(
          "it writes no array, and a function of the types "
              + signature.words()
              + " must be void f(const T *in, T *out, size_t n)");
    }
  }

  private boolean writes(Pointer[] arrays, int count, byte mark) {
    ElementType type = signature.results().get(0);
    int bytes = count * type.partCount() * type.partBytes();
    try (Memory result = new Memory(bytes);
        Memory blank = new Memory(bytes)) {
      result.setMemory(0, bytes, mark);
      blank.setMemory(0, bytes, mark);
      Pointer[] trial = arrays.clone();
      trial[signature.arguments().size()] = result;
      List<Object> both = arguments(trial, count);
      if (loop != null) {
        both.addAll(loop.firstValues(arrays));
      }
      function.invokeVoid(both.toArray());
      return !result.getByteBuffer(0, bytes).equals(blank.getByteBuffer(0, bytes));
    }
  }

  private static List<Object> arguments(Pointer[] arrays, int count) {
    List<Object> arguments = new ArrayList<>(List.of(arrays));
    arguments.add((long) count);
    return arguments;
  }
}
