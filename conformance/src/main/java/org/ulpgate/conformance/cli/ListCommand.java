package org.ulpgate.conformance.cli;

import picocli.CommandLine.Command;

/** {@code ulpgate list}. Its table takes seconds to work out, so GeneratedDocsTest writes it. */
@Command(
    name = "list",
    description = "Shows the ops that can be checked by name, their types and their lowerings.")
final class ListCommand extends Subcommand {

  @Override
  public Integer call() {
    Resources.lines("list.txt").forEach(out()::println);
    return ExitStatus.PASSED;
  }
}
