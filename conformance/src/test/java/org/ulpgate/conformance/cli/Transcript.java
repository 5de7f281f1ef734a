package org.ulpgate.conformance.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;

/** What one command line printed, and its exit status. */
record Transcript(int status, String out, String err) {
  static Transcript of(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
    return new Transcript(status, out.toString(), err.toString());
  }

  String lastLine() {
    return out.lines().reduce("", (earlier, later) -> later);
  }

  /** The lines that name a result and give its verdict. */
  List<String> headlines() {
    return out.lines().filter(line -> !line.startsWith(" ") && line.contains("   ")).toList();
  }

  /** Runs the first command that the report offers for a replay. */
  Transcript replayed() {
    String line = out.lines().filter(each -> each.startsWith("  replay")).findFirst().orElseThrow();
    return of(line.substring(line.indexOf("ulpgate ") + "ulpgate ".length()).split(" ", -1));
  }
}
