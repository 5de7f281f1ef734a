package org.ulpgate.conformance.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;

/**
 * Holds two pages, below their marker, and the table of {@code list} equal to the code. With
 * DOCS_UPDATE set, it writes them.
 */
class GeneratedDocsTest {
  private static final String UPDATE =
      "DOCS_UPDATE=1 mvn test -Dtest=GeneratedDocsTest -Dsurefire.failIfNoSpecifiedTests=false";
  private static final String MARKER = "<!-- The rest is written by: " + UPDATE + " -->\n";

  @Test
  void commands() throws IOException {
    CommandLine parser = Main.parser();
    StringBuilder page = new StringBuilder(section(parser));
    parser.getSubcommands().values().forEach(command -> page.append(section(command)));
    assertCurrent("commands.md", page.toString());
  }

  private static String section(CommandLine command) {
    List<String> examples = Examples.of(command.getCommandName());
    assertThat(examples).as("examples of " + command.getCommandName()).isNotEmpty();
    return String.join(
        "\n",
        "\n## " + command.getCommandName() + "\n",
        "```text\n"
            + command
                .getUsageMessage(Ansi.OFF)
                .lines()
                .map(String::stripTrailing)
                .collect(joining("\n"))
            + "\n```\n",
        "```sh long\n" + String.join("\n", examples) + "\n```\n");
  }

  @Test
  void ops() throws IOException, ReflectiveOperationException {
    Map<String, OpTable.Row> checkable = new TreeMap<>();
    List<OpTable.Row> rows = OpTable.rows();
    assertCurrent(
        root("conformance/src/main/resources/org/ulpgate/conformance/cli/list.txt"),
        OpTable.text(rows));
    rows.forEach(row -> checkable.put(row.op(), row));
    StringBuilder page = new StringBuilder("\n## Checked by name\n\n```text\n");
    page.append(String.join("\n", OpTable.legend())).append("\n```\n\n");
    page.append("| op | types | built-in lowerings | other names |\n| --- | --- | --- | --- |\n");
    SortedMap<String, List<String>> others = new TreeMap<>();
    for (OpDefinition op : definitions().values()) {
      OpTable.Row row = checkable.remove(op.name());
      String aliases = code(op.names().stream().skip(1).filter(name -> !isMhloTwin(op, name)));
      if (row != null) {
        page.append(
            "| `%s` | %s | %s | %s |\n".formatted(row.op(), row.types(), row.lowerings(), aliases));
      } else {
        String dialect = op.name().startsWith("@") ? "custom_call" : op.name().split("\\.", -1)[0];
        others
            .computeIfAbsent(dialect, key -> new ArrayList<>())
            .add("`" + op.name() + "`" + (aliases.isEmpty() ? "" : " (" + aliases + ")"));
      }
    }
    assertThat(checkable).isEmpty();
    page.append(
        "\n## In programs only\n\n| dialect | ops, with their other names |\n| --- | --- |\n");
    others.forEach(
        (dialect, ops) -> page.append("| " + dialect + " | " + String.join(", ", ops) + " |\n"));
    assertCurrent("ops.md", page.toString());
  }

  private static boolean isMhloTwin(OpDefinition op, String name) {
    return name.equals(op.name().replaceFirst("^stablehlo\\.", "mhlo."));
  }

  private static String code(Stream<String> names) {
    return names.map(name -> "`" + name + "`").collect(joining(", "));
  }

  /** The tables are searched for, so that a new dialect cannot be left out. */
  private static SortedMap<String, OpDefinition> definitions() throws ReflectiveOperationException {
    SortedMap<String, OpDefinition> all = new TreeMap<>();
    for (JavaClass type : new ClassFileImporter().importPackagesOf(OpDefinition.class)) {
      if (type.getModifiers().contains(JavaModifier.PUBLIC)
          && type.tryGetField("OPS")
              .filter(field -> field.getModifiers().contains(JavaModifier.PUBLIC))
              .isPresent()) {
        for (Object entry : (List<?>) type.reflect().getField("OPS").get(null)) {
          OpDefinition op = (OpDefinition) entry;
          assertThat(Dialects.named(op.name())).as(op.name()).isNotNull();
          all.put(op.name(), op);
        }
      }
    }
    return all;
  }

  private static void assertCurrent(String name, String generated) throws IOException {
    Path file = root("docs/" + name);
    String page = Files.readString(file);
    assertCurrent(file, page.substring(0, page.indexOf("<!--")) + MARKER + generated);
  }

  private static Path root(String file) {
    return Path.of(System.getProperty("ulpgate.root"), file);
  }

  private static void assertCurrent(Path file, String current) throws IOException {
    if (System.getenv("DOCS_UPDATE") != null) {
      Files.writeString(file, current);
    }
    assertThat(file).as("%s is stale; run %s", file, UPDATE).hasContent(current);
  }
}
