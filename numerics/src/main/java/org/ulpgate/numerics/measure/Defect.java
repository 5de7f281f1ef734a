package org.ulpgate.numerics.measure;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.format.FloatFormat;

/** A way to be wrong that no error in ulps describes. An input counts under the first that fits. */
public enum Defect {
  UNDEFINED,
  POISON,
  NAN,
  INFINITY,
  ZERO_SIGN,
  RANGE,
  MISMATCH,
  /** A flag that the lowering adds lets a later pass change the result. */
  FAST_MATH,
  /** A spec leaves the result open. */
  UNSPECIFIED;

  /** The name in reports and options. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The defect of a result whose class or zero differs from the one that is due, if any. */
  public static @Nullable Defect ofClass(FloatFormat format, long got, long due) {
    if (format.isNaN(got) || format.isNaN(due)) {
      return format.isNaN(got) && format.isNaN(due) ? null : NAN;
    }
    if (got == due) {
      return null;
    }
    double gotValue = format.decode(got);
    double dueValue = format.decode(due);
    if (Double.isInfinite(gotValue) || Double.isInfinite(dueValue)) {
      return INFINITY;
    }
    return gotValue == dueValue ? ZERO_SIGN : null;
  }
}
