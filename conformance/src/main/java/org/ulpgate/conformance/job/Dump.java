package org.ulpgate.conformance.job;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.conformance.tool.run.Target;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.stage.Stages;
import org.ulpgate.interpreter.text.Source;

/**
 * The program after each pass of a compiler: what {@code --mlir-print-ir-after-all} or LLVM's
 * {@code -print-after-all} prints, or a folder with a file for each stage.
 *
 * @param source an op or a file to hold every stage against; else the first that can be read is
 * @param function the one to follow; else {@code @main}, or the only public one
 */
public record Dump(String path, @Nullable String source, @Nullable String function) {
  private static final Pattern HEADER =
      Pattern.compile(
          "^.{0,40}?IR\\hDump\\h(After|Before)\\h([^\\s\\h(]++)(?:\\hFailed)?(?:\\h\\(([^'()]++)\\))?.*\\n?",
          Pattern.MULTILINE);
  private static final Pattern WHOLE =
      Pattern.compile("^(\"builtin\\.)?module\\b", Pattern.MULTILINE);

  /** One pass's output as text. The program as it came in has no name. */
  private record Section(String pass, Source text) {}

  /** The same once read, or why it could not be. */
  private record Stage(String pass, @Nullable ModuleOp module, String problem) {}

  /** A job for each pass, in order and named after it. */
  public List<Job> jobs(Limits limits) {
    List<Stage> stages =
        read(Files.isDirectory(Path.of(path)) ? files(limits) : sections(limits), limits);
    ModuleOp first = null;
    if (source != null && Dialects.named(source) == null) {
      first = entered(Stages.read(source, limits));
    }
    List<Job> jobs = new ArrayList<>();
    for (Stage stage : stages) {
      Target target;
      try {
        ModuleOp lowered =
            entered(
                Optional.ofNullable(stage.module)
                    .orElseThrow(() -> new UnsupportedException(List.of(stage.problem))));
        if (first == null) {
          ModuleOp due = source == null ? lowered : Pair.ofOp(source, lowered).source();
          Stages.requireKnownOps(due);
          first = due;
        }
        target = Pair.of(stage.pass, first, lowered);
      } catch (BadInputException | UnsupportedException e) {
        target = new Target.Declined(Result.of(stage.pass, Verdict.UNSUPPORTED, e.getMessage()));
      }
      if (!stage.pass.isEmpty()) {
        jobs.add(new Job(List.of(), target));
      }
    }
    if (jobs.isEmpty()) {
      throw new BadInputException(
          Location.of(path),
          "it holds no stage; give what --mlir-print-ir-after-all prints to standard error, or a folder of .mlir and .ll files");
    }
    return jobs;
  }

  private ModuleOp entered(ModuleOp module) {
    return function == null
        ? module.enteredAt(module.entry())
        : module.enteredAt(module.function(function.replaceFirst("^@", ""), module.location()));
  }

  private List<Section> sections(Limits limits) {
    Source whole = Source.read(path, limits);
    String text = whole.text();
    List<MatchResult> headers = HEADER.matcher(text).results().toList();
    List<Section> sections = new ArrayList<>();
    for (int i = 0, line = 1, counted = 0; i < headers.size(); i++) {
      MatchResult header = headers.get(i);
      line += (int) text.substring(counted, header.end()).lines().count();
      counted = header.end();
      String body =
          text.substring(
              counted, i + 1 < headers.size() ? headers.get(i + 1).start() : text.length());
      if (header.group(1).equals("After") || i == 0) {
        String pass =
            header.group(1).equals("Before") ? "" : header.group(header.group(3) == null ? 2 : 3);
        sections.add(new Section(pass, new Source(whole.name(), withoutOutput(body), line)));
      }
    }
    return sections;
  }

  /** Where both streams were saved, the compiler's own output follows the last dump. */
  private static String withoutOutput(String body) {
    Matcher output = Pattern.compile("\n}\n\n++(#\\w+ = .*\n)*module\\b").matcher(body);
    return output.find() ? body.substring(0, output.start() + 3) : body;
  }

  /** By the numbers in their names, as --mlir-print-ir-tree-dir writes them. */
  private List<Section> files(Limits limits) {
    try (Stream<Path> files = Files.walk(Path.of(path))) {
      return files
          .filter(file -> Files.isRegularFile(file) && name(file).matches("(?i).*\\.(mlir|ll)"))
          .sorted(Comparator.comparing(Dump::padded).thenComparing(Comparator.naturalOrder()))
          .map(
              file ->
                  new Section(
                      name(file).replaceFirst("\\.\\w+$", ""),
                      Source.read(file.toString(), limits)))
          .toList();
    } catch (IOException e) {
      throw BadInputException.unreadable(path, e);
    } catch (UncheckedIOException e) {
      throw BadInputException.unreadable(path, Objects.requireNonNull(e.getCause()));
    }
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }

  private static String padded(Path file) {
    return Pattern.compile("\\d{1,9}")
        .matcher(name(file))
        .replaceAll(number -> "0".repeat(9 - number.group().length()) + number.group());
  }

  /** A pass on functions prints each alone, so the rest of the module is as it was. */
  private List<Stage> read(List<Section> sections, Limits limits) {
    List<Stage> stages = new ArrayList<>();
    ModuleOp earlier = null;
    Set<String> printed = new HashSet<>();
    for (Section section : sections) {
      try {
        // In a folder, a file is whole unless it starts as a dump's section does.
        String text = section.text.text();
        boolean isWhole =
            WHOLE.matcher(text).find()
                || (section.text.firstLine() == 1 && !HEADER.matcher(text).lookingAt());
        ModuleOp own = Stages.parseUnverified(section.text, limits);
        earlier = Stages.verified(isWhole || earlier == null ? own : earlier.updatedBy(own));
        boolean goesOn =
            !isWhole
                && !printed.isEmpty()
                && stages.get(stages.size() - 1).pass.equals(section.pass)
                && Collections.disjoint(printed, own.functions().keySet());
        if (goesOn) {
          stages.remove(stages.size() - 1);
        } else {
          printed.clear();
        }
        printed.addAll(isWhole ? Set.of() : own.functions().keySet());
        stages.add(new Stage(section.pass, earlier, ""));
      } catch (BadInputException | UnsupportedException e) {
        earlier = null;
        printed.clear();
        stages.add(new Stage(section.pass, null, String.valueOf(e.getMessage())));
      }
    }
    return stages;
  }
}
