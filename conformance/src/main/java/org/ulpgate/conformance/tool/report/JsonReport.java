package org.ulpgate.conformance.tool.report;

import com.google.gson.Gson;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.ErrorBound;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Figures.Breaks;
import org.ulpgate.conformance.result.Figures.Cases;
import org.ulpgate.conformance.result.Figures.Defects;
import org.ulpgate.conformance.result.Figures.Region;
import org.ulpgate.conformance.result.Figures.Standing;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.measure.Histogram;

/** Writes results as JSON. But for {@code seconds}, the same check gives the same text. */
public final class JsonReport {
  private static final int FORMAT = 1;
  private static final int PATTERNS_IN_A_LINE = 16;

  /** Writes further fields of an object. */
  public interface Fields {
    void write(JsonWriter json) throws IOException;
  }

  private final JsonWriter json;

  private JsonReport(JsonWriter json) {
    this.json = json;
  }

  public static String of(List<Result> results) {
    return of(results, List.of());
  }

  /** With a line for each thing that was asked for and not checked. */
  public static String of(List<Result> results, List<String> notes) {
    return of(results, notes, json -> {});
  }

  /** With more fields at the end. */
  public static String of(List<Result> results, List<String> notes, Fields more) {
    return of(results, index -> json -> {}, notes, more);
  }

  /** With more fields at the end of the result at each index. */
  public static String of(List<Result> results, IntFunction<Fields> moreOfResult) {
    return of(results, moreOfResult, List.of(), json -> {});
  }

  private static String of(
      List<Result> results, IntFunction<Fields> moreOfResult, List<String> notes, Fields more) {
    StringWriter text = new StringWriter();
    try (JsonWriter json = new JsonWriter(text)) {
      json.setIndent("  ");
      json.setSerializeNulls(false);
      json.beginObject().name("format").value(FORMAT).name("results").beginArray();
      for (int i = 0; i < results.size(); i++) {
        new JsonReport(json).result(results.get(i), moreOfResult.apply(i));
      }
      json.endArray();
      if (!notes.isEmpty()) {
        json.name("notes").beginArray();
        for (String note : notes) {
          json.value(note);
        }
        json.endArray();
      }
      more.write(json);
      json.endObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text + "\n";
  }

  private void result(Result result, Fields more) throws IOException {
    json.beginObject().name("name").value(result.name());
    json.name("type").value(result.type()).name("lowering").value(result.lowering());
    json.name("machine").value(result.machine() == null ? null : result.machine().label());
    json.name("verdict").value(result.verdict().label()).name("message").value(result.message());
    if (result.figures() != null) {
      figures(result.figures());
    }
    json.name("replay").value(result.replay()).name("output").value(result.output());
    if (!result.unlowered().isEmpty()) {
      json.name("unlowered").jsonValue(new Gson().toJson(result.unlowered()));
    }
    if (!result.byOutput().isEmpty()) {
      json.name("outputs").beginArray();
      for (Result each : result.byOutput()) {
        result(each, none -> {});
      }
      json.endArray();
    }
    more.write(json);
    json.endObject();
  }

  private void bound(ErrorBound bound, Figures figures) throws IOException {
    String name = bound.beyondSource() ? "max_excess_ulp" : "max_ulp";
    if (figures.provedUlp().isPresent()) {
      json.name("proved_" + name).jsonValue(BoundText.ulps(figures.provedUlp().getAsDouble()));
    }
    json.name("proved_ranges").beginArray();
    for (ErrorBound.Stretch stretch : bound.stretches()) {
      json.beginObject().name("from").value(stretch.from().hex().get(0));
      json.name("to").value(stretch.to().hex().get(0));
      json.name("not_proved").value(stretch.obstacle().orElse(null));
      if (stretch.obstacle().isEmpty() && figures.budgetUlp().isPresent()) {
        json.name(name).jsonValue(BoundText.ulps(stretch.ulps()));
      }
      json.endObject();
    }
    json.endArray();
  }

  private void figures(Figures figures) throws IOException {
    json.name("coverage").value(figures.coverage().label());
    if (figures.coverage() == Coverage.PROVED) {
      json.name("inputs").value(figures.domain());
    } else {
      json.name("inputs").value(figures.inputs()).name("left_out").value(figures.leftOut());
    }
    json.name("not_proved").value(figures.whyNotProved().orElse(null));
    if (figures.seed().isPresent()) {
      json.name("seed").value(figures.seed().getAsLong());
    }
    json.name("budget").beginObject().name("equal_bits").value(figures.budgetUlp().isEmpty());
    if (figures.budgetUlp().isPresent()) {
      json.name("max_ulp").jsonValue(Decimals.shortest(figures.budgetUlp().getAsDouble()));
    }
    json.name("abs_floor").jsonValue(Decimals.shortest(figures.absFloor())).endObject();
    ulps(
        "max_ulp",
        OptionalDouble.of(figures.worst().map(worst -> worst.ulp().orElse(0)).orElse(0.0)));
    if (figures.bound().isPresent()) {
      bound(figures.bound().get(), figures);
    }
    if (!figures.unreached().isEmpty()) {
      json.name("unreached").jsonValue(new Gson().toJson(figures.unreached()));
    }
    json.name("not_correctly_rounded").value(figures.histogram().notCorrectlyRounded());
    witness("worst", figures.worst());
    witness("over_budget", figures.overBudget());
    ulps(
        "max_excess_ulp",
        figures.worstExcess().map(Witness::excessUlp).orElse(OptionalDouble.empty()));
    witness("worst_excess", figures.worstExcess());
    ulps(
        "max_normwise_ulp",
        figures.worstNormwise().map(Witness::normwiseUlp).orElse(OptionalDouble.empty()));
    witness("worst_normwise", figures.worstNormwise());
    if (figures.onTensors().isPresent()) {
      Figures.OnTensors found = figures.onTensors().get();
      json.name("max_scaled_error").jsonValue(Wording.digits(found.scaled()));
      json.name("max_abs_error").jsonValue(Wording.digits(found.absolute()));
      json.name("loose_elements").value(found.loose());
    }
    defects(
        "defects",
        figures.defects().stream().filter(d -> d.standing() != Standing.SHARED).toList());
    List<Defects> shared =
        figures.defects().stream().filter(d -> d.standing() == Standing.SHARED).toList();
    if (!shared.isEmpty()) {
      defects("shared_defects", shared);
    }
    cases("undecided", figures.undecided());
    breaks(figures.breaks());
    if (figures.worst().isPresent()) {
      histogram(figures.histogram());
    }
    regions(figures.regions());
    json.name("engine").value(figures.simd() ? "simd" : "plain");
    json.name("seconds").jsonValue(Decimals.shortest(Math.rint(figures.seconds() * 1000) / 1000));
  }

  private void defects(String name, List<Defects> all) throws IOException {
    json.name(name).beginObject();
    for (Defects defects : all) {
      json.name(defects.kind().label()).beginObject();
      caseFields(defects.cases());
      if (defects.standing() == Standing.ALLOWED) {
        json.name("allowed").value(true);
      }
      cases("real", defects.inRealPart());
      cases("imag", defects.inImaginaryPart());
      json.endObject();
    }
    json.endObject();
  }

  private void breaks(List<Breaks> all) throws IOException {
    json.name("breaks").beginObject();
    for (Breaks breaks : all) {
      json.name(breaks.property().label()).beginObject();
      if (breaks.cases().isPresent()) {
        caseFields(breaks.cases().get());
      } else {
        json.name("count").value(0);
      }
      json.name("required").value(breaks.required()).endObject();
    }
    json.endObject();
  }

  private void histogram(Histogram histogram) throws IOException {
    json.name("histogram").beginObject();
    for (int bin = 0; bin < Histogram.BINS; bin++) {
      if (histogram.count(bin) > 0) {
        json.name(Wording.steps(bin)).value(histogram.count(bin));
      }
    }
    json.endObject();
  }

  private void regions(List<Region> regions) throws IOException {
    json.name("regions").beginArray();
    for (Region region : regions) {
      json.beginObject().name("region").value(region.inputs());
      ulps("max_ulp", region.worst().ulp());
      values("input", region.worst().input());
      json.endObject();
    }
    json.endArray();
  }

  private void cases(String name, Optional<Cases> cases) throws IOException {
    if (cases.isPresent()) {
      json.name(name).beginObject();
      caseFields(cases.get());
      json.endObject();
    }
  }

  private void caseFields(Cases cases) throws IOException {
    json.name("count").value(cases.count());
    witness("example", Optional.of(cases.example()));
  }

  private void witness(String name, Optional<Witness> found) throws IOException {
    if (found.isEmpty()) {
      return;
    }
    Witness witness = found.get();
    json.name(name).beginObject();
    if (witness.place().isPresent()) {
      json.name("shapes").jsonValue(witness.place().get().shapes().toString());
      json.name("index").jsonValue(witness.place().get().index().toString());
    }
    values("input", witness.input());
    values("got", witness.got());
    values("correctly_rounded", witness.correctlyRounded());
    values("source_run", witness.sourceRun());
    ulps("ulp", witness.ulp());
    ulps("source_ulp", witness.sourceUlp());
    json.endObject();
  }

  private void values(String name, List<Value> values) throws IOException {
    if (!values.isEmpty()) {
      // Hex needs no escaping, and one line reads better than one for each pattern.
      List<String> patterns = values.stream().flatMap(value -> value.hex().stream()).toList();
      StringBuilder text = new StringBuilder("[");
      for (int i = 0; i < patterns.size(); i++) {
        text.append(i == 0 ? "\"" : i % PATTERNS_IN_A_LINE == 0 ? ",\n\"" : ", \"")
            .append(patterns.get(i))
            .append('"');
      }
      json.name(name).jsonValue(text + "]");
    }
  }

  private void ulps(String name, OptionalDouble ulps) throws IOException {
    if (ulps.isPresent()) {
      json.name(name).jsonValue(Wording.ulpsInFull(ulps.getAsDouble()));
    }
  }
}
