package org.ulpgate.numerics.oracle;

/** A function of one input, with a bound, over some set of inputs. What is unknown propagates. */
public interface Approximant<T extends Approximant<T>> {
  /** A constant of this kind; unknown unless it is finite. */
  T like(double value);

  boolean isUnknown();

  /** A lower bound on the value; -infinity if there is none. */
  double lower();

  /** An upper bound on the value; infinity if there is none. */
  double upper();

  /** 1 or -1 where the value is surely above or below zero, else 0. */
  int signum();

  T negate();

  T add(T other);

  T multiply(T other);

  T divide(T other);

  T sqrt();

  /** A function whose first argument is this. One of one argument ignores the second. */
  T call(MathFunction function, T second);

  default T subtract(T other) {
    return add(other.negate());
  }

  /** Unknown where the value may have either sign. */
  default T abs() {
    return multiply(like(signum() == 0 ? Double.NaN : signum()));
  }
}
