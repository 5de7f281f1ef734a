package org.ulpgate.conformance.tool.gate;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ulpgate.interpreter.ir.Location;

/** Workflow commands that make GitHub Actions mark the blamed lines of a pull request. */
public final class Annotations {
  private Annotations() {}

  /**
   * An error for each outcome that stops the gate from passing. GitHub keeps only the first ten of
   * a step, so failures come first.
   *
   * @param repository the root of the checkout, from which GitHub wants paths to start
   */
  public static String of(GateResult results, Path repository) {
    return Stream.of(Status.WORSE, Status.FAILED, Status.BROKEN, Status.VANISHED, Status.UNDECIDED)
        .flatMap(
            status -> results.outcomes().stream().filter(outcome -> outcome.status() == status))
        .map(outcome -> annotation(outcome, repository.toAbsolutePath().normalize()))
        .collect(joining());
  }

  private static String annotation(Outcome outcome, Path repository) {
    Location place = outcome.place();
    Path file = Path.of(place.file()).toAbsolutePath().normalize();
    Path shown = file.startsWith(repository) ? repository.relativize(file) : file;
    List<String> lines = new ArrayList<>(outcome.reasons());
    if (!outcome.digest().isEmpty()) {
      lines.add(outcome.digest());
    }
    outcome.culprit().ifPresent(culprit -> lines.add(culprit.next()));
    return "::error file="
        + property(shown.toString().replace(File.separatorChar, '/'))
        + (place.line() == 0 ? "" : ",line=" + place.line())
        + ",title="
        + property(outcome.status().label() + " " + outcome.name())
        + "::"
        + data(String.join("\n", lines))
        + "\n";
  }

  private static String data(String text) {
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
