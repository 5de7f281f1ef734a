package org.ulpgate.conformance.tool.report.html;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.conformance.tool.run.Probe;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.measure.Defect;

/**
 * What the charts of one result show: the check's own finds, and a fixed sample of other inputs.
 */
final class Plots {
  private static final int CURVE_SAMPLES = 1500;
  private static final int GRID = 48;

  /** Its multiples keep samples off round numbers, whose errors are not typical. */
  private static final double GOLDEN = 0.6180339887498949;

  private final Probe probe;
  private final Figures figures;
  private final List<Axis> axes;
  private final int phase;
  private final JsonWriter json;

  /**
   * Results with different phases get different samples, which do not hide each other on a plot.
   */
  Plots(Probe probe, Figures figures, int phase, JsonWriter json) {
    this.phase = phase;
    this.probe = probe;
    this.figures = figures;
    this.axes = Axis.of(probe);
    this.json = json;
  }

  /** Writes its members into an open object. */
  void write() throws IOException {
    if (axes.isEmpty()) {
      return;
    }
    json.name("axes").beginArray();
    for (Axis axis : axes) {
      axis(axis);
    }
    json.endArray().name("found").beginArray();
    for (Figures.Region region : figures.regions()) {
      found("the worst for " + region.inputs(), region.worst(), null);
    }
    if (figures.worst().isPresent() && figures.regions().isEmpty()) {
      found("the worst", figures.worst().get(), null);
    }
    for (Figures.Defects defects : figures.defects()) {
      found(
          "the first of " + Wording.count(defects.cases().count()),
          defects.cases().example(),
          defects.kind());
    }
    json.endArray();
    if (axes.size() == 1) {
      curve();
      return;
    }
    Optional<long[]> explained = probe.telling(figures);
    json.name("explained").value(explained.isPresent());
    long[] centre =
        explained.orElseGet(() -> axes.stream().mapToLong(axis -> axis.at(0.75)).toArray());
    json.name("planes").beginArray();
    plane(0, centre);
    if (axes.size() == 4) {
      plane(2, centre);
    }
    json.endArray();
  }

  private void axis(Axis axis) throws IOException {
    json.beginObject().name("name").value(axis.name).name("ticks").beginArray();
    for (BigDecimal tick : axis.ticks()) {
      json.beginArray()
          .value(axis.position(tick.doubleValue()))
          .value(Decimals.text(tick))
          .endArray();
    }
    json.endArray().endObject();
  }

  private void found(String what, Witness witness, @Nullable Defect defect) throws IOException {
    long[] input = witness.bits();
    json.beginObject().name("what").value(what).name("at").beginArray();
    for (int i = 0; i < input.length; i++) {
      point(axes.get(i), input[i]);
    }
    json.endArray().name("outcome");
    if (defect != null) {
      json.value(defect.label());
    } else {
      json.value(witness.ulp().orElse(0));
    }
    json.endObject();
  }

  /** A position and a bit pattern, then the number, which the page rounds for show. */
  private void point(Axis axis, long bits) throws IOException {
    double number = axis.number(bits);
    json.beginArray()
        .value(Math.rint(axis.position(number) * 1e4) / 1e4)
        .value(axis.value(bits).hex().get(0));
    json.value(Double.toString(number)).endArray();
  }

  private long[] samples(String name, Axis axis, int count, int offset) throws IOException {
    long[] samples =
        IntStream.range(0, count)
            .mapToLong(i -> axis.at((i + ((i + offset + phase) * GOLDEN) % 1) / count))
            .toArray();
    json.name(name).beginArray();
    for (long bits : samples) {
      point(axis, bits);
    }
    json.endArray();
    return samples;
  }

  private void curve() throws IOException {
    json.name("curve").beginObject();
    long[] inputs = samples("x", axes.get(0), CURVE_SAMPLES, 1);
    json.name("outcomes").beginArray();
    for (long bits : inputs) {
      outcome(new long[] {bits});
    }
    json.endArray().endObject();
  }

  /** A grid over two neighbouring inputs, with any others held where they are at the centre. */
  private void plane(int first, long[] centre) throws IOException {
    json.beginObject().name("first").value(first).name("centre").beginArray();
    for (int i = 0; i < centre.length; i++) {
      point(axes.get(i), centre[i]);
    }
    json.endArray();
    long[] columns = samples("x", axes.get(first), GRID, 1);
    long[] rows = samples("y", axes.get(first + 1), GRID, 2);
    json.name("outcomes").beginArray();
    for (long row : rows) {
      for (long column : columns) {
        long[] input = centre.clone();
        input[first] = column;
        input[first + 1] = row;
        outcome(input);
      }
    }
    json.endArray().endObject();
  }

  /**
   * An error in ulps, a defect's name, true for a right result with no error to speak of, or null.
   */
  private void outcome(long[] input) throws IOException {
    Grade grade = probe.grader().grade(input);
    if (grade.isLeftOut() || !grade.isFinal()) {
      json.nullValue();
    } else if (grade.flaw().isPresent()) {
      json.value(grade.flaw().get().defect().label());
    } else if (grade.hasError()) {
      json.value(grade.error() < 1e6 ? Math.ceil(grade.error() * 1000) / 1000 : grade.error());
    } else {
      json.value(true);
    }
  }
}
