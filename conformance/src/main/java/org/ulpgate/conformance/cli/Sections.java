package org.ulpgate.conformance.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.text.Source;

/** Works through the sections of a file, so that a fault in one does not stop the others. */
final class Sections {
  private static final List<Integer> GRAVEST_FIRST =
      List.of(ExitStatus.BAD_INPUT, ExitStatus.FAILED, ExitStatus.INCONCLUSIVE);

  private Sections() {}

  /** Gives each section's module to an action, and returns the gravest exit status. */
  static int each(Source source, Limits limits, PrintWriter err, ToIntFunction<ModuleOp> action) {
    List<Integer> statuses = new ArrayList<>();
    for (Source section : source.sections()) {
      try {
        statuses.add(limits.withStack(() -> action.applyAsInt(Modules.parse(section, limits))));
      } catch (BadInputException | UnsupportedException e) {
        err.println(e.getMessage());
        statuses.add(
            e instanceof BadInputException ? ExitStatus.BAD_INPUT : ExitStatus.INCONCLUSIVE);
      }
    }
    return GRAVEST_FIRST.stream().filter(statuses::contains).findFirst().orElse(ExitStatus.PASSED);
  }
}
