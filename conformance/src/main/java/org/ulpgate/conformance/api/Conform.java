package org.ulpgate.conformance.api;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Digest;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.tool.shard.Entry;
import org.ulpgate.conformance.tool.suite.Exclusions;
import org.ulpgate.conformance.tool.suite.Suite;
import org.ulpgate.conformance.tool.suite.TestFile;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.text.Source;

/**
 * MLIR files that check themselves, to be run by {@link Ulpgate#conform}.
 *
 * @param paths files, and folders to search for .mlir files
 * @param lowering applied to each file first, if given
 * @param exclusions the files that are known to fail
 */
public record Conform(List<String> paths, @Nullable LoweringSet lowering, Exclusions exclusions) {
  /** Copies the paths. */
  public Conform {
    paths = List.copyOf(paths);
  }

  /** These files and folders, as they are. */
  public static Conform of(Path... paths) {
    return new Conform(Stream.of(paths).map(Path::toString).toList(), null, Exclusions.NONE);
  }

  /** Lowers each file first with a built-in set. */
  public Conform withLowering(String name) {
    return withLowering(Lookup.lowerings(name));
  }

  /** Lowers each file first with a set of your own. */
  public Conform withLowering(LoweringSet set) {
    return new Conform(paths, set, exclusions);
  }

  /** Reads lines of {@code path: reason} for the files that are known to fail. */
  public Conform withExclusions(Path file) {
    return new Conform(paths, lowering, Exclusions.read(file.toString()));
  }

  /** Each file once, in the order of the results. */
  public List<String> files() {
    return Suite.files(paths);
  }

  List<Entry.Whole> run(List<String> files, Limits limits) {
    return Suite.run(files, lowering, limits).stream().map(this::marked).toList();
  }

  private Entry.Whole marked(TestFile file) {
    Entry.Mark mark = file.malformed() ? Entry.Mark.MALFORMED : Entry.Mark.NONE;
    return exclusions
        .apply(file)
        .map(result -> new Entry.Whole(result, mark))
        .orElseGet(() -> new Entry.Whole(file.result(), Entry.Mark.EXCLUDED));
  }

  /** The options, such that equal words give equal results. */
  List<String> words() {
    List<String> words = new ArrayList<>();
    words.addAll(lowering == null ? List.of() : List.of("--lowering", lowering.name()));
    if (!exclusions.reasons().isEmpty()) {
      words.addAll(
          List.of(
              "--exclusions",
              Digest.of(List.copyOf(new TreeSet<>(exclusions.reasons().keySet())))));
    }
    return words;
  }

  /** One for each file, of its name and its text. */
  static List<String> digests(List<String> files, Limits limits) {
    if (files.contains("-")) {
      throw new UsageException("shards cannot divide standard input; name a file");
    }
    return files.stream().map(file -> Digest.of(List.of(file, textOrFault(file, limits)))).toList();
  }

  private static String textOrFault(String file, Limits limits) {
    try {
      return Source.read(file, limits).text();
    } catch (BadInputException e) {
      // The shard that runs the file reports this.
      return String.valueOf(e.getMessage());
    }
  }
}
