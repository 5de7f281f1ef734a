package org.ulpgate.conformance.tool.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ulpgate.conformance.Command;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

@DisabledOnOs(OS.WINDOWS)
class CiReportsTest {
  private static final String NASTY = "<img src=x>&\"]]>|`*a*`@all,50%\u0001\n::error::b.mlir";
  private static final String SPELLED = NASTY.replace("\u0001", "\\u0001").replace("\n", "\\u000a");

  private Project project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project =
        new Project(folder).write(NASTY, Project.SINH).write("same.mlir", Project.SINH_SOURCE);
    project.write("known.mlir", Project.SINH).worsen("known.mlir");
    project.toml("[[check]]\nop = \"math.sinh\"\nlowered = \"*.mlir\"\n").adopt().worsen(NASTY);
  }

  @Test
  void junitHasOneCaseForEachCheck() throws Exception {
    Document xml =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(project.gate("--junit", "-").out())));
    Element suite = (Element) xml.getElementsByTagName("testsuite").item(0);
    assertThat(List.of("tests", "failures", "skipped"))
        .map(suite::getAttribute)
        .containsExactly("3", "1", "1");
    // All that junit-10.xsd of Jenkins's xUnit plugin allows on the root.
    assertThat(xml.getDocumentElement().getAttributes().getLength()).isEqualTo(5);
    assertThat(List.of("name", "time", "tests", "failures", "errors"))
        .allMatch(xml.getDocumentElement()::hasAttribute);
    Element failure = (Element) xml.getElementsByTagName("failure").item(0);
    assertThat(failure.getAttribute("message")).startsWith("WORSE: max error: 0.5");
    assertThat(((Element) failure.getParentNode()).getAttribute("name"))
        .isEqualTo("math.sinh (" + SPELLED + ")");
    assertThat(xml.getElementsByTagName("img").getLength()).isZero();
  }

  @Test
  void markdownShowsBeforeAndAfterAndNamesStayText() {
    List<String> lines = project.gate("--markdown", "-").out().lines().toList();
    assertThat(lines.get(0)).isEqualTo("### ulpgate: fail");
    List<String> rows = lines.stream().filter(line -> line.startsWith("|")).toList();
    assertThat(rows).allMatch(row -> row.chars().filter(c -> c == '|').count() == 7);
    assertThat(rows.get(2))
        .startsWith("| **WORSE** | <code>math&#46;sinh &#40;&#60;img src")
        .containsPattern("`max error` \\| `0\\.5[0-9]+ ulp` \\| `6\\.[0-9]+ ulp` \\| `0x37")
        .doesNotContain("<img", "@all", "*a*");
  }

  @Test
  void anAnnotationIsOneLineOnTheBlamedLine() {
    List<String> commands =
        project
            .expect(1, "--github")
            .lines()
            .map(String::strip)
            .filter(line -> line.startsWith("::"))
            .toList();
    assertThat(commands).hasSize(1);
    assertThat(commands.get(0))
        .startsWith("::error file=")
        .contains("@all%2C50%25\u0001%0A%3A%3Aerror%3A%3Ab.mlir,line=3,title=WORSE math.sinh (")
        .contains(")::max error: 0.5");
  }

  @Test
  void failuresAreAnnotatedFirst() {
    project.write("!unlowered.mlir", Project.SINH_SOURCE);
    assertThat(project.expect(1, "--github")).containsSubsequence("title=WORSE", "title=UNDECIDED");
  }

  @Test
  void markdownKeepsOtherTextButNoEarlierTable() {
    Path summary = project.write("summary.md", "## Build \u2713\n").root().resolve("summary.md");
    project.gate("--markdown", summary);
    assertThat(project.read("summary.md")).startsWith("## Build \u2713\n\n### ulpgate: fail");
    project.write(NASTY, Project.SINH).gate("--markdown", summary);
    assertThat(project.read("summary.md")).contains("ulpgate: pass").doesNotContain("WORSE");
    project.toml("broken").gate("--markdown", summary);
    assertThat(project.read("summary.md").strip()).isEqualTo("## Build \u2713");
  }

  private Command merged(int shards) {
    List<Object> words = new ArrayList<>(List.of("merge", "--json", "-"));
    for (int i = 1; i <= shards; i++) {
      words.add(project.root().resolve(i + ".json"));
      assertThat(project.gate("--shard", i + "/" + shards, "--json", words.get(2 + i)).status())
          .isNotEqualTo(2);
    }
    return Command.ulpgate(words.toArray());
  }

  @Test
  void mergedShardsEqualOneRun() {
    assertThat(merged(2).out()).isEqualTo(project.gate("--json", "-").out());
    assertThat(merged(2).status()).isEqualTo(1);
    project.write(NASTY, Project.SINH);
    assertThat(merged(4).status()).isZero();
    project.edit("ulpgate.toml", "lowered", "exclude = \"known.mlir\"\nlowered");
    assertThat(merged(2).out()).contains("VANISHED").isEqualTo(project.gate("--json", "-").out());
    assertThat(project.expect(2, "--update", "--shard", "1/2")).contains("takes no --shard");
  }

  @Test
  void shardsOfDifferentProgramsDoNotMerge() {
    Path first = project.root().resolve("1.json");
    assertThat(merged(2).status()).isEqualTo(1);
    assertThat(project.write(NASTY, Project.SINH).expect(0, "--shard", "1/2", "--json", first))
        .contains("only a share");
    assertThat(Command.ulpgate("merge", first, project.root().resolve("2.json")).err())
        .contains("do not match");
  }

  @Test
  void jsonAndHtmlCarryTheVerdictsOfTheGate() {
    assertThat(project.gate("--json", "-").results())
        .map(result -> Command.at(result, "verdict"))
        .containsExactly("fail", "pass", "undecided");
    assertThat(project.gate("--html", "-").out())
        .contains("&lt;img src=x&gt;", "known: ")
        .doesNotContain("<img src=x");
  }
}
