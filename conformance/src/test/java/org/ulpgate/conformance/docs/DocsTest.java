package org.ulpgate.conformance.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.conformance.Command;

/**
 * Runs the commands in the README and in docs/, or in the one page that {@code DOCS_PAGE} names.
 *
 * <p>A page runs from top to bottom in a folder that holds examples/ and the files of
 * src/test/resources/docs/PAGE. Each line of an {@code sh} block is a command. In a {@code console}
 * block a command follows {@code $}, and the lines under it must be in its output, in order, with
 * {@code ...} for any text. A command must exit with 0 unless its comment says {@code exits N}.
 * {@code $ cat NAME} supplies a file that is not there yet.
 *
 * <p>Flags follow the language: {@code file=NAME} saves the block, {@code long} is for slow
 * commands, {@code shared} and {@code needs=PROGRAM} are for those that need that folder or
 * program, and {@code skip} is for those that a test cannot run.
 */
class DocsTest {
  private static final Path ROOT = Path.of(System.getProperty("ulpgate.root")).normalize();
  private static final Path INPUTS = ROOT.resolve("conformance/src/test/resources/docs");

  private static Path folder;
  private static Terminal terminal;

  @BeforeAll
  static void openTerminal(@TempDir Path temporary) throws IOException {
    folder = Files.createDirectory(temporary.resolve("work"));
    if (Files.isDirectory(Command.SHARED)) {
      Files.createSymbolicLink(temporary.resolve("shared"), Command.SHARED);
    }
    terminal = new Terminal(folder, Files.createDirectory(temporary.resolve("bin")));
  }

  @AfterAll
  static void closeTerminal() {
    terminal.close();
  }

  @TestFactory
  Stream<DynamicTest> quickCommands() throws IOException {
    return pages().map(page -> test(page, "", block -> !block.isLong()));
  }

  @Tag("long")
  @TestFactory
  Stream<DynamicTest> pagesWithLongCommands() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path page : pages().toList()) {
      if (Block.of(Files.readString(page)).stream().anyMatch(Block::isLong)) {
        tests.add(test(page, " in full", block -> true));
      }
    }
    return tests.stream();
  }

  @Test
  void aPageThatMisleadsIsCaught() throws IOException {
    String page =
        """
        ```console
        $ cat a.txt
        one
        two 2 three
        $ cat a.txt
        two ... three
        $ cat a.txt
        two 2 three
        one
        $ ulpgate check nothing   # exits 2
        $ ulpgate check nothing | cat
        ```
        ```
        ulpgate list
        ```
        """;
    assertThat(faults(Block.of(page)))
        .satisfiesExactly(
            fault -> assertThat(fault).contains("cat a.txt", "does not print: one"),
            fault -> assertThat(fault).contains("nothing | cat", "exits 2, not 0"),
            fault -> assertThat(fault).contains("line 13", "sh, console or text"));
  }

  private static Stream<Path> pages() throws IOException {
    String only = System.getenv("DOCS_PAGE");
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
          .filter(page -> page.toString().endsWith(".md") && (only == null || page.endsWith(only)))
          .toList()
          .stream();
    }
  }

  private static DynamicTest test(Path page, String suffix, Predicate<Block> wanted) {
    String name = page.getFileName().toString();
    return dynamicTest(
        name + suffix,
        () -> {
          empty(folder);
          copy(ROOT.resolve("examples"), folder.resolve("examples"));
          copy(INPUTS.resolve(name.replace(".md", "")), folder);
          List<String> faults =
              faults(Block.of(Files.readString(page)).stream().filter(wanted).toList());
          assertThat(faults).withFailMessage("%s%n%s", name, String.join("\n", faults)).isEmpty();
        });
  }

  private static List<String> faults(List<Block> blocks) throws IOException {
    List<String> faults = new ArrayList<>();
    for (Block block : blocks) {
      String place = "block at line " + block.line() + ": ";
      if (block.hidesCommands()) {
        faults.add(place + "commands belong in a block marked sh, console or text");
      }
      if (block.flag("file").isPresent()) {
        save(block.flag("file").get(), block.lines());
      }
      if (canRun(block)) {
        for (Block.Step step : block.steps()) {
          fault(step).ifPresent(fault -> faults.add(place + step.command() + "\n  " + fault));
        }
      }
    }
    return faults;
  }

  private static boolean canRun(Block block) throws IOException {
    Optional<String> program = block.flag("needs");
    return (program.isEmpty() || terminal.offers(program.get()))
        && (!block.words().contains("shared") || Files.isDirectory(Command.SHARED));
  }

  private static Optional<String> fault(Block.Step step) throws IOException {
    if (step.command().matches("cat \\S+")) {
      String file = step.command().substring("cat ".length());
      if (!Files.exists(folder.resolve(file))) {
        save(file, step.shown());
      }
    }
    Terminal.Reply reply = terminal.run(step.command());
    String printed = "\n" + reply.output().lines().limit(40).collect(joining("\n")).indent(4);
    if (reply.status() != step.status()) {
      return Optional.of("exits " + reply.status() + ", not " + step.status() + printed);
    }
    return firstMissing(step.shown(), reply.output())
        .map(line -> "does not print: " + line + printed);
  }

  private static Optional<String> firstMissing(List<String> shown, String output) {
    Iterator<String> rest = output.lines().map(String::strip).iterator();
    for (String line : shown) {
      Pattern pattern = Pattern.compile(Pattern.quote(line.strip()).replace("...", "\\E.*\\Q"));
      boolean found = line.isBlank() || line.strip().equals("...");
      while (!found && rest.hasNext()) {
        found = pattern.matcher(rest.next()).matches();
      }
      if (!found) {
        return Optional.of(line);
      }
    }
    return Optional.empty();
  }

  private static void save(String name, List<String> lines) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.write(folder.resolve(name), lines);
  }

  private static void empty(Path top) throws IOException {
    try (Stream<Path> files = Files.walk(top)) {
      for (Path file : files.skip(1).sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.exists(from) ? Files.walk(from) : Stream.of()) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(from.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }
}
