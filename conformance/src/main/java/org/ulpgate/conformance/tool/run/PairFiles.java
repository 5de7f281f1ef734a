package org.ulpgate.conformance.tool.run;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Location;

/** Where a pair is stored. A file named {@code -} is standard input. */
public record PairFiles(String name, String source, String lowered) {
  private static final String SOURCE = ".source";
  private static final String LOWERED = ".lowered";

  /** Two files, named as in a folder if they follow that pattern, and else after the second. */
  public static PairFiles of(String source, String lowered) {
    String file = new File(lowered).getName();
    return new PairFiles(endsWith(file, LOWERED) ? stem(file, LOWERED) : lowered, source, lowered);
  }

  /**
   * Each NAME.source.mlir and NAME.lowered.mlir in a folder and those below it, by name. Either may
   * end in .ll instead.
   *
   * @throws BadInputException if a file lacks its partner, which would else go unchecked
   */
  public static List<PairFiles> in(Path folder) {
    Map<String, Path> sources = new TreeMap<>();
    Map<String, Path> lowereds = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      files.forEach(
          file -> {
            String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
            collect(sources, name, SOURCE, file);
            collect(lowereds, name, LOWERED, file);
          });
    } catch (IOException e) {
      throw BadInputException.unreadable(folder.toString(), e);
    } catch (UncheckedIOException e) {
      throw new BadInputException(Location.of(folder.toString()), "cannot read: " + e.getMessage());
    }
    List<PairFiles> pairs = new ArrayList<>();
    lowereds.forEach((name, file) -> partner(sources, name, SOURCE, file));
    sources.forEach(
        (name, file) ->
            pairs.add(
                new PairFiles(
                    name, file.toString(), partner(lowereds, name, LOWERED, file).toString())));
    return pairs;
  }

  private static void collect(Map<String, Path> files, String name, String suffix, Path file) {
    Path earlier = endsWith(name, suffix) ? files.put(stem(name, suffix), file) : null;
    if (earlier != null) {
      throw new BadInputException(
          Location.of(file.toString()),
          "differs from " + earlier + " only in letter case or language");
    }
  }

  private static Path partner(Map<String, Path> files, String name, String suffix, Path of) {
    Path partner = files.get(name);
    if (partner == null) {
      throw new BadInputException(
          Location.of(of.toString()), "there is no " + name + suffix + ".mlir beside it");
    }
    return partner;
  }

  private static boolean endsWith(String name, String suffix) {
    return name.toLowerCase(Locale.ROOT).replaceFirst("\\.ll$", ".mlir").endsWith(suffix + ".mlir");
  }

  private static String stem(String name, String suffix) {
    return name.substring(0, name.lastIndexOf('.') - suffix.length());
  }
}
