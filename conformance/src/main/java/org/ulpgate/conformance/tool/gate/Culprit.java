package org.ulpgate.conformance.tool.gate;

import java.util.List;
import java.util.Optional;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.job.Job;
import org.ulpgate.conformance.job.ReplayCommand;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.tool.explain.Checked;
import org.ulpgate.conformance.tool.explain.Explanation;

/**
 * Why a check fails at one input. A part that is not known is empty.
 *
 * @param input the arguments in decimal, with their bit patterns
 * @param file that of the blamed line, if it is in a file
 * @param line the blamed line, or 0
 * @param blame one sentence
 * @param next a command that shows more
 */
public record Culprit(String input, String file, int line, String blame, String next) {
  /** With {@code feed}, the start of a pipeline that prints the lowered program, if one does. */
  static Culprit find(
      Job job, String feed, CheckOptions options, Result result, List<String> input) {
    CheckOptions there = options.withInput(input.toArray(String[]::new));
    Optional<Explanation> found = new Checked(job.target(), there, result).explanation();
    String next =
        feed
            + ReplayCommand.of(found.isPresent() ? "explain" : "check", job.operands(), options)
                .at(String.join(",", input));
    if (found.isEmpty()) {
      return new Culprit(String.join(",", input), "", 0, "", next);
    }
    Explanation explanation = found.get();
    int line = explanation.blamedLine();
    String file = line == 0 || explanation.program().isPresent() ? "" : explanation.file();
    return new Culprit(explanation.input(), file, line, explanation.blame(), next);
  }
}
