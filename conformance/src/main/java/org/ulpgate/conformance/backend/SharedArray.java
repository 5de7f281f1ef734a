package org.ulpgate.conformance.backend;

import static org.ulpgate.interpreter.kernel.Program.TILE;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Range;

/** One argument or result of a batch, laid out as an array of C. It moves a tile at a time. */
final class SharedArray {
  private final ElementType type;
  private final int partBytes;
  private final int stride;
  private final int offset;
  private final boolean isInts;
  private final ByteBuffer bytes;
  private final IntBuffer ints;
  private final byte[] marks;
  private final long mark;

  SharedArray(ByteBuffer memory, ElementType type, int capacity, byte mark) {
    this.type = type;
    this.partBytes = type.partBytes();
    this.stride = partBytes * type.partCount();
    this.offset = memory.position();
    this.isInts = !type.isComplex() && type.scalar().width() == Integer.SIZE;
    this.bytes = memory.slice(offset, capacity * stride).order(ByteOrder.nativeOrder());
    this.ints = bytes.asIntBuffer();
    this.marks = new byte[TILE * stride];
    this.mark = repeated(mark, partBytes);
    Arrays.fill(marks, mark);
    memory.position(offset + bytes.capacity());
  }

  static long repeated(byte mark, int times) {
    return (Byte.toUnsignedLong(mark) * 0x0101010101010101L) >>> (Long.SIZE - Byte.SIZE * times);
  }

  int offset() {
    return offset;
  }

  /** Takes its parts from the columns at {@code first} on, and gives the place after them. */
  int write(int lane, List<Column> columns, int first) {
    for (int part = 0; part < type.partCount(); part++) {
      Column column = columns.get(first + part);
      if (isInts) {
        ints.put(lane, (int[]) column.array(), 0, TILE);
        continue;
      }
      for (int i = 0; i < TILE; i++) {
        set(lane + i, part, column.get(i));
      }
    }
    return first + type.partCount();
  }

  /** The reverse of {@link #write}. */
  int read(int lane, List<Column> columns, int first) {
    for (int part = 0; part < type.partCount(); part++) {
      Column column = columns.get(first + part);
      if (isInts) {
        ints.get(lane, (int[]) column.array(), 0, TILE);
        continue;
      }
      for (int i = 0; i < TILE; i++) {
        long bits = get(lane + i, part);
        if ((bits & ~type.scalar().mask()) != 0) {
          throw new BackendException(
              "the back end left 0x" + Long.toHexString(bits) + " where " + type + " is expected");
        }
        column.set(i, bits);
      }
    }
    return first + type.partCount();
  }

  void mark(int lane) {
    bytes.put(lane * stride, marks);
  }

  boolean isMarked(int lane) {
    return get(lane, 0) == mark;
  }

  void addRanges(int lane, int lanes, List<Range> ranges) {
    int rest = (lanes - 1) * stride;
    boolean isConstant =
        bytes.slice(lane * stride, rest).equals(bytes.slice((lane + 1) * stride, rest));
    for (int part = 0; part < type.partCount(); part++) {
      long bits = get(lane, part);
      boolean isKnown = isConstant && bits != mark && (bits & ~type.scalar().mask()) == 0;
      ranges.add(isKnown ? Range.of(type.scalar(), bits) : Range.all(type.scalar()));
    }
  }

  private long get(int lane, int part) {
    int at = lane * stride + part * partBytes;
    return switch (partBytes) {
      case Byte.BYTES -> Byte.toUnsignedLong(bytes.get(at));
      case Short.BYTES -> Short.toUnsignedLong(bytes.getShort(at));
      case Integer.BYTES -> Integer.toUnsignedLong(bytes.getInt(at));
      default -> bytes.getLong(at);
    };
  }

  private void set(int lane, int part, long bits) {
    int at = lane * stride + part * partBytes;
    switch (partBytes) {
      case Byte.BYTES -> bytes.put(at, (byte) bits);
      case Short.BYTES -> bytes.putShort(at, (short) bits);
      case Integer.BYTES -> bytes.putInt(at, (int) bits);
      default -> bytes.putLong(at, bits);
    }
  }
}
