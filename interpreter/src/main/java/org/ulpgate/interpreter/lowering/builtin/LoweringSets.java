package org.ulpgate.interpreter.lowering.builtin;

import java.util.List;
import java.util.Optional;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.accurate.Accurate;
import org.ulpgate.interpreter.lowering.classic.Classic;
import org.ulpgate.interpreter.lowering.portable.Portable;

/** The sets that {@code --lowering} can name. */
public final class LoweringSets {
  public static final List<String> NAMES =
      List.of("accurate", "classic", "portable", "portable-fma");
  public static final String DEFAULT = "accurate";

  private LoweringSets() {}

  public static Optional<LoweringSet> named(String name) {
    return switch (name) {
      case "accurate" -> Optional.of(new LoweringSet(name, Accurate.table(), true));
      case "classic" -> Optional.of(new LoweringSet(name, Classic.table(), true));
      case "portable" -> Optional.of(new LoweringSet(name, Portable.table(), true));
      case "portable-fma" -> Optional.of(new LoweringSet(name, Portable.tableWithFma(), true));
      default -> Optional.empty();
    };
  }
}
