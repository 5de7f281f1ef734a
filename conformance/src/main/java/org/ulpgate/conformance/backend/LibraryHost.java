package org.ulpgate.conformance.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.ref.Reference;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.numerics.format.FloatFormat;

/** The back end for {@code LIBRARY:SYMBOL}: a JVM of its own, which the function may wreck. */
final class LibraryHost {
  /** SIGILL, SIGFPE and SIGSEGV, and SIGBUS as Linux and macOS number it. */
  private static final int[] FATAL_SIGNALS = {4, 8, 11, 7, 10};

  private static final int RTLD_NOW = 2;

  // Volatile, so that the sums of them are made at run time, in the modes then in force.
  private static volatile float one = 1;
  private static volatile float tiny = Float.MIN_VALUE;

  private LibraryHost() {}

  static ProcessBuilder process(String library, String symbol) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // Compiled Java needs the JVM's signal handlers, which would report any crash as an abort.
    words.add(ScalarLoop.isMachineCode() ? "-Xint" : "-XX:TieredStopAtLevel=1");
    words.addAll(
        List.of(
            "-Xmx64m",
            "-Xss8m",
            "-Xlog:disable",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash",
            "--enable-native-access=ALL-UNNAMED",
            "-Djna.nosys=true",
            "-Djna.platform.library.path=",
            "-cp",
            String.join(
                File.pathSeparator,
                home(LibraryHost.class),
                home(Native.class),
                home(ElementType.class),
                home(FloatFormat.class)),
            LibraryHost.class.getName(),
            library,
            symbol));
    ProcessBuilder process = new ProcessBuilder(words);
    List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
        .forEach(process.environment()::remove);
    return process;
  }

  private static String home(Class<?> member) {
    try {
      return Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  public static void main(String[] arguments) throws IOException {
    try (OutputStream answers = new FileOutputStream("/dev/fd/1")) {
      try {
        serve(arguments[0], arguments[1], answers);
      } catch (LinkageError | BackendException e) {
        answer(answers, "error " + String.valueOf(e.getMessage()).replaceAll("\\s+", " "));
      }
    }
  }

  private static void serve(String library, String symbol, OutputStream answers)
      throws IOException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    String[] greeting = requests.readLine().split(" ", 5);
    NativeLibrary libc = NativeLibrary.getProcess();
    // What the function prints is no answer.
    libc.getFunction("dup2").invokeInt(new Object[] {2, 1});
    for (int signal : ScalarLoop.isMachineCode() ? FATAL_SIGNALS : new int[0]) {
      libc.getFunction("signal").invokePointer(new Object[] {signal, null});
    }
    CFunction function =
        new CFunction(
            find(libc, library, symbol), new Signature(types(greeting[2]), types(greeting[3])));
    ByteBuffer memory;
    try (RandomAccessFile file = new RandomAccessFile(greeting[4], "rw")) {
      memory = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length());
    }
    Pointer base = Native.getDirectBufferPointer(memory);
    // A library that sets a mode as it loads does so for its users too.
    int rounding = roundingMode();
    int flushing = flushMode();
    answer(answers, "ready parallel");
    try {
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        String[] words = line.split(" ", -1);
        Pointer[] arrays = new Pointer[words.length - 2];
        for (int i = 0; i < arrays.length; i++) {
          arrays[i] = base.share(Integer.parseInt(words[i + 2]));
        }
        function.apply(arrays, Integer.parseInt(words[1]));
        if (roundingMode() != rounding) {
          throw new BackendException("it changed the rounding mode");
        }
        if (flushMode() != flushing) {
          throw new BackendException("it changed whether subnormals are flushed");
        }
        answer(answers, "done ".concat(words[1]));
      }
    } finally {
      // The file is unmapped once nothing holds its buffer.
      Reference.reachabilityFence(memory);
    }
  }

  /** By the system's loader alone: JNA's own search would try other names. */
  private static Function find(NativeLibrary libc, String library, String symbol) {
    Function lastError = libc.getFunction("dlerror");
    Function lookUp = libc.getFunction("dlsym");
    // The JVM links a native method at its first call, by dlsym, which would drop the error.
    lastError.invokePointer(new Object[0]);
    libc.getFunction("strerror").invokeString(new Object[] {0}, false);
    Pointer handle = libc.getFunction("dlopen").invokePointer(new Object[] {library, RTLD_NOW});
    Pointer address = handle == null ? null : lookUp.invokePointer(new Object[] {handle, symbol});
    if (address == null) {
      throw new BackendException(String.valueOf(lastError.invokeString(new Object[0], false)));
    }
    return Function.getFunction(address);
  }

  private static List<ElementType> types(String names) {
    return Arrays.stream(names.split(","))
        .map(name -> ElementType.named(name).orElseThrow())
        .toList();
  }

  /** Only rounding to nearest takes both sums, three quarters of a step from 1, away from zero. */
  private static int roundingMode() {
    return (one + 0x1.8p-24f > 1 ? 1 : 0) + (-one - 0x1.8p-24f < -1 ? 2 : 0);
  }

  private static int flushMode() {
    return Float.floatToRawIntBits(tiny + tiny);
  }

  private static void answer(OutputStream answers, String line) throws IOException {
    answers.write(line.concat("\n").getBytes(UTF_8));
  }
}
