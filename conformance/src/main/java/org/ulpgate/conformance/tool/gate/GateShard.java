package org.ulpgate.conformance.tool.gate;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.gate.baseline.Baseline;
import org.ulpgate.conformance.tool.shard.Entry;
import org.ulpgate.conformance.tool.shard.Run;
import org.ulpgate.conformance.tool.shard.ShardFile;
import org.ulpgate.interpreter.text.Source;

/** One shard's part of a gate. Whole checks are dealt in turn, the vanished ones too. */
public record GateShard(Gate gate, Shard shard) {
  public List<String> names() {
    List<String> all = gate.names();
    return IntStream.range(0, all.size()).filter(shard::owns).mapToObj(all::get).toList();
  }

  /** Of the outcomes of {@link #names}. If every share passes, so does the gate. */
  public Verdict verdict(GateResult results) {
    boolean isOnlyKnown = !results.outcomes().isEmpty() && results.loosenings() == 0;
    return isOnlyKnown && recordsAMeasurement() ? Verdict.PASS : results.verdict();
  }

  /** For {@code ulpgate merge}. */
  public ShardFile file(GateResult results) {
    List<String> names = gate.names();
    boolean excuses = recordsAMeasurement();
    List<Entry> entries = new ArrayList<>();
    Iterator<Outcome> own = results.outcomes().iterator();
    for (int i = 0; i < names.size(); i++) {
      if (shard.owns(i)) {
        Outcome outcome = own.next();
        Entry.Mark mark = excuses && outcome.isKnown() ? Entry.Mark.EXCUSED : Entry.Mark.NONE;
        entries.add(new Entry.Whole(outcome.result(), mark));
      } else {
        entries.add(new Entry.Elsewhere());
      }
    }
    // Shards of different gates, baselines, programs or compilers must not add up to a pass.
    List<String> identity = new ArrayList<>(names);
    identity.add(gate.baseline().map(Baseline::text).orElse(""));
    gate.inputs().forEach(input -> identity.add(Source.read(input, gate.limits()).text()));
    identity.addAll(gate.compiled());
    return new ShardFile(Run.of("gate", identity, List.of(), List.of()), shard, entries);
  }

  /** A share may hold only what is known to be unsupported, as long as the whole gate has more. */
  private boolean recordsAMeasurement() {
    return gate.baseline().stream()
        .flatMap(baseline -> baseline.entries().values().stream())
        .flatMap(List::stream)
        .anyMatch(entry -> GateResult.restsOnMeasurement(entry.verdict()));
  }
}
