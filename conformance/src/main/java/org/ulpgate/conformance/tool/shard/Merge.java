package org.ulpgate.conformance.tool.shard;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.tool.report.Wording;

/** Joins the shards of a run, and refuses any set but exactly one of each. */
public final class Merge {
  private static final int MAX_LISTED = 10;

  private Merge() {}

  /**
   * The results that one run would have given, whatever the order of the files.
   *
   * @throws UsageException if a shard is missing, repeated, unfinished or of another run
   */
  public static List<Entry.Whole> of(List<ShardFile> files, @Nullable Path witnesses) {
    List<ShardFile> ordered = oneOfEach(files);
    List<Entry.Whole> results = new ArrayList<>();
    int begun = ordered.get(0).entries().size() - firstToStop(files).skipped().size();
    for (int position = 0; position < begun; position++) {
      Entry sum = new Entry.Elsewhere();
      for (ShardFile file : ordered) {
        sum = plus(sum, file.entries().get(position));
      }
      results.add(finished(sum, witnesses));
    }
    return results;
  }

  /** Those of the run, which ends where the first of its shards stopped at a failure. */
  public static List<String> notes(List<ShardFile> files) {
    return firstToStop(files).notes();
  }

  private static ShardFile firstToStop(List<ShardFile> files) {
    return Collections.max(files, Comparator.comparingInt(file -> file.skipped().size()));
  }

  private static List<ShardFile> oneOfEach(List<ShardFile> files) {
    if (files.isEmpty()) {
      throw new UsageException("there is no shard to merge");
    }
    ShardFile first = files.get(0);
    Map<Integer, ShardFile> byIndex = new TreeMap<>();
    for (ShardFile file : files) {
      requireSameRun(first, file);
      ShardFile earlier = byIndex.put(file.shard().index(), file);
      if (earlier != null) {
        throw new UsageException(
            "shard " + file.shard() + " is repeated: " + earlier.name() + " and " + file.name());
      }
    }
    int count = first.shard().count();
    int missing = count - byIndex.size();
    if (missing > 0) {
      List<String> absent =
          IntStream.rangeClosed(1, count)
              .filter(index -> !byIndex.containsKey(index))
              .limit(MAX_LISTED)
              .mapToObj(index -> index + "/" + count)
              .toList();
      throw new UsageException(
          Wording.count(missing, "shard")
              + (missing == 1 ? " is" : " are")
              + " missing: "
              + String.join(", ", absent)
              + (missing > MAX_LISTED ? ", ..." : ""));
    }
    return List.copyOf(byIndex.values());
  }

  private static void requireSameRun(ShardFile first, ShardFile other) {
    Optional<String> difference = first.run().difference(other.run());
    if (difference.isEmpty() && first.shard().count() != other.shard().count()) {
      difference = Optional.of("different splits: " + first.shard() + " and " + other.shard());
    }
    if (difference.isPresent()) {
      throw new UsageException(
          first.name() + " and " + other.name() + " do not match; they are of " + difference.get());
    }
    if (first.entries().size() != other.entries().size()) {
      throw misfit();
    }
  }

  private static Entry plus(Entry a, Entry b) {
    if (a instanceof Entry.Elsewhere || b instanceof Entry.Elsewhere) {
      return a instanceof Entry.Elsewhere ? b : a;
    }
    if (a instanceof Entry.Divided some && b instanceof Entry.Divided more) {
      return new Entry.Divided(
          some.findings().plus(more.findings()).orElseThrow(Merge::misfit), some.replay());
    }
    throw misfit();
  }

  private static Entry.Whole finished(Entry sum, @Nullable Path witnesses) {
    if (sum instanceof Entry.Divided divided
        && (divided.findings().isComplete() || divided.findings().isEnded())) {
      return new Entry.Whole(
          divided.replay().addTo(divided.findings().result(), witnesses), Entry.Mark.NONE);
    }
    if (sum instanceof Entry.Whole whole) {
      return whole;
    }
    throw misfit();
  }

  private static UsageException misfit() {
    return new UsageException(
        "the shards do not add up to the whole work; one of them was interrupted");
  }
}
