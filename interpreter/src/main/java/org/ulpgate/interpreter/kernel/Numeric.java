package org.ulpgate.interpreter.kernel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A number in a kernel, alone or with an error bound. One formula over this serves each kind. */
public interface Numeric<T extends Numeric<T>> {
  /** A constant of this kind. */
  T like(double value);

  /** The number that this one lies around, for choosing among formulas that are all true. */
  Expr midpoint();

  T add(T other);

  T mul(T other);

  T div(T other);

  T sqrt();

  T neg();

  T abs();

  default T sub(T other) {
    return add(other.neg());
  }

  default T fma(T factor, T addend) {
    return mul(factor).add(addend);
  }

  /** An arithmetic step of the exact reading; null for any other. */
  static <T extends Numeric<T>> @Nullable T apply(Operation op, List<T> x) {
    return switch (op.primitive()) {
      case FLOAT_ADD -> x.get(0).add(x.get(1));
      case FLOAT_SUBTRACT -> x.get(0).sub(x.get(1));
      case FLOAT_MULTIPLY -> x.get(0).mul(x.get(1));
      case FLOAT_DIVIDE -> x.get(0).div(x.get(1));
      case FMA -> x.get(0).fma(x.get(1), x.get(2));
      case SQRT -> x.get(0).sqrt();
      // Where a format lacks -0, negating an unrounded value differs from negating a real number.
      case NEGATE -> op.type().format().hasNegativeZero() ? x.get(0).neg() : null;
      case ABS -> x.get(0).abs();
      default -> null;
    };
  }
}
