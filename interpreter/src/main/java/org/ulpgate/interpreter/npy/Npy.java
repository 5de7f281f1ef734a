package org.ulpgate.interpreter.npy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Reads and writes .npy files. A float type that NumPy lacks travels as its bits in an unsigned
 * integer, and an integer type that it lacks in the next wider one.
 */
public final class Npy {
  private static final int CHUNK_BYTES = 1 << 18;

  private Npy() {}

  /** Reads a file that must hold elements of a given type. */
  public static Tensor read(Path path, ElementType element, Limits limits) {
    try (FileChannel channel = FileChannel.open(path)) {
      return read(channel, channel.size(), Location.of(path.toString()), element, limits);
    } catch (IOException e) {
      throw BadInputException.unreadable(path.toString(), e);
    }
  }

  static Tensor read(
      ReadableByteChannel channel, long size, Location file, ElementType element, Limits limits)
      throws IOException {
    try {
      Header header = Header.read(channel, file);
      requireDtype(header.dtype(), element, file);
      Shape shape = header.shape();
      long due = (long) limits.elements(shape, file) * elementBytes(element);
      long present = size - header.bytes();
      if (present != due) {
        throw new BadInputException(
            file, "shape " + shape + " needs " + due + " bytes of data, but there are " + present);
      }
      Tensor tensor = Tensor.allocate(element, shape);
      readData(channel, header, tensor, file);
      return header.fortranOrder() ? fromFortranOrder(tensor) : tensor;
    } catch (OutOfMemoryError e) {
      throw BadInputException.outOfMemory(file, "the array");
    }
  }

  /** The type that a file's dtype names, which for raw bits is an unsigned integer or none. */
  public static Optional<ElementType> elementOf(Path path) {
    try (FileChannel channel = FileChannel.open(path)) {
      String found = Header.read(channel, Location.of(path.toString())).dtype();
      return Stream.of("i1 i8 i16 i32 i64 ui8 ui16 ui32 ui64 f16 f32 f64 c64 c128".split(" ", -1))
          .map(name -> ElementType.named(name).orElseThrow())
          .filter(element -> dtype(element).equals(found))
          .findFirst();
    } catch (IOException e) {
      throw BadInputException.unreadable(path.toString(), e);
    }
  }

  public static void write(Path path, Tensor tensor) throws IOException {
    ElementType element = tensor.element();
    try (FileChannel channel =
        FileChannel.open(
            path,
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE,
            StandardOpenOption.TRUNCATE_EXISTING)) {
      drain(Header.write(dtype(element), tensor.shape()), channel);
      ByteBuffer chunk = ByteBuffer.allocateDirect(CHUNK_BYTES).order(ByteOrder.LITTLE_ENDIAN);
      int size = elementBytes(element);
      for (int start = 0, count; start < tensor.count(); start += count) {
        count = Math.min(CHUNK_BYTES / size, tensor.count() - start);
        encode(tensor, start, count, chunk.clear());
        drain(chunk.position(0).limit(count * size), channel);
      }
    }
  }

  private static void drain(ByteBuffer bytes, FileChannel channel) throws IOException {
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  private static int partBytes(ElementType element) {
    return Integer.highestOneBit(2 * element.partBytes() - 1);
  }

  private static int elementBytes(ElementType element) {
    return partBytes(element) * element.partCount();
  }

  private static String dtype(ElementType element) {
    int bytes = elementBytes(element);
    return switch (element.kind()) {
      case BOOL -> "b1";
      case SIGNLESS, SIGNED, INDEX -> "i" + bytes;
      case UNSIGNED -> "u" + bytes;
      case FLOAT -> (bytes > 2 || element.format() == FloatFormat.F16 ? "f" : "u") + bytes;
      case COMPLEX -> (bytes > 4 ? "c" : "V") + bytes;
    };
  }

  /**
   * The dtype under which ml_dtypes saves a type that NumPy lacks: plain bytes, which do not tell
   * the type, but for f8E5M2.
   */
  private static String mlDtype(ElementType element) {
    if (element.isFloat() && dtype(element).startsWith("u")) {
      return element.format() == FloatFormat.F8E5M2 ? "f1" : "V" + elementBytes(element);
    }
    return element.isInteger() && element.width() < 8 ? "V1" : dtype(element);
  }

  private static void requireDtype(String found, ElementType element, Location file) {
    String due = dtype(element);
    String other = mlDtype(element);
    if (!found.equals(due) && !found.equals(other)) {
      String is = found.equals("f1") ? "f1 (float8_e5m2)" : found;
      String needs =
          due
              + (element.isFloat() && due.startsWith("u") ? " (raw bits)" : "")
              + (other.equals(due) ? "" : " or " + other + " (from ml_dtypes)");
      throw new BadInputException(
          file, "the dtype is " + is + ", but " + element + " needs " + needs);
    }
  }

  /** Whether a file and a column lay elements out alike, so that they can be copied in bulk. */
  private static boolean isPlain(Tensor tensor) {
    int width = tensor.element().width();
    return !tensor.element().isComplex() && !tensor.isSplat() && (width == 32 || width == 64);
  }

  private static void readData(
      ReadableByteChannel channel, Header header, Tensor tensor, Location file) throws IOException {
    ByteBuffer chunk = ByteBuffer.allocateDirect(CHUNK_BYTES).order(header.order());
    // Plain bytes hold a narrow integer without extending its sign.
    boolean extended = !header.dtype().startsWith("V");
    int size = elementBytes(tensor.element());
    for (int start = 0, count; start < tensor.count(); start += count) {
      count = Math.min(CHUNK_BYTES / size, tensor.count() - start);
      chunk.clear().limit(count * size);
      while (chunk.hasRemaining()) {
        if (channel.read(chunk) < 0) {
          throw new BadInputException(file, "the data ends early");
        }
      }
      decode(chunk.flip(), extended, tensor, start, count, file);
    }
  }

  private static void decode(
      ByteBuffer chunk, boolean extended, Tensor tensor, int start, int count, Location file) {
    ElementType element = tensor.element();
    if (isPlain(tensor)) {
      if (tensor.part(0).array() instanceof int[] ints) {
        chunk.asIntBuffer().get(ints, start, count);
      } else {
        chunk.asLongBuffer().get((long[]) tensor.part(0).array(), start, count);
      }
      return;
    }
    int bytes = partBytes(element);
    long storedMask = ScalarType.integer(8 * bytes).mask();
    for (int i = start; i < start + count; i++) {
      for (int part = 0; part < element.partCount(); part++) {
        long stored =
            switch (bytes) {
              case 1 -> chunk.get();
              case 2 -> chunk.getShort();
              case 4 -> chunk.getInt();
              default -> chunk.getLong();
            };
        long bits = stored & element.scalar().mask();
        long due = extended ? widen(element, bits) : bits;
        if (((due ^ stored) & storedMask) != 0) {
          throw new BadInputException(file, "element " + i + " is not a value of type " + element);
        }
        tensor.part(part).set(i, bits);
      }
    }
  }

  private static long widen(ElementType element, long bits) {
    return element.isInteger() && !element.isUnsigned() ? element.scalar().signed(bits) : bits;
  }

  private static void encode(Tensor tensor, int start, int count, ByteBuffer chunk) {
    ElementType element = tensor.element();
    if (isPlain(tensor)) {
      if (tensor.part(0).array() instanceof int[] ints) {
        chunk.asIntBuffer().put(ints, start, count);
      } else {
        chunk.asLongBuffer().put((long[]) tensor.part(0).array(), start, count);
      }
      return;
    }
    int bytes = partBytes(element);
    for (int i = start; i < start + count; i++) {
      for (int part = 0; part < element.partCount(); part++) {
        long stored = widen(element, tensor.bits(part, i));
        switch (bytes) {
          case 1 -> chunk.put((byte) stored);
          case 2 -> chunk.putShort((short) stored);
          case 4 -> chunk.putInt((int) stored);
          default -> chunk.putLong(stored);
        }
      }
    }
  }

  /** Column-major data is the row-major data of the transpose. */
  private static Tensor fromFortranOrder(Tensor tensor) {
    int rank = tensor.shape().rank();
    long[] reversed = LongStream.range(0, rank).map(d -> rank - 1 - d).toArray();
    return tensor.gather(
        View.transposed(View.transposed(tensor.shape(), reversed).shape(), reversed));
  }
}
