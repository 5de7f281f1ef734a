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
 */
public record Budget(
    OptionalDouble maxUlp, double absFloor, Set<Defect> allowed, boolean equalBits) {
  public static final double DEFAULT_ULP = 4;
  public static final Budget DEFAULT = new Budget(OptionalDouble.empty(), 0, Set.of());

  public Budget(OptionalDouble maxUlp, double absFloor, Set<Defect> allowed) {
    this(maxUlp, absFloor, allowed, false);
  }

  public Budget withMaxUlp(double ulps) {
    return new Budget(OptionalDouble.of(ulps), absFloor, allowed, equalBits);
  }

  public Budget withAllowed(Set<Defect> kinds) {
    return new Budget(maxUlp, absFloor, Set.copyOf(kinds), equalBits);
  }

  /** With neither a number of ulps nor a demand for equal bits. */
  public Budget withDefaultError() {
    return new Budget(OptionalDouble.empty(), absFloor, allowed, false);
  }

  Budget withEqualBits(boolean demanded) {
    return new Budget(maxUlp, absFloor, allowed, demanded);
  }

  public boolean demandsEqualBits(boolean exactlySpecified) {
    return equalBits || (exactlySpecified && maxUlp.isEmpty());
  }
}
