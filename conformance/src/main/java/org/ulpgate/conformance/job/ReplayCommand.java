package org.ulpgate.conformance.job;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.tool.report.WitnessText;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.Limits;

/**
 * The command that shows a failure again.
 *
 * @param words all but the input, which the failure gives; none if there is no such command
 * @param search the words that repeat the search, for an input too long to spell out
 */
public record ReplayCommand(List<String> words, List<String> search) {
  public static final ReplayCommand NONE = new ReplayCommand(List.of(), List.of());

  private static final int MAX_SPELLED_OUT = 16;

  /** For a command such as {@code check}; {@link #NONE} without operands. */
  public static ReplayCommand of(String command, List<String> operands, CheckOptions options) {
    List<String> words = new ArrayList<>(List.of("ulpgate", command));
    words.addAll(operands);
    words.addAll(options.judgingWords());
    return operands.isEmpty()
        ? NONE
        : new ReplayCommand(
            words, options.words().subList(options.judgingWords().size(), options.words().size()));
  }

  /** The flags for the limits that are not the default ones. */
  public static List<String> flagsOf(Limits limits) {
    List<String> words = new ArrayList<>();
    for (Limit limit : Limit.values()) {
      if (limits.get(limit) != Limits.DEFAULT.get(limit)) {
        words.addAll(List.of(limit.flag(), Long.toString(limits.get(limit))));
      }
    }
    return words;
  }

  /** The result, with this command if it is a failure. */
  public Result addTo(Result result) {
    return addTo(result, null);
  }

  /** The tensors of a failing input are saved in a folder, if one is given. */
  public Result addTo(Result whole, @Nullable Path folder) {
    Result result =
        whole.withOutputs(whole.byOutput().stream().map(each -> addTo(each, folder)).toList());
    if (result.verdict() != Verdict.FAIL || words.isEmpty()) {
      return result;
    }
    if (result.figures() == null) {
      // It failed on shapes, which any input shows.
      return result.withReplay(followedBy("--samples", "1"));
    }
    Witness witness = result.figures().firstFailure().orElseThrow();
    if (folder != null && witness.place().isPresent()) {
      try {
        return result.withReplay(at(String.join(",", WitnessFiles.save(witness, folder))));
      } catch (IOException e) {
        String note = result.message() + "; the input could not be saved in " + folder;
        result = result.with(Verdict.FAIL, note, result.figures());
      }
    }
    return result.withReplay(
        witness.input().size() > MAX_SPELLED_OUT
            ? followedBy(search.toArray(String[]::new))
            : at(WitnessText.hex(witness.input())));
  }

  /** The line that tries one input, spelled as {@code --at} takes it. */
  public String at(String input) {
    return input.isEmpty() ? followedBy() : followedBy("--at", input);
  }

  private String followedBy(String... more) {
    return Stream.concat(words.stream(), Stream.of(more))
        .map(ReplayCommand::quoted)
        .collect(joining(" "));
  }

  /** As one word of a POSIX shell. */
  public static String quoted(String word) {
    return word.matches("[\\w./,:=+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
