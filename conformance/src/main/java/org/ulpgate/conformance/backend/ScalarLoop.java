package org.ulpgate.conformance.backend;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.ElementType;

/**
 * Calls a C function of floats, doubles or complex values on each element of some arrays. A call
 * from Java costs many times what erff does, so on x86-64 Linux the loop is a few instructions of
 * machine code. Elsewhere it is made through libffi, for real types only.
 */
final class ScalarLoop {
  private static final int MAX_ARGUMENTS = 3;
  private static final int PAGE_BYTES = 4096;
  private static final int READ_WRITE = 3;
  private static final int READ_EXECUTE = 5;
  private static final int PRIVATE_ANONYMOUS = 0x22;

  private final Function function;
  private final List<ElementType> arguments;
  private final ElementType result;
  private final @Nullable Function compiled;

  ScalarLoop(Function function, Signature signature) {
    this(function, signature, isMachineCode());
  }

  ScalarLoop(Function function, Signature signature, boolean inMachineCode) {
    this.function = function;
    this.arguments = signature.arguments();
    this.result = signature.results().get(0);
    this.compiled = inMachineCode ? load(assemble()) : null;
  }

  static boolean isMachineCode() {
    return System.getProperty("os.name").equals("Linux")
        && System.getProperty("os.arch").equals("amd64");
  }

  static boolean suits(Signature signature) {
    return signature.arguments().size() <= MAX_ARGUMENTS
        && signature.results().size() == 1
        && Stream.concat(signature.arguments().stream(), signature.results().stream())
            .map(type -> type.isComplex() && isMachineCode() ? type.part() : type)
            .allMatch(type -> type.equals(ElementType.F32) || type.equals(ElementType.F64));
  }

  void run(Pointer[] arrays, int count) {
    Pointer out = arrays[arguments.size()];
    if (compiled != null) {
      Object[] registers = {function, (long) count, out, null, null, null};
      System.arraycopy(arrays, 0, registers, 3, arguments.size());
      compiled.invokeVoid(registers);
      return;
    }
    for (long i = 0; i < count; i++) {
      Object[] values = values(arrays, i).toArray();
      if (size(result) == Float.BYTES) {
        out.setFloat(i * Float.BYTES, function.invokeFloat(values));
      } else {
        out.setDouble(i * Double.BYTES, function.invokeDouble(values));
      }
    }
  }

  List<Object> firstValues(Pointer[] arrays) {
    return values(arrays, 0);
  }

  /** What goes in each float register. Both parts of a complex float share one. */
  private List<Object> values(Pointer[] arrays, long index) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      int size = size(arguments.get(i));
      for (long at = index * size; at < (index + 1) * size; at += Double.BYTES) {
        values.add(size == Float.BYTES ? (Object) arrays[i].getFloat(at) : arrays[i].getDouble(at));
      }
    }
    return values;
  }

  private static int size(ElementType type) {
    return type.partCount() * type.partBytes();
  }

  /** {@code void loop(f, size_t n, R *out, A *a, B *b, C *c)}, by the System V ABI. */
  private byte[] assemble() {
    Code code = new Code();
    code.add("53 55 41 54 41 55 41 56 41 57 50"); // push rbx, rbp, r12 to r15, and rax to align
    code.add("49 89 fc 48 89 f5 48 89 d3"); // r12 = f, rbp = n, rbx = out
    code.add("49 89 cd 4d 89 c6 4d 89 cf"); // r13 = a, r14 = b, r15 = c
    int top = code.size();
    int xmm = 0;
    for (int i = 0; i < arguments.size(); i++) {
      int size = size(arguments.get(i));
      int base = 5 + i;
      for (int at = 0; at < size; at += Double.BYTES) {
        // movss or movsd xmm, [r13 + at], and likewise for r14 and r15
        code.add(size == Float.BYTES ? "f3 41 0f 10" : "f2 41 0f 10", 0x40 | xmm++ << 3 | base, at);
      }
      code.add("49 83", 0xc0 | base, size); // add r13, size
    }
    code.add("41 ff d4"); // call r12
    int size = size(result);
    for (int at = 0; at < size; at += Double.BYTES) {
      // movss or movsd [rbx + at], xmm0 and then xmm1
      code.add(
          size == Float.BYTES ? "f3 0f 11" : "f2 0f 11", 0x43 | ((at / Double.BYTES) << 3), at);
    }
    code.add("48 83 c3", size); // add rbx, size
    code.add("48 ff cd"); // dec rbp
    code.add("75", top - (code.size() + 2)); // jnz top
    code.add("58 41 5f 41 5e 41 5d 41 5c 5d 5b c3"); // pop all, and return
    return code.toByteArray();
  }

  private static final class Code extends ByteArrayOutputStream {
    void add(String hex, int... more) {
      writeBytes(HexFormat.ofDelimiter(" ").parseHex(hex));
      for (int each : more) {
        write(each);
      }
    }
  }

  private static Function load(byte[] code) {
    NativeLibrary libc = NativeLibrary.getProcess();
    Object[] mapping = {null, (long) PAGE_BYTES, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0L};
    Pointer page = libc.getFunction("mmap").invokePointer(mapping);
    page.write(0, code, 0, code.length);
    Object[] protection = {page, (long) PAGE_BYTES, READ_EXECUTE};
    if (libc.getFunction("mprotect").invokeInt(protection) != 0) {
      throw new BackendException("the system lets no process make executable memory");
    }
    return Function.getFunction(page);
  }
}
