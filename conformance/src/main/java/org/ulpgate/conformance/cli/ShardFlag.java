package org.ulpgate.conformance.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.result.Shard;
import picocli.CommandLine.Option;

/** The option that asks for a share of the work. */
final class ShardFlag {
  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Do share I of N, counted from 1; 'ulpgate merge' joins the --json files.")
  private @Nullable String text;

  Optional<Shard> shard() {
    if (text == null) {
      return Optional.empty();
    }
    String[] numbers = text.strip().split("/", -1);
    try {
      return Optional.of(
          new Shard(
              Integer.parseInt(numbers[0]),
              numbers.length == 2 ? Integer.parseInt(numbers[1]) : 0));
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "--shard takes I/N with I from 1 to N, such as 2/8, not '" + text + "'");
    }
  }
}
