package org.ulpgate.conformance.tool.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.npy.Npy;

/** A report that the user may have asked for: in a file, or on standard output for {@code -}. */
public final class Output {
  private final @Nullable String name;

  /** Refuses, before any work is done, a file that cannot be written or that is an input. */
  public Output(@Nullable String name, List<String> inputs) {
    this.name = name;
    if (name == null || isStandardOutput()) {
      return;
    }
    Path file = Path.of(name).toAbsolutePath();
    Path folder = file.getParent();
    if (Files.isDirectory(file) || folder == null || !Files.isDirectory(folder)) {
      throw refusal(Files.isDirectory(file) ? "it is a folder" : "its folder does not exist");
    }
    for (String input : inputs) {
      if (isSameFile(file, Path.of(input)) || isSameFile(file, Path.of(Lookup.file(input)))) {
        throw refusal("it is an input");
      }
    }
    try {
      AtomicFile.probe(file);
    } catch (IOException e) {
      throw refusal(AtomicFile.reason(e));
    }
  }

  /** A file in a folder, which is made if need be, refused as by the constructor. */
  public static Path in(Path folder, String name, List<String> inputs) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new UsageException("cannot make the folder " + folder);
    }
    Path file = folder.resolve(name);
    var unused = new Output(file.toString(), inputs);
    return file;
  }

  public static void save(Path file, Tensor array) {
    try {
      Npy.write(file, array);
    } catch (IOException e) {
      throw new UsageException("cannot write " + file + ": " + e.getMessage());
    }
  }

  private boolean isSameFile(Path a, Path b) {
    try {
      return Files.exists(a) && Files.exists(b) && Files.isSameFile(a, b);
    } catch (IOException e) {
      throw refusal(AtomicFile.reason(e));
    }
  }

  private UsageException refusal(String reason) {
    return new UsageException("cannot write " + name + ": " + reason);
  }

  /** Refuses reports that would overwrite each other. */
  public static void requireDistinct(Output... outputs) {
    Set<Path> files = new HashSet<>();
    for (Output output : outputs) {
      if (output.name != null && !files.add(Path.of(output.name).toAbsolutePath().normalize())) {
        throw output.refusal("another report goes there");
      }
    }
  }

  public boolean isWanted() {
    return name != null;
  }

  /** If so, text for people belongs on standard error. */
  public boolean isStandardOutput() {
    return "-".equals(name);
  }

  /** As {@link #write}, but after what the file holds, as a step summary wants. */
  public void append(String text, PrintWriter standardOutput) {
    if (name == null || isStandardOutput()) {
      write(text, standardOutput);
      return;
    }
    Path file = Path.of(name);
    try {
      String held =
          AtomicFile.isDevice(file) || !Files.exists(file)
              ? ""
              : Files.readString(file, ISO_8859_1);
      String gap =
          held.isEmpty() || held.endsWith("\n\n") ? "" : held.endsWith("\n") ? "\n" : "\n\n";
      Files.writeString(file, gap + text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw refusal(AtomicFile.reason(e));
    }
  }

  public void write(String text, PrintWriter standardOutput) {
    if (isStandardOutput()) {
      standardOutput.print(text);
      standardOutput.flush();
    } else if (name != null) {
      try {
        AtomicFile.write(Path.of(name), text.getBytes(StandardCharsets.UTF_8));
      } catch (IOException e) {
        throw refusal(AtomicFile.reason(e));
      }
    }
  }
}
