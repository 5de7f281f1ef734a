package org.ulpgate.conformance.tool.suite;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.text.Source;

/**
 * Files that are known to fail because their own expectations are wrong.
 *
 * @param reasons by the end of a file's path
 */
public record Exclusions(Map<String, String> reasons) {
  public static final Exclusions NONE = new Exclusions(Map.of());

  /** Reads lines of {@code path: reason}. Blank lines and those that start with # do not count. */
  public static Exclusions read(String file) {
    Map<String, String> reasons = new LinkedHashMap<>();
    List<String> lines =
        Source.read(file, Limits.DEFAULT).text().lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      int colon = line.indexOf(": ");
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      if (colon <= 0) {
        throw new BadInputException(new Location(file, i + 1, 1), "expected 'path: reason'");
      }
      reasons.put(line.substring(0, colon).strip(), line.substring(colon + 2).strip());
    }
    return new Exclusions(reasons);
  }

  /**
   * The result that stands for a file: none if it is listed and a check of it fails, and a failure
   * if it is listed and passes, so that the list cannot go stale.
   */
  public Optional<Result> apply(TestFile file) {
    Result result = file.result();
    if (file.malformed() || !lists(result.name())) {
      return Optional.of(result);
    }
    return switch (result.verdict()) {
      case FAIL -> Optional.empty();
      case PASS ->
          Optional.of(
              Result.of(
                  result.name(), Verdict.FAIL, "it passes now: take it off the exclusion list"));
      case UNDECIDED, UNSUPPORTED -> Optional.of(result);
    };
  }

  /** The whole path counts too, so that a suite can be run from inside its folders. */
  private boolean lists(String file) {
    return Stream.of(file, Path.of(file).toAbsolutePath().normalize().toString())
        .map(path -> "/" + path.replace('\\', '/'))
        .anyMatch(path -> reasons.keySet().stream().anyMatch(end -> path.endsWith("/" + end)));
  }
}
