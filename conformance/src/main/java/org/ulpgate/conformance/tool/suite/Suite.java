package org.ulpgate.conformance.tool.suite;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.lowering.LoweringSet;

/** Finds self-checking files and runs them in parallel. */
public final class Suite {
  private Suite() {}

  /** The files named, and the .mlir files under the folders named in sorted order, each once. */
  public static List<String> files(List<String> paths) {
    Set<String> files = new LinkedHashSet<>();
    for (String path : paths) {
      if (path.equals("-") || Files.isRegularFile(Path.of(path))) {
        files.add(path);
        continue;
      }
      try (Stream<Path> tree = Files.walk(Path.of(path), FileVisitOption.FOLLOW_LINKS)) {
        tree.filter(file -> !Files.isDirectory(file))
            .map(Path::toString)
            .filter(file -> file.endsWith(".mlir") || file.equals(path))
            .sorted()
            .forEachOrdered(files::add);
      } catch (IOException e) {
        throw BadInputException.unreadable(path, e);
      } catch (UncheckedIOException e) {
        throw BadInputException.unreadable(path, Objects.requireNonNull(e.getCause()));
      }
    }
    return List.copyOf(files);
  }

  /** One outcome for each file, in their order. */
  public static List<TestFile> run(
      List<String> files, @Nullable LoweringSet lowering, Limits limits) {
    return files.parallelStream()
        .map(file -> limits.withStack(() -> TestFile.run(file, lowering, limits)))
        .toList();
  }
}
