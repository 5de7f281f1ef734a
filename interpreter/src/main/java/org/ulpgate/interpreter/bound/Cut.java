package org.ulpgate.interpreter.bound;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.taylor.Breakdown;
import org.ulpgate.numerics.taylor.Breakdown.Window;
import org.ulpgate.numerics.taylor.TaylorModel;

/**
 * Advice on where to split a piece: where some value passes a threshold. No bound rests on it.
 *
 * @param gap the value less the threshold
 * @param cause an earlier cut, for where this one cannot be located
 */
public record Cut(Supplier<TaylorModel> gap, @Nullable Cut cause) {
  private static final int MAX_CAUSES = 64;

  public static Optional<Window> locate(@Nullable Cut cut) {
    for (int tried = 0; cut != null && tried < MAX_CAUSES; tried++, cut = cut.cause) {
      Optional<Window> window = Breakdown.nearZero(cut.gap.get());
      if (window.isPresent()) {
        return window;
      }
    }
    return Optional.empty();
  }
}
