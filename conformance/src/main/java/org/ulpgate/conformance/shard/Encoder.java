package org.ulpgate.conformance.shard;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.ulpgate.conformance.check.Part;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Figures.Breaks;
import org.ulpgate.conformance.result.Figures.Cases;
import org.ulpgate.conformance.result.Figures.Defects;
import org.ulpgate.conformance.result.Figures.Region;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.numerics.measure.Histogram;

/**
 * Writes records field by field, as numbers of seven bits to a byte, and gzips the whole. Constants
 * go by name, so that their order is free to change. Any other change needs a new {@link
 * ShardFile#VERSION}.
 */
final class Encoder {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  Encoder() {
    number(ShardFile.VERSION);
  }

  byte[] finish() {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
      bytes.writeTo(gzip);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  void shardFile(ShardFile file) {
    text(file.run().command());
    text(file.run().build());
    text(file.run().inputs());
    list(file.run().options(), this::text);
    list(file.run().notes(), this::text);
    number(file.shard().index());
    number(file.shard().count());
    list(file.entries(), this::entry);
  }

  private void entry(Entry entry) {
    if (entry instanceof Entry.Whole whole) {
      text("whole");
      result(whole.result());
      text(whole.mark().name());
    } else if (entry instanceof Entry.Divided divided) {
      text("divided");
      list(divided.findings().parts(), this::part);
      machine(divided.findings().machine());
      list(new TreeSet<>(divided.findings().required()), property -> text(property.name()));
      list(divided.replay().words(), this::text);
    } else {
      text("elsewhere");
    }
  }

  private void part(Part part) {
    result(part.result());
    number(part.done());
    number(part.owed());
    number(part.due());
    number(part.patterns());
  }

  void result(Result result) {
    text(result.name());
    optional(Optional.ofNullable(result.type()), this::text);
    optional(Optional.ofNullable(result.lowering()), this::text);
    text(result.verdict().name());
    optional(Optional.ofNullable(result.message()), this::text);
    optional(Optional.ofNullable(result.figures()), this::figures);
    optional(Optional.ofNullable(result.machine()), this::machine);
    optional(Optional.ofNullable(result.replay()), this::text);
  }

  private void machine(MachineModel machine) {
    flag(machine.flush());
    flag(machine.fma());
    list(
        machine.primitiveUlps().entrySet(),
        miss -> {
          text(miss.getKey());
          number(miss.getValue());
        });
  }

  private void figures(Figures figures) {
    text(figures.coverage().name());
    text(figures.domain().toString(16));
    number(figures.inputs());
    number(figures.leftOut());
    flag(figures.seed().isPresent());
    figures.seed().ifPresent(this::number);
    real(figures.budgetUlp());
    real(figures.absFloor());
    optional(figures.worst(), this::witness);
    optional(figures.overBudget(), this::witness);
    optional(figures.worstNormwise(), this::witness);
    number(Histogram.BINS);
    for (int bin = 0; bin < Histogram.BINS; bin++) {
      number(figures.histogram().count(bin));
    }
    list(figures.regions(), this::region);
    list(figures.defects(), this::defects);
    optional(figures.undecided(), this::cases);
    list(figures.breaks(), this::breaks);
    optional(figures.whyNotProved(), this::text);
    flag(figures.simd());
    real(figures.seconds());
  }

  private void region(Region region) {
    number(region.index());
    text(region.inputs());
    witness(region.worst());
  }

  private void defects(Defects defects) {
    text(defects.kind().name());
    text(defects.standing().name());
    cases(defects.cases());
    optional(defects.inRealPart(), this::cases);
    optional(defects.inImaginaryPart(), this::cases);
    optional(defects.bounds(), this::text);
  }

  private void breaks(Breaks breaks) {
    text(breaks.property().name());
    flag(breaks.required());
    optional(breaks.cases(), this::cases);
  }

  private void cases(Cases cases) {
    number(cases.count());
    witness(cases.example());
  }

  private void witness(Witness witness) {
    list(witness.input(), this::value);
    list(witness.got(), this::value);
    list(witness.correctlyRounded(), this::value);
    list(witness.sourceRun(), this::value);
    list(witness.exact(), this::text);
    real(witness.ulp());
    real(witness.normwiseUlp());
    real(witness.sourceUlp());
  }

  private void value(Value value) {
    flag(value.type().isFloat());
    if (value.type().isFloat()) {
      text(value.type().format().name());
    } else {
      number(value.type().width());
    }
    flag(value.unsigned());
    list(value.parts(), this::number);
  }

  <T> void list(Collection<T> items, Consumer<T> writer) {
    number(items.size());
    items.forEach(writer);
  }

  private <T> void optional(Optional<T> item, Consumer<T> writer) {
    flag(item.isPresent());
    item.ifPresent(writer);
  }

  private void text(String text) {
    number(text.length());
    for (int i = 0; i < text.length(); i++) {
      number(text.charAt(i));
    }
  }

  private void real(OptionalDouble value) {
    flag(value.isPresent());
    value.ifPresent(this::real);
  }

  private void real(double value) {
    number(Double.doubleToRawLongBits(value));
  }

  private void flag(boolean value) {
    number(value ? 1 : 0);
  }

  private void number(long value) {
    long rest = value;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      bytes.write((int) (rest & 0x7f) | 0x80);
    }
    bytes.write((int) rest);
  }
}
