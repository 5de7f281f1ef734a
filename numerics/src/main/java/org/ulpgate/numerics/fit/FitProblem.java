package org.ulpgate.numerics.fit;

import org.jspecify.annotations.Nullable;

/**
 * What to approximate: the aim is the least maximum of {@code |weight * (fit - function)|} for x
 * from {@code low} to {@code high}.
 *
 * @param weight null for relative error
 */
public record FitProblem(
    Formula function,
    double low,
    double high,
    double center,
    Basis form,
    @Nullable Formula weight) {
  public FitProblem {
    if (!(low < high)) {
      throw new FitException("the low end of the range must be below the high end");
    }
    double size = Math.max(Math.abs(low), Math.abs(high));
    if (high - low < 0x1p-32 * size || size < 1e-100 || Math.max(size, Math.abs(center)) > 1e100) {
      throw new FitException(
          "the range is too narrow or too far out; shift or scale x in the expression instead");
    }
  }
}
