package org.ulpgate.conformance.tool.shard;

import java.util.List;
import java.util.Optional;
import org.ulpgate.conformance.job.Digest;
import org.ulpgate.conformance.tool.version.Build;

/**
 * What the shards of one run have in common.
 *
 * @param command such as {@code check}
 * @param build the identity of the ulpgate that ran
 * @param inputs a digest of all that is checked
 * @param options all that can change a result, as words
 * @param notes a line for each thing that was asked for and not checked
 */
public record Run(
    String command, String build, String inputs, List<String> options, List<String> notes) {
  /** A run of this build. */
  public static Run of(
      String command, List<String> inputs, List<String> options, List<String> notes) {
    return new Run(command, Build.id(), Digest.of(inputs), options, notes);
  }

  /** How another run differs, to follow "they are of"; empty if it does not. */
  Optional<String> difference(Run other) {
    if (!command.equals(other.command)) {
      return Optional.of("different commands: " + command + " and " + other.command);
    }
    if (!build.equals(other.build)) {
      return Optional.of("different builds of ulpgate: " + build + " and " + other.build);
    }
    if (!options.equals(other.options)) {
      return Optional.of("different options: " + shown(options) + " and " + shown(other.options));
    }
    return equals(other)
        ? Optional.empty()
        : Optional.of("different inputs: the programs or their names differ");
  }

  private static String shown(List<String> words) {
    return words.isEmpty() ? "none" : "'" + String.join(" ", words) + "'";
  }
}
