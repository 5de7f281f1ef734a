package org.ulpgate.conformance;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.cli.Main;

/** One run of the command line, in this JVM. */
public record Command(int status, String out, String err) {
  public static final Path SHARED = Path.of(System.getProperty("ulpgate.shared"));

  public static Command ulpgate(Object... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] arguments = List.of(words).stream().map(String::valueOf).toArray(String[]::new);
    return new Command(
        Main.run(new PrintWriter(out), new PrintWriter(err), arguments),
        out.toString(),
        err.toString());
  }

  public static Command of(String... words) {
    return ulpgate((Object[]) words);
  }

  public String lastLine() {
    return out.lines().reduce("", (earlier, later) -> later);
  }

  /** The lines that name a result and give its verdict. */
  public List<String> headlines() {
    return out.lines().filter(line -> !line.startsWith(" ") && line.contains("   ")).toList();
  }

  /** Runs the first command that the report offers for a replay. */
  public Command replayed() {
    String line = out.lines().filter(each -> each.startsWith("  replay")).findFirst().orElseThrow();
    return ulpgate(
        (Object[]) line.substring(line.indexOf("ulpgate ") + "ulpgate ".length()).split(" ", -1));
  }

  /** The one result of a check. */
  public static JsonObject check(Object... words) {
    List<Object> all = new ArrayList<>(List.of("check", "--json", "-"));
    all.addAll(List.of(words));
    Command command = ulpgate(all.toArray());
    if (command.out.isEmpty()) {
      throw new AssertionError(all + " gave no result: " + command.err);
    }
    return command.results().get(0);
  }

  public List<JsonObject> results() {
    return JsonParser.parseString(out).getAsJsonObject().getAsJsonArray("results").asList().stream()
        .map(result -> result.getAsJsonObject())
        .toList();
  }

  /** The text at a dotted path; a list of bit patterns is joined by commas. Empty if absent. */
  public static String at(JsonObject result, String path) {
    JsonElement element = result;
    for (String key : path.split("\\.", -1)) {
      element = element.getAsJsonObject().get(key);
      if (element == null) {
        return "";
      }
    }
    return element.isJsonPrimitive()
        ? element.getAsString()
        : element.toString().replaceAll("[\\[\\]\"]", "");
  }

  public static double maxUlp(JsonObject result) {
    return result.get("max_ulp").getAsDouble();
  }
}
