package org.ulpgate.conformance.score;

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
 */
public record Budget(OptionalDouble maxUlp, double absFloor, Set<Defect> allowed) {
  public static final double DEFAULT_ULP = 4;
  public static final Budget DEFAULT = new Budget(OptionalDouble.empty(), 0, Set.of());

  public Budget withMaxUlp(double ulps) {
    return new Budget(OptionalDouble.of(ulps), absFloor, allowed);
  }

  public boolean demandsEqualBits(Subject subject) {
    return subject.exactlySpecified() && maxUlp.isEmpty();
  }

  /** The error allowed, which is unbounded where equal bits are demanded instead. */
  public double limit(Subject subject) {
    return demandsEqualBits(subject) ? Double.POSITIVE_INFINITY : maxUlp.orElse(DEFAULT_ULP);
  }
}
