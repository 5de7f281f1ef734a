package org.ulpgate.conformance.tool.gate.config;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Works out a value when it is first wanted. A command that has failed is not run again. */
public final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> work;
  private @Nullable T value;
  private @Nullable CompilerFailure failure;

  public Lazy(Supplier<T> work) {
    this.work = work;
  }

  @Override
  public synchronized T get() {
    if (failure != null) {
      throw failure;
    }
    if (value == null) {
      try {
        value = work.get();
      } catch (CompilerFailure e) {
        failure = e;
        throw e;
      }
    }
    return value;
  }
}
