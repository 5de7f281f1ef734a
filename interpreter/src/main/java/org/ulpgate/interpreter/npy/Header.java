package org.ulpgate.interpreter.npy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.text.Cursor;
import org.ulpgate.interpreter.text.Source;

/**
 * The start of a .npy file.
 *
 * @param dtype NumPy's code without the byte order, such as {@code f4}
 * @param bytes the length of the header itself
 */
record Header(String dtype, ByteOrder order, boolean fortranOrder, Shape shape, int bytes) {
  private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
  private static final int PREFIX_BYTES = 12;
  private static final int MAX_TEXT_BYTES = 1 << 16;
  private static final int ALIGNMENT = 64;

  /** NumPy itself stops at 64. */
  private static final int MAX_RANK = 200;

  /** Reads a header and leaves the channel at the data. */
  static Header read(ReadableByteChannel channel, Location file) throws IOException {
    InputStream in = Channels.newInputStream(channel);
    ByteBuffer prefix = ByteBuffer.allocate(PREFIX_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    if (in.readNBytes(prefix.array(), 0, PREFIX_BYTES - 2) < PREFIX_BYTES - 2
        || !Arrays.equals(Arrays.copyOf(prefix.array(), MAGIC.length), MAGIC)) {
      throw new BadInputException(file, "this is not a .npy file");
    }
    int version = prefix.get(6);
    if (version < 1 || version > 3) {
      throw new BadInputException(file, "version " + version + " of .npy is unknown");
    }
    int start = version == 1 ? PREFIX_BYTES - 2 : PREFIX_BYTES;
    prefix.put(PREFIX_BYTES - 2, in.readNBytes(start - (PREFIX_BYTES - 2)));
    long length = Integer.toUnsignedLong(prefix.getInt(8));
    byte[] text = in.readNBytes((int) Math.min(length, MAX_TEXT_BYTES));
    if (text.length < length) {
      throw new BadInputException(file, "the header claims a length of " + length + " bytes");
    }
    return parse(new String(text, StandardCharsets.UTF_8), start + text.length, file);
  }

  /** The header is a Python dictionary, whose tokens are close enough to MLIR's. */
  private static Header parse(String text, int bytes, Location file) {
    Cursor in = new Cursor(Source.of(file.file(), text.replace('\'', '"')), Limits.DEFAULT);
    String descriptor = null;
    Boolean fortranOrder = null;
    Shape shape = null;
    in.expect("{");
    while (!in.accept("}")) {
      String key = in.string();
      in.expect(":");
      switch (key) {
        case "descr" -> descriptor = in.string();
        case "fortran_order" -> fortranOrder = truth(in);
        case "shape" -> shape = shape(in);
        default -> throw new BadInputException(file, "the header has the unknown key " + key);
      }
      in.accept(",");
    }
    if (descriptor == null || descriptor.isEmpty() || fortranOrder == null || shape == null) {
      throw new BadInputException(file, "the header lacks descr, fortran_order or shape");
    }
    ByteOrder order = descriptor.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    boolean marked = "<>|=".indexOf(descriptor.charAt(0)) >= 0;
    return new Header(descriptor.substring(marked ? 1 : 0), order, fortranOrder, shape, bytes);
  }

  private static boolean truth(Cursor in) {
    if (in.accept("True")) {
      return true;
    }
    in.expect("False");
    return false;
  }

  private static Shape shape(Cursor in) {
    List<Long> extents = new ArrayList<>();
    in.expect("(");
    while (!in.accept(")")) {
      extents.add(in.natural());
      in.accept("L");
      in.accept(",");
      if (extents.size() > MAX_RANK) {
        throw in.error(in.mark(), "a .npy file cannot have more than " + MAX_RANK + " dimensions");
      }
    }
    return Shape.of(extents);
  }

  /** A version 1 header for little-endian data in row-major order, laid out as NumPy does. */
  static ByteBuffer write(String dtype, Shape shape) {
    String extents = Arrays.toString(shape.extents());
    String tuple = extents.substring(1, extents.length() - 1) + (shape.rank() == 1 ? "," : "");
    String order = dtype.substring(1).equals("1") ? "|" : "<";
    String text =
        "{'descr': '" + order + dtype + "', 'fortran_order': False, 'shape': (" + tuple + "), }";
    int start = PREFIX_BYTES - 2;
    String padded = text + " ".repeat(Math.floorMod(-start - text.length() - 1, ALIGNMENT)) + "\n";
    return ByteBuffer.allocate(start + padded.length())
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(MAGIC)
        .put(new byte[] {1, 0})
        .putChar((char) padded.length())
        .put(padded.getBytes(StandardCharsets.US_ASCII))
        .flip();
  }
}
