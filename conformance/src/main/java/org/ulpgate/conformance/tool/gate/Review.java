package org.ulpgate.conformance.tool.gate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.gate.Measurer.Part;
import org.ulpgate.conformance.tool.gate.baseline.BaselineEntry;
import org.ulpgate.conformance.tool.gate.baseline.Change;
import org.ulpgate.conformance.tool.gate.baseline.Comparison;

/** Holds each part of a check to its entry in the baseline. */
final class Review {
  private static final List<Verdict> MILDEST_FIRST =
      List.of(Verdict.PASS, Verdict.FAIL, Verdict.UNDECIDED, Verdict.UNSUPPORTED);

  private final List<Judged> parts = new ArrayList<>();
  private final List<BaselineEntry> entries = new ArrayList<>();
  private final List<BaselineEntry> vanished;

  /** One part, and how it stands. */
  record Judged(Part part, Status status, List<Change> changes) {}

  /** Measures the check. The format is that of the baseline. */
  Review(Measurer measurer, List<BaselineEntry> recorded, int format) {
    List<Part> measured = measurer.measure();
    this.vanished = new ArrayList<>(recorded);
    // A section keeps its entry when another is put before it, if its program is the same.
    Map<String, BaselineEntry> unchanged = new HashMap<>();
    for (Part part : measured) {
      BaselineEntry after = part.entry();
      vanished.stream()
          .filter(old -> after.hasProgramOf(old) && result(old).equals(result(after)))
          .findFirst()
          .ifPresent(old -> unchanged.put(after.part(), old));
      vanished.remove(unchanged.get(after.part()));
    }
    List<BaselineEntry> others = List.copyOf(vanished);
    for (Part part : measured) {
      BaselineEntry after = part.entry();
      Optional<BaselineEntry> before =
          Optional.ofNullable(unchanged.get(after.part()))
              .or(() -> counterpart(after, measured, others));
      before.ifPresent(vanished::remove);
      List<Change> changes =
          before
              .map(old -> Comparison.of(old, after, format, () -> measurer.compare(old, part)))
              .orElse(List.of());
      // Format 1 has one function of a file. The others are no worse for being checked now.
      boolean isRecorded = before.isPresent() || (format == 1 && !recorded.isEmpty());
      parts.add(new Judged(part, status(after.verdict(), isRecorded, changes), changes));
      // Another zlib packs the same text otherwise, which is no reason to touch the file.
      entries.add(before.filter(after::hasProgramOf).map(after::packedAs).orElse(after));
    }
  }

  /** A file's only function has no label. Among several, it is {@code @main} or else the first. */
  private static Optional<BaselineEntry> counterpart(
      BaselineEntry entry, List<Part> measured, List<BaselineEntry> recorded) {
    List<String> functions = measured.stream().map(part -> function(part.entry())).toList();
    boolean isEntry =
        function(entry).equals(functions.contains("@main") ? "@main" : functions.get(0));
    return recorded.stream()
        .filter(
            old -> function(old).equals(function(entry)) || (isEntry && function(old).isEmpty()))
        // One entry stands for all results in format 1, and where there were no figures.
        .filter(
            old ->
                result(old).equals(result(entry))
                    || old.program().isEmpty()
                    || old.measurement().isEmpty())
        .findFirst();
  }

  private static String function(BaselineEntry entry) {
    return entry.part().replaceFirst("(^| )result [0-9]+$", "");
  }

  private static String result(BaselineEntry entry) {
    return entry.part().substring(function(entry).length()).strip();
  }

  private static Status status(Verdict verdict, boolean isRecorded, List<Change> changes) {
    if (!isRecorded) {
      return switch (verdict) {
        case PASS -> Status.NEW;
        case FAIL -> Status.FAILED;
        case UNDECIDED, UNSUPPORTED -> Status.UNDECIDED;
      };
    }
    if (changes.isEmpty()) {
      return verdict == Verdict.PASS ? Status.OK : Status.KNOWN;
    }
    return changes.stream().anyMatch(Change::isWorse) ? Status.WORSE : Status.IMPROVED;
  }

  Judged worst() {
    return parts.stream()
        .max(
            Comparator.comparing(Judged::status)
                .thenComparingInt(judged -> MILDEST_FIRST.indexOf(judged.part.result().verdict())))
        .orElseThrow();
  }

  Status status() {
    return vanished.isEmpty() ? worst().status : Status.WORSE;
  }

  /** What an update would record. */
  List<BaselineEntry> entries() {
    return entries;
  }

  /** Those for the worse come first. */
  List<Change> changes() {
    return Stream.concat(
            parts.stream()
                .flatMap(
                    judged ->
                        judged.changes.stream()
                            .map(change -> change.in(judged.part.entry().part()))),
            vanished.stream()
                .map(entry -> Change.worse("figures", "recorded", "none").in(entry.part())))
        .sorted(Comparator.comparing(Change::direction))
        .toList();
  }
}
