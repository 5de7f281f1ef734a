package org.ulpgate.interpreter.compile;

/**
 * Finds the incubating Vector API. It is named only in generated code and here by reflection, so
 * that ulpgate compiles and runs without it.
 */
final class VectorModule {
  private static final String NAME = "jdk.incubator.vector";
  private static final int MIN_BITS = 128;
  private static final int MAX_BITS = 512;
  private static final int PREFERRED_BITS = probe();

  private VectorModule() {}

  /** The width of a vector register, or 0 if there is no usable one. */
  static int preferredBits() {
    return PREFERRED_BITS;
  }

  /** Whether the JIT compiles masks of so many lanes. That for x86 has none of two. */
  static boolean hasMasks(int lanes) {
    return lanes > 2 || System.getProperty("os.arch").equals("aarch64");
  }

  private static int probe() {
    try {
      if (ModuleLayer.boot().findModule(NAME).isEmpty()) {
        // The command line's manifest permits this. Unlike --add-modules, it prints no warning and
        // costs nothing in a run that needs no vectors.
        Class.forName("jdk.internal.module.Modules")
            .getMethod("loadModule", String.class)
            .invoke(null, NAME);
      }
      Class<?> shapes = Class.forName(NAME + ".VectorShape");
      Object preferred = shapes.getMethod("preferredShape").invoke(null);
      int bits = (int) shapes.getMethod("vectorBitSize").invoke(preferred);
      return bits < MIN_BITS ? 0 : Math.min(Integer.highestOneBit(bits), MAX_BITS);
    } catch (ReflectiveOperationException notAvailable) {
      return 0;
    }
  }
}
