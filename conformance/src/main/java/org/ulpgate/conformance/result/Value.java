package org.ulpgate.conformance.result;

import java.util.List;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.Decimals;

/** One argument or result: a bit pattern, or two for a complex number. */
public record Value(ScalarType type, boolean unsigned, List<Long> parts) {

  /** What reports call an argument. */
  public static String argumentName(int position, int count) {
    return count <= 3 ? "xyz".substring(position, position + 1) : "x" + position;
  }

  public ElementType elementType() {
    ElementType part =
        ElementType.named((unsigned && type != ScalarType.BOOL ? "u" : "") + type).orElseThrow();
    return parts.size() == 1 ? part : part.complex();
  }

  public List<String> hex() {
    int digits = (type.width() + 3) / 4;
    return parts.stream()
        .map(Long::toHexString)
        .map(text -> "0x" + "0".repeat(digits - text.length()) + text)
        .toList();
  }

  public String decimal() {
    return join(parts.stream().map(this::decimal).toList());
  }

  private String decimal(long bits) {
    if (type.isFloat()) {
      return Decimals.shortest(type.format(), bits);
    }
    if (type == ScalarType.BOOL) {
      return Boolean.toString(bits != 0);
    }
    return unsigned ? Long.toUnsignedString(bits) : Long.toString(type.signed(bits));
  }

  /** One number as it is, or two as a complex number. */
  public static String join(List<String> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    String imaginary = parts.get(1);
    String signed = imaginary.startsWith("-") ? " - " + imaginary.substring(1) : " + " + imaginary;
    return parts.get(0)
        + signed
        + (Character.isDigit(signed.charAt(signed.length() - 1)) ? "i" : " i");
  }
}
