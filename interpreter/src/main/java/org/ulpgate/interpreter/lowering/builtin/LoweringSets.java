package org.ulpgate.interpreter.lowering.builtin;

import java.util.List;
import java.util.Optional;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.accurate.Accurate;
import org.ulpgate.interpreter.lowering.classic.Classic;

/** The sets that {@code --lowering} can name. */
public final class LoweringSets {
  public static final List<String> NAMES = List.of("accurate", "classic");
  public static final String DEFAULT = "accurate";

  private LoweringSets() {}

  public static Optional<LoweringSet> named(String name) {
    return switch (name) {
      case "accurate" -> Optional.of(new LoweringSet(name, Accurate.table(), true));
      case "classic" -> Optional.of(new LoweringSet(name, Classic.table(), true));
      default -> Optional.empty();
    };
  }
}
