package org.ulpgate.conformance.tool.rules;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.report.JsonReport;
import org.ulpgate.conformance.tool.report.VerdictCounts;
import org.ulpgate.conformance.tool.rules.Refutation.Outcome;
import org.ulpgate.conformance.tool.rules.RuleResult.Method;

/** Writes the results of checking rules. */
public final class RuleReport {
  private RuleReport() {}

  /** A line for each rule, a second for each fault, and a summary. */
  public static String text(List<RuleResult> results) {
    int width = results.stream().mapToInt(each -> each.result().name().length()).max().orElse(0);
    StringBuilder text = new StringBuilder();
    for (RuleResult each : results) {
      Result result = each.result();
      text.append(result.name()).append(" ".repeat(width + 3 - result.name().length()));
      text.append(result.verdict());
      if (result.verdict() == Verdict.PASS) {
        StringJoiner instances = new StringJoiner(", ", "   instances: ", "\n");
        each.instances().forEach((method, count) -> instances.add(count + " " + label(method)));
        text.append(instances);
      } else {
        text.append("\n  ").append(result.message()).append('\n');
      }
    }
    String counts = VerdictCounts.of(results.stream().map(RuleResult::result).toList());
    return text + (results.size() + " rules: " + counts + "\n");
  }

  /** The record of every command, with each rule's coverage and counterexample. */
  public static String json(List<RuleResult> results) {
    List<Result> common = results.stream().map(RuleResult::result).toList();
    return JsonReport.of(common, (int i) -> json -> extend(json, results.get(i)));
  }

  private static void extend(JsonWriter json, RuleResult result) throws IOException {
    if (!result.instances().isEmpty()) {
      json.name("coverage").value(label(Collections.max(result.instances().keySet())));
    }
    json.name("instances").beginObject();
    for (var instances : result.instances().entrySet()) {
      json.name(label(instances.getKey())).value(instances.getValue());
    }
    json.endObject().name("defects").beginObject();
    Refutation refutation = result.refutation();
    if (refutation != null) {
      json.name(refutation.kind()).beginObject().name("count").value(refutation.count());
      hex(json.name("example").beginObject().name("input"), refutation.input());
      hex(json.name("got"), List.of(refutation.after()));
      hex(json.name("source_run"), List.of(refutation.before()));
      json.endObject().endObject();
    } else if (result.result().verdict() == Verdict.FAIL) {
      json.name("type").beginObject().name("count").value(1).endObject();
    }
    json.endObject();
  }

  private static void hex(JsonWriter json, List<Outcome> values) throws IOException {
    json.beginArray();
    for (Outcome value : values) {
      json.value(value.hex());
    }
    json.endArray();
  }

  private static String label(Method method) {
    return method.name().toLowerCase(Locale.ROOT);
  }
}
