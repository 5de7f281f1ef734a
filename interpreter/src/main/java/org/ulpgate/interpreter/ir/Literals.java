package org.ulpgate.interpreter.ir;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.format.FloatFormat;

/** Spells numbers, tensors and names as MLIR does, so that they read back to the same bits. */
public final class Literals {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private Literals() {}

  /** One element: a number, or a pair of them if it is complex. */
  public static String element(Tensor tensor, int position) {
    String first = scalar(tensor.element(), tensor.bits(0, position));
    return tensor.element().isComplex()
        ? "(" + first + ", " + scalar(tensor.element(), tensor.bits(1, position)) + ")"
        : first;
  }

  /** What stands inside {@code dense<>}: one value for a splat, else nested lists. */
  public static String elements(Tensor tensor) {
    if (tensor.shape().count() == 0) {
      return "";
    }
    if (tensor.isSplat()) {
      return element(tensor, 0);
    }
    StringBuilder text = new StringBuilder();
    appendList(text, tensor, 0, 0);
    return text.toString();
  }

  private static int appendList(StringBuilder text, Tensor tensor, int dimension, int start) {
    if (dimension == tensor.shape().rank()) {
      text.append(element(tensor, start));
      return start + 1;
    }
    int next = start;
    for (int i = 0; i < tensor.shape().extent(dimension); i++) {
      next = appendList(text.append(i == 0 ? "[" : ", "), tensor, dimension + 1, next);
    }
    text.append(']');
    return next;
  }

  /** The little-endian bytes of all elements, as a string. */
  static String blob(Tensor tensor) {
    long length =
        2L * tensor.count() * tensor.element().partCount() * tensor.element().partBytes() + 4;
    StringBuilder text =
        new StringBuilder((int) Math.min(length, Limit.FILE_BYTES.ceiling())).append("\"0x");
    for (int i = 0; i < tensor.count(); i++) {
      for (long bits : tensor.bitsAt(i)) {
        for (int k = 0; k < tensor.element().partBytes(); k++) {
          HEX.toHexDigits(text, (byte) (bits >>> (8 * k)));
        }
      }
    }
    return text.append('"').toString();
  }

  private static String scalar(ElementType type, long bits) {
    return switch (type.kind()) {
      case BOOL -> Boolean.toString(bits != 0);
      case UNSIGNED -> Long.toUnsignedString(bits);
      case SIGNLESS, SIGNED, INDEX -> Long.toString(type.scalar().signed(bits));
      case FLOAT, COMPLEX ->
          Double.isFinite(type.format().decode(bits))
              ? decimal(type.format(), bits)
              : "0x" + HEX.toHexDigits(bits).substring(16 - 2 * type.partBytes());
    };
  }

  /** MLIR needs a point in every float. */
  private static String decimal(FloatFormat format, long bits) {
    // The fewest digits would mislead in a tiny format, where 8 reads back as 7.5.
    String text =
        format.width() <= 8
            ? Decimals.shortest(format.decode(bits))
            : Decimals.shortest(format, bits);
    return text.contains(".") ? text : text.contains("e") ? text.replace("e", ".0e") : text + ".0";
  }

  public static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
      if (b < ' ' || b > '~' || b == '"' || b == '\\') {
        HEX.toHexDigits(quoted.append('\\'), b);
      } else {
        quoted.append((char) b);
      }
    }
    return quoted.append('"').toString();
  }

  /** A symbol or key: bare if it can be, else quoted. */
  public static String name(String name) {
    boolean bare = !name.isEmpty() && startsName(name.charAt(0));
    for (int i = 1; bare && i < name.length(); i++) {
      bare = continuesName(name.charAt(i));
    }
    return bare ? name : quoted(name);
  }

  public static boolean startsName(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }

  public static boolean continuesName(char c) {
    return startsName(c) || (c >= '0' && c <= '9') || c == '$' || c == '.';
  }
}
