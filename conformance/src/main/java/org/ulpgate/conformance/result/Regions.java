package org.ulpgate.conformance.result;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * Divides inputs by the sign and size of each float, so that the worst error of each region can be
 * kept and one bad corner does not hide the rest. More arguments get coarser bands.
 */
public final class Regions {
  private static final int MAX_BANDED_INPUTS = 4;

  /** The sizes from {@code low} up to but excluding {@code high}, with this sign (0 for both). */
  private record Band(int sign, double low, double high) {
    /** A condition on a named value, unless the band holds every value. */
    Optional<String> describe(String name) {
      boolean bounded = high < Double.POSITIVE_INFINITY;
      if (sign < 0) {
        return Optional.of((bounded ? "-" + edge(high) + " < " : "") + name + " <= -" + edge(low));
      }
      String size = sign > 0 ? name : "|" + name + "|";
      if (!bounded) {
        return sign == 0 && low == 0 ? Optional.empty() : Optional.of(size + " >= " + edge(low));
      }
      return Optional.of(
          (sign == 0 && low == 0 ? "" : edge(low) + " <= ") + size + " < " + edge(high));
    }

    private static String edge(double size) {
      return size == 0 || (size >= 0x1p-4 && size <= 16)
          ? Decimals.shortest(size)
          : "2^" + Math.getExponent(size);
    }
  }

  private final List<Axis> axes = new ArrayList<>();
  private final int count;

  public Regions(List<ScalarType> inputs) {
    int product = 1;
    for (ScalarType type : inputs) {
      boolean banded = type.isFloat() && axes.size() < MAX_BANDED_INPUTS;
      Axis axis =
          new Axis(
              type,
              banded ? exponents(type.format(), inputs.size()) : new int[0],
              banded && inputs.size() <= 2);
      axes.add(axis);
      product *= axis.size();
    }
    this.count = product;
  }

  private static int[] exponents(FloatFormat format, int inputCount) {
    int top = Math.getExponent(format.maxFinite());
    int bottom = format.minExponent();
    int[] edges =
        switch (inputCount) {
          case 1 -> new int[] {bottom, bottom / 2, -16, -4, -1, 0, 1, 2, 4, 16, top / 2 + 1};
          case 2 -> new int[] {bottom / 2, -4, 4, top / 2 + 1};
          default -> new int[] {bottom / 2, top / 2 + 1};
        };
    return Arrays.stream(edges).filter(e -> bottom <= e && e <= top).distinct().sorted().toArray();
  }

  public int count() {
    return count;
  }

  /** An input with a NaN in it lies in no region, and gets {@link #count}. */
  public int indexOf(long[] input) {
    int index = 0;
    for (int i = 0; i < axes.size(); i++) {
      Axis axis = axes.get(i);
      if (axis.type.isNaN(input[i])) {
        return count;
      }
      index = index * axis.size() + axis.indexOf(input[i]);
    }
    return index;
  }

  /** A region as conditions on its inputs, such as {@code 1 <= x < 2}. */
  public String describe(int index, List<String> names) {
    List<Band> bands = bands(index);
    List<String> conditions = new ArrayList<>();
    for (int i = 0; i < bands.size(); i++) {
      bands.get(i).describe(names.get(i)).ifPresent(conditions::add);
    }
    return conditions.isEmpty() ? "any input" : String.join(", ", conditions);
  }

  private List<Band> bands(int index) {
    Band[] bands = new Band[axes.size()];
    int rest = index;
    for (int i = bands.length - 1; i >= 0; i--) {
      bands[i] = axes.get(i).band(rest % axes.get(i).size());
      rest /= axes.get(i).size();
    }
    return List.of(bands);
  }

  /** The bands of one input, in the order of the number line. */
  private static final class Axis {
    private final ScalarType type;
    private final int[] exponents;
    private final long[] edgeBits;
    private final boolean signed;

    Axis(ScalarType type, int[] exponents, boolean signed) {
      this.type = type;
      this.exponents = exponents;
      this.signed = signed;
      this.edgeBits =
          Arrays.stream(exponents)
              .mapToLong(e -> type.format().encode(Math.scalb(1.0, e)))
              .toArray();
    }

    int size() {
      return (exponents.length + 1) * (signed ? 2 : 1);
    }

    int indexOf(long bits) {
      long sign = type.isFloat() ? bits & type.format().signMask() : 0;
      int band = 0;
      for (long edge : edgeBits) {
        band += (int) ((edge - 1 - (bits ^ sign)) >>> 63);
      }
      return !signed ? band : sign != 0 ? exponents.length - band : exponents.length + 1 + band;
    }

    Band band(int index) {
      int sign = !signed ? 0 : index <= exponents.length ? -1 : 1;
      int band =
          sign == 0 ? index : sign < 0 ? exponents.length - index : index - exponents.length - 1;
      return new Band(
          sign,
          band == 0 ? 0 : Math.scalb(1.0, exponents[band - 1]),
          band == exponents.length ? Double.POSITIVE_INFINITY : Math.scalb(1.0, exponents[band]));
    }
  }
}
