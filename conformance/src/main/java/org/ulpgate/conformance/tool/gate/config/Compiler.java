package org.ulpgate.conformance.tool.gate.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.ulpgate.conformance.job.ReplayCommand;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.text.Source;

/**
 * A command that prints the lowered form of a source. No shell reads it, so a file's name stays one
 * argument whatever it holds.
 *
 * @param folder where it runs
 */
record Compiler(List<String> words, Path folder, Duration timeLimit, Limits limits) {
  private static final String SOURCE = "{source}";
  private static final int POLL_MILLIS = 50;
  private static final int SHOWN_ERROR_BYTES = 2000;

  static Compiler of(Setting command, Folder folder, Duration timeLimit, Limits limits) {
    if (command.value() instanceof String) {
      throw command.takes("a list of arguments, such as [\"mlir-opt\", \"--cse\", \"{source}\"]");
    }
    List<String> words = new ArrayList<>();
    for (Setting word : command.oneOrMore()) {
      words.add(words.isEmpty() || !word.value().equals("") ? word.text() : "");
    }
    return new Compiler(words, folder.path(), timeLimit, limits);
  }

  /** The start of a pipeline that runs it on a file, named from its folder. */
  String feed(String source) {
    return within(line(source) + " <" + ReplayCommand.quoted(source));
  }

  /** The same for a source that is in no file. */
  String feedText(String text) {
    return "echo "
        + ReplayCommand.quoted(text.strip().replaceAll("\\s+", " "))
        + " | "
        + within(line("/dev/stdin"));
  }

  private String line(String source) {
    return words.stream()
        .map(word -> ReplayCommand.quoted(word.replace(SOURCE, source)))
        .collect(joining(" "));
  }

  private String within(String command) {
    boolean isHere = folder.toAbsolutePath().normalize().equals(Path.of("").toAbsolutePath());
    return (isHere
            ? command
            : "(cd " + ReplayCommand.quoted(folder.toString()) + " && " + command + ")")
        + " | ";
  }

  /** What it prints for a source that is in no file. */
  String lower(String text) {
    try (Scratch source = Scratch.create()) {
      return lower(Files.writeString(source.file, text));
    } catch (IOException e) {
      throw failure("could not be given its source: " + e.getMessage(), "");
    }
  }

  /** What it prints, given the source in place of {@code {source}} and on standard input. */
  String lower(Path source) {
    List<String> arguments = new ArrayList<>();
    words.forEach(word -> arguments.add(word.replace(SOURCE, source.toAbsolutePath().toString())));
    if (arguments.get(0).contains("/") || arguments.get(0).contains(File.separator)) {
      File program = new File(arguments.get(0));
      File start = folder.toAbsolutePath().toFile();
      arguments.set(
          0, (program.isAbsolute() ? program : new File(start, arguments.get(0))).getPath());
    }
    // Files never fill up as pipes do, and no child that lingers can hold them open against us.
    try (Scratch out = Scratch.create();
        Scratch err = Scratch.create()) {
      ProcessBuilder command =
          new ProcessBuilder(arguments)
              .directory(folder.toAbsolutePath().toFile())
              .redirectInput(source.toFile())
              .redirectOutput(out.file.toFile())
              .redirectError(err.file.toFile());
      try (ProcessTree processes = new ProcessTree(command)) {
        await(processes, out, err);
      }
      String text = Source.read(out.file.toString(), limits).text();
      if (text.isBlank()) {
        throw failure("printed nothing", err.beginning());
      }
      return text;
    } catch (IOException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw failure("could not be run: " + cause.getMessage(), "");
    } catch (BadInputException e) {
      throw failure("printed no MLIR text", String.valueOf(e.getMessage()));
    }
  }

  private void await(ProcessTree processes, Scratch out, Scratch err) throws IOException {
    Process process = processes.process();
    long began = System.nanoTime();
    try {
      while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        processes.look();
        if (System.nanoTime() - began > timeLimit.toNanos()) {
          throw failure(
              "was stopped at its timeout of " + timeLimit.toSeconds() + " s", err.beginning());
        }
        if (Math.max(Files.size(out.file), Files.size(err.file)) > limits.fileBytes()) {
          throw failure("was stopped for printing over " + limits.fileBytes() + " bytes", "");
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the gate was interrupted");
    }
    if (process.exitValue() != 0) {
      throw failure("exited with status " + process.exitValue(), err.beginning());
    }
  }

  CompilerFailure failure(String what, String detail) {
    return new CompilerFailure((words.get(0) + " " + what + "\n" + detail).strip());
  }

  /** A temporary file. */
  private record Scratch(Path file) implements AutoCloseable {
    static Scratch create() throws IOException {
      return new Scratch(Files.createTempFile("ulpgate", ".mlir"));
    }

    String beginning() throws IOException {
      try (InputStream in = Files.newInputStream(file)) {
        return new String(in.readNBytes(SHOWN_ERROR_BYTES), UTF_8);
      }
    }

    @Override
    public void close() {
      // Windows keeps a file that a stopped command still holds; that must not hide the failure.
      var unused = file.toFile().delete();
    }
  }
}
