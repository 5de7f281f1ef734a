package org.ulpgate.interpreter.kernel;

/** The patterns of a type whose {@linkplain ScalarType#ordinal ordinals} lie between two ends. */
public record Range(ScalarType type, long low, long high) {
  public static Range of(ScalarType type, long bits) {
    return between(type, bits, bits);
  }

  /** The range with these two patterns as its ends, in either order. */
  public static Range between(ScalarType type, long oneEnd, long otherEnd) {
    long a = type.ordinal(oneEnd);
    long b = type.ordinal(otherEnd);
    return new Range(type, Math.min(a, b), Math.max(a, b));
  }

  public static Range all(ScalarType type) {
    if (type.isFloat() && !type.format().isSigned()) {
      return new Range(type, 0, type.mask());
    }
    return new Range(type, ~(type.mask() >>> 1), type.mask() >>> 1);
  }

  public boolean isPoint() {
    return low == high;
  }

  public long lowBits() {
    return type.fromOrdinal(low);
  }

  public long highBits() {
    return type.fromOrdinal(high);
  }

  public double lowValue() {
    return type.format().decode(lowBits());
  }

  public double highValue() {
    return type.format().decode(highBits());
  }

  /** No float in it is smaller in magnitude; 0 unless all are finite and of one sign. */
  public double leastSize() {
    return isFiniteOfOneSign() ? Math.min(Math.abs(lowValue()), Math.abs(highValue())) : 0;
  }

  /** No float in it is larger in magnitude; NaN if it holds one. */
  public double largestSize() {
    return Math.max(Math.abs(lowValue()), Math.abs(highValue()));
  }

  public boolean isOfOneSign() {
    return (low ^ high) >= 0;
  }

  /** Whether it holds only finite floats, all of one sign. */
  public boolean isFiniteOfOneSign() {
    return type.isFloat()
        && isOfOneSign()
        && Double.isFinite(lowValue())
        && Double.isFinite(highValue());
  }

  /** Whether it holds only finite floats so large that they have no fraction. */
  public boolean isAllWhole() {
    return type.isFloat() && leastSize() >= 1L << type.format().fractionBits();
  }

  public boolean isAllNaN() {
    return isOfOneSign() && type.isNaN(lowBits()) && type.isNaN(highBits());
  }

  public boolean contains(long bits) {
    return low <= type.ordinal(bits) && type.ordinal(bits) <= high;
  }

  public Range hull(Range other) {
    return new Range(type, Math.min(low, other.low), Math.max(high, other.high));
  }
}
