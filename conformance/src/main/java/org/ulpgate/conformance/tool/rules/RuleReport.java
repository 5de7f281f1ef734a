package org.ulpgate.conformance.tool.rules;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.report.JsonReport;
import org.ulpgate.conformance.tool.rules.Refutation.Outcome;
import org.ulpgate.conformance.tool.rules.RuleResult.Method;

/** Writes the results of checking rules. */
public final class RuleReport {
  private RuleReport() {}

  /** A line for each rule, a second for each fault, and a summary. */
  public static String text(List<RuleResult> results) {
    int width = results.stream().mapToInt(each -> each.result().name().length()).max().orElse(0);
    StringBuilder text = new StringBuilder();
    Map<Verdict, Integer> counts = new TreeMap<>();
    for (RuleResult each : results) {
      Result result = each.result();
      counts.merge(result.verdict(), 1, Integer::sum);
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
    StringJoiner summary = new StringJoiner(", ", results.size() + " rules: ", "\n");
    counts.forEach((verdict, count) -> summary.add(count + " " + verdict.label()));
    return text.append(summary).toString();
  }

  /** The record of every command, with each rule's coverage and counterexample. */
  public static String json(List<RuleResult> results) {
    String common = JsonReport.of(results.stream().map(RuleResult::result).toList());
    JsonObject report = JsonParser.parseString(common).getAsJsonObject();
    for (int i = 0; i < results.size(); i++) {
      extend(report.getAsJsonArray("results").get(i).getAsJsonObject(), results.get(i));
    }
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(report)
        + "\n";
  }

  private static void extend(JsonObject json, RuleResult result) {
    if (!result.instances().isEmpty()) {
      json.addProperty("coverage", label(Collections.max(result.instances().keySet())));
    }
    JsonObject instances = child(json, "instances");
    result.instances().forEach((method, count) -> instances.addProperty(label(method), count));
    JsonObject defects = child(json, "defects");
    Refutation refutation = result.refutation();
    if (refutation != null) {
      JsonObject defect = child(defects, refutation.kind());
      defect.addProperty("count", refutation.count());
      JsonObject example = child(defect, "example");
      example.add("input", hex(refutation.input()));
      example.add("got", hex(List.of(refutation.after())));
      example.add("source_run", hex(List.of(refutation.before())));
    } else if (result.result().verdict() == Verdict.FAIL) {
      child(defects, "type").addProperty("count", 1);
    }
  }

  private static JsonObject child(JsonObject parent, String name) {
    JsonObject child = new JsonObject();
    parent.add(name, child);
    return child;
  }

  private static JsonArray hex(List<Outcome> values) {
    JsonArray patterns = new JsonArray();
    values.forEach(value -> patterns.add(value.hex()));
    return patterns;
  }

  private static String label(Method method) {
    return method.name().toLowerCase(Locale.ROOT);
  }
}
