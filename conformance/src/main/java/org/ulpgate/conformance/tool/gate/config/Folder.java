package org.ulpgate.conformance.tool.gate.config;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.PatternSyntaxException;
import org.ulpgate.interpreter.ir.BadInputException;

/**
 * The folder of a gate file, to which its paths are relative. Globs work as in a shell: {@code **}
 * stands for any number of folders, and no wildcard matches a hidden name.
 *
 * @param path as the user would reach it; empty for the working folder
 */
record Folder(Path path) {
  static Folder of(Path file) {
    Path parent = file.getParent();
    return new Folder(parent == null ? Path.of("") : parent);
  }

  /** What a file is called in a baseline: the same from any working folder and on any system. */
  String name(Path file) {
    Path relative = path.toAbsolutePath().normalize().relativize(file.toAbsolutePath().normalize());
    return relative.toString().replace(File.separatorChar, '/');
  }

  Path resolve(Setting file) {
    try {
      return path.resolve(file.text());
    } catch (InvalidPathException e) {
      throw file.problem("not a path: " + e.getReason());
    }
  }

  /** What each of a key's paths and globs matches, sorted. None may match nothing. */
  List<Path> matches(Setting globs) {
    SortedSet<Path> all = new TreeSet<>();
    for (Setting glob : globs.oneOrMore()) {
      List<Path> found = new ArrayList<>();
      Path start = glob.text().startsWith("/") ? Path.of("/") : path;
      try {
        expand(start, List.of(glob.text().split("/", -1)), found);
      } catch (PatternSyntaxException e) {
        throw glob.problem("not a glob: " + e.getDescription());
      } catch (InvalidPathException e) {
        throw glob.problem("not a path: " + e.getReason());
      }
      if (found.isEmpty()) {
        throw glob.problem("'" + glob.text() + "' matches nothing");
      }
      all.addAll(found);
    }
    return List.copyOf(all);
  }

  /** Every file in and under the folder that is not hidden, sorted. */
  List<Path> everything() {
    List<Path> found = new ArrayList<>();
    expand(path, List.of("**"), found);
    return found.stream().filter(Files::isRegularFile).sorted().toList();
  }

  private static void expand(Path at, List<String> steps, List<Path> found) {
    if (steps.isEmpty()) {
      found.add(at.toString().isEmpty() ? Path.of(".") : at);
      return;
    }
    String step = steps.get(0);
    List<String> rest = steps.subList(1, steps.size());
    if (step.isEmpty() || step.equals(".")) {
      expand(at, rest, found);
    } else if (step.equals("**")) {
      expand(at, rest.isEmpty() ? List.of("*") : rest, found);
      for (Path child : children(at, "*")) {
        if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
          expand(child, steps, found);
        }
      }
    } else if (isThere(at, step)) {
      expand(at.resolve(step), rest, found);
    } else {
      children(at, step).forEach(child -> expand(child, rest, found));
    }
  }

  /** A name that only looks like a glob, such as {@code [old]}, means itself. */
  private static boolean isThere(Path folder, String name) {
    return !name.contains("*")
        && !name.contains("?")
        && Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS);
  }

  private static List<Path> children(Path folder, String glob) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    List<Path> children = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder, glob)) {
      for (Path child : stream) {
        if (glob.startsWith(".") || !String.valueOf(child.getFileName()).startsWith(".")) {
          children.add(child);
        }
      }
    } catch (IOException e) {
      throw BadInputException.unreadable(folder.toString(), e);
    } catch (DirectoryIteratorException e) {
      throw BadInputException.unreadable(folder.toString(), new IOException(e.getMessage(), e));
    }
    return children;
  }
}
