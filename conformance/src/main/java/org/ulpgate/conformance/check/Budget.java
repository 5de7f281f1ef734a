package org.ulpgate.conformance.check;

import java.util.OptionalDouble;
import java.util.Set;
import org.ulpgate.numerics.measure.Defect;

/**
 * How wrong a lowering may be.
 *
 * @param maxUlp the error allowed; if empty, equal bits for an exactly specified source and {@link
 *     #DEFAULT_ULP} for any other
 * @param absFloor a result this close to the exact value has no error, however many ulps that is
 * @param allowed the defects that do not fail a check
 * @param equalBits whether the bits of the source's run are demanded, whatever its ops
 * @param hasExcuse false where the exact value is the only measure, as for a formula
 * @param excessPrecision whether narrowing float conversions inside the source may be skipped
 */
public record Budget(
    OptionalDouble maxUlp,
    double absFloor,
    Set<Defect> allowed,
    boolean equalBits,
    boolean hasExcuse,
    boolean excessPrecision) {
  public static final double DEFAULT_ULP = 4;
  public static final Budget DEFAULT = new Budget(OptionalDouble.empty(), 0, Set.of());

  public Budget(OptionalDouble maxUlp, double absFloor, Set<Defect> allowed) {
    this(maxUlp, absFloor, allowed, false, true, false);
  }

  /** For a source whose own run means nothing. */
  public Budget withoutExcuse() {
    if (equalBits) {
      throw new UsageException("--equal-bits needs a source program to take the bits from");
    }
    return new Budget(
        OptionalDouble.of(maxUlp.orElse(DEFAULT_ULP)),
        absFloor,
        allowed,
        false,
        false,
        excessPrecision);
  }

  Budget withAbsFloor(double floor) {
    return new Budget(maxUlp, floor, allowed, equalBits, hasExcuse, excessPrecision);
  }

  public Budget withMaxUlp(double ulps) {
    return new Budget(
        OptionalDouble.of(ulps), absFloor, allowed, equalBits, hasExcuse, excessPrecision);
  }

  Budget withExcessPrecision(boolean allowedToSkip) {
    return new Budget(maxUlp, absFloor, allowed, equalBits, hasExcuse, allowedToSkip);
  }

  public Budget withAllowed(Set<Defect> kinds) {
    return new Budget(maxUlp, absFloor, Set.copyOf(kinds), equalBits, hasExcuse, excessPrecision);
  }

  /** With neither a number of ulps nor a demand for equal bits. */
  public Budget withDefaultError() {
    return new Budget(OptionalDouble.empty(), absFloor, allowed, false, hasExcuse, excessPrecision);
  }

  Budget withEqualBits(boolean demanded) {
    return new Budget(maxUlp, absFloor, allowed, demanded, hasExcuse, excessPrecision);
  }

  public boolean demandsEqualBits(boolean exactlySpecified) {
    return equalBits || (exactlySpecified && maxUlp.isEmpty());
  }
}
