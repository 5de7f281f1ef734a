package org.ulpgate.interpreter.estimate;

import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.Collections;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.numerics.oracle.LocalPolynomial;

/** A {@link LocalPolynomial} in f64 lanes. */
public final class LanePolynomial extends Uniforms {
  private static final int CENTER = LocalPolynomial.DEGREE + 1;
  private static final int BOUND = CENTER + 1;

  public LanePolynomial() {
    super(Collections.nCopies(BOUND + 1, F64));
  }

  /** The f64 value at a float of any format. */
  public Expr at(Expr x) {
    return horner(x.convert(F64).sub(get(CENTER)));
  }

  /** How far the function may lie from {@link #at}. */
  public Expr bound() {
    return get(BOUND);
  }

  public void load(LocalPolynomial polynomial) {
    for (int k = 0; k <= LocalPolynomial.DEGREE; k++) {
      set(k, polynomial.coefficient(k));
    }
    set(CENTER, polynomial.center());
    // A user may add the bound to the value, and so lose 2^-53 of each; this is at least twice
    // that.
    set(BOUND, polynomial.bound() * (1 + 0x1p-40) + polynomial.largestSize() * 0x1p-52);
  }
}
