package org.ulpgate.conformance.tool.shard;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.job.ReplayCommand;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Figures.Breaks;
import org.ulpgate.conformance.result.Figures.Cases;
import org.ulpgate.conformance.result.Figures.Defects;
import org.ulpgate.conformance.result.Figures.Region;
import org.ulpgate.conformance.result.Figures.Standing;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.spec.Claim;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Evidence;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Work;
import org.ulpgate.conformance.spec.WorstCase;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.PassedOver;
import org.ulpgate.conformance.tool.run.Findings;
import org.ulpgate.conformance.tool.run.Measured;
import org.ulpgate.conformance.tool.run.Part;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.measure.Histogram;
import org.ulpgate.numerics.measure.Resolution;

/**
 * Reads shard files of version 1: gzipped fields in a fixed order, as numbers of seven bits to a
 * byte.
 */
final class Decoder {
  private final ByteBuffer bytes;

  private Decoder(byte[] bytes) {
    this.bytes = ByteBuffer.wrap(bytes);
  }

  static ShardFile read(String name, byte[] packed) throws IOException {
    try (GZIPInputStream gzip = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      Decoder decoder = new Decoder(gzip.readAllBytes());
      long version = decoder.number();
      if (version != 1) {
        throw new IOException("the data has the unknown version " + version);
      }
      ShardFile value = decoder.shardFile(name);
      if (decoder.bytes.hasRemaining()) {
        throw new IOException("the data goes on past its end");
      }
      return value;
    } catch (EOFException | BufferUnderflowException | IllegalArgumentException e) {
      throw new IOException("the data is cut short or malformed", e);
    }
  }

  private ShardFile shardFile(String name) {
    Run run = new Run(text(), text(), text(), list(this::text), list(this::text));
    return new ShardFile(name, run, new Shard((int) number(), (int) number()), list(this::entry));
  }

  private Entry entry() {
    String kind = text();
    return switch (kind) {
      case "whole" -> new Entry.Whole(result(), Entry.Mark.valueOf(text()));
      case "divided" ->
          new Entry.Divided(findings(), new ReplayCommand(list(this::text), List.of()));
      case "elsewhere" -> new Entry.Elsewhere();
      default -> throw new IllegalArgumentException(kind);
    };
  }

  private Findings findings() {
    List<Map.Entry<Result, long[]>> read =
        list(() -> Map.entry(result(), new long[] {number(), number(), number(), number()}));
    MachineModel machine = machine();
    Set<Property> required = Set.copyOf(list(() -> Property.valueOf(text())));
    return new Findings(
        read.stream().map(part -> part(part.getKey(), part.getValue(), required)).toList(),
        machine);
  }

  /** Version 1 held figures where there is now the evidence that they are made from. */
  private static Part part(Result result, long[] pieces, Set<Property> required) {
    Figures figures = result.figures();
    Work work =
        new Work(
            pieces[0],
            pieces[1],
            pieces[2],
            pieces[3],
            figures != null && figures.coverage() == Coverage.PROVED);
    if (figures == null) {
      return new Part(result, work, null);
    }
    Counts counts = new Counts();
    counts.addUnbinned(figures.inputs(), figures.leftOut());
    counts.histogram().add(figures.histogram());
    add(counts.undecided(), figures.undecided(), null);
    figures.breaks().forEach(breaks -> add(counts.breaks(breaks.property()), breaks.cases(), null));
    Set<Defect> allowed = new HashSet<>();
    for (Defects found : figures.defects()) {
      boolean shared = found.standing() == Standing.SHARED;
      allowed.addAll(found.standing() == Standing.ALLOWED ? Set.of(found.kind()) : Set.of());
      add(
          counts.of(found.kind(), shared, Problem.Part.WHOLE),
          Optional.of(found.cases()),
          found.bounds().orElse(null));
      add(counts.of(found.kind(), shared, Problem.Part.REAL), found.inRealPart(), null);
      add(counts.of(found.kind(), shared, Problem.Part.IMAGINARY), found.inImaginaryPart(), null);
    }
    WorstCases worst = new WorstCases();
    figures.worst().ifPresent(found -> rank(worst.worst(), found, found.ulp(), null));
    figures.overBudget().ifPresent(found -> rank(worst.overBudget(), found, found.ulp(), null));
    figures
        .worstNormwise()
        .ifPresent(found -> rank(worst.normwise(), found, found.normwiseUlp(), null));
    figures
        .regions()
        .forEach(
            region ->
                rank(
                    worst.in(region.index()),
                    region.worst(),
                    region.worst().ulp(),
                    region.inputs()));
    Claim claim =
        new Claim(allowed, required, figures.breaks().stream().map(Breaks::property).toList());
    return new Part(
        result.with(result.verdict(), result.message(), null),
        work,
        new Measured(
            claim,
            new Evidence(counts, worst),
            figures.domain(),
            figures.seed(),
            figures.budgetUlp(),
            figures.absFloor(),
            figures.whyNotProved(),
            Optional.empty(),
            List.of(),
            PassedOver.NONE,
            figures.simd(),
            figures.seconds()));
  }

  private static void add(WorstCase into, Optional<Cases> cases, @Nullable String label) {
    cases.ifPresent(
        found ->
            into.add(
                new WorstCase.Example(0, found.example().bits(), found.example(), label),
                found.count()));
  }

  private static void rank(
      WorstCase into, Witness found, OptionalDouble error, @Nullable String label) {
    into.add(
        new WorstCase.Example(Resolution.rank(error.orElse(0)), found.bits(), found, label), 0);
  }

  private Result result() {
    return new Result(
        text(),
        nullableText(),
        nullableText(),
        Verdict.valueOf(text()),
        nullableText(),
        flag() ? figures() : null,
        flag() ? machine() : null,
        nullableText(),
        null,
        List.of(),
        List.of(),
        0);
  }

  private MachineModel machine() {
    boolean flush = flag();
    boolean fma = flag();
    Map<String, Integer> misses = new TreeMap<>();
    for (int left = size(); left > 0; left--) {
      misses.put(text(), (int) number());
    }
    return new MachineModel(flush, fma, misses);
  }

  private Figures figures() {
    return new Figures(
        Coverage.valueOf(text()),
        new BigInteger(text(), 16),
        number(),
        number(),
        flag() ? OptionalLong.of(number()) : OptionalLong.empty(),
        optionalReal(),
        real(),
        optionalWitness(),
        optionalWitness(),
        Optional.empty(),
        optionalWitness(),
        histogram(),
        list(() -> new Region((int) number(), text(), witness())),
        list(this::defects),
        optionalCases(),
        list(() -> new Breaks(Property.valueOf(text()), flag(), optionalCases())),
        Optional.ofNullable(nullableText()),
        Optional.empty(),
        List.of(),
        Optional.empty(),
        flag(),
        real());
  }

  private Histogram histogram() {
    Histogram histogram = new Histogram();
    for (int bin = 0, bins = size(); bin < bins; bin++) {
      histogram.add(Math.min(bin, Histogram.BINS - 1), number());
    }
    return histogram;
  }

  private Defects defects() {
    return new Defects(
        Defect.valueOf(text()),
        Standing.valueOf(text()),
        cases(),
        optionalCases(),
        optionalCases(),
        Optional.ofNullable(nullableText()));
  }

  private Optional<Cases> optionalCases() {
    return flag() ? Optional.of(cases()) : Optional.empty();
  }

  private Cases cases() {
    return new Cases(number(), witness());
  }

  private Optional<Witness> optionalWitness() {
    return flag() ? Optional.of(witness()) : Optional.empty();
  }

  private Witness witness() {
    List<List<Value>> values = List.of(values(), values(), values(), values());
    List<String> exact = list(this::text);
    OptionalDouble ulp = optionalReal();
    return new Witness(
        values.get(0),
        values.get(1),
        values.get(2),
        values.get(3),
        exact,
        ulp,
        optionalReal(),
        optionalReal(),
        ulp,
        Optional.empty());
  }

  private List<Value> values() {
    return list(() -> new Value(scalarType(), flag(), list(this::number)));
  }

  private ScalarType scalarType() {
    return flag() ? ScalarType.of(FloatFormat.valueOf(text())) : ScalarType.integer((int) number());
  }

  private <T> List<T> list(Supplier<T> reader) {
    List<T> items = new ArrayList<>();
    for (int left = size(); left > 0; left--) {
      items.add(reader.get());
    }
    return List.copyOf(items);
  }

  private @Nullable String nullableText() {
    return flag() ? text() : null;
  }

  private String text() {
    char[] text = new char[size()];
    for (int i = 0; i < text.length; i++) {
      text[i] = (char) number();
    }
    return new String(text);
  }

  /** Each item takes a byte at least. */
  private int size() {
    long size = number();
    if (size < 0 || size > bytes.remaining()) {
      throw new BufferUnderflowException();
    }
    return (int) size;
  }

  private OptionalDouble optionalReal() {
    return flag() ? OptionalDouble.of(real()) : OptionalDouble.empty();
  }

  private double real() {
    return Double.longBitsToDouble(number());
  }

  private boolean flag() {
    return number() != 0;
  }

  private long number() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
