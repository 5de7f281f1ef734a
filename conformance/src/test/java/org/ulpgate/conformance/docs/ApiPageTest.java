package org.ulpgate.conformance.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles each Java block of docs/api.md alone, with the imports that it shows. */
class ApiPageTest {
  private static final Path PAGE = Path.of(System.getProperty("ulpgate.root"), "docs/api.md");

  @Test
  void eachSnippetCompiles(@TempDir Path folder) throws IOException {
    List<String> files = new ArrayList<>();
    for (Block block : Block.of(Files.readString(PAGE))) {
      if (block.language().equals("java")) {
        String name = "Line" + block.line();
        String text =
            lines(block, true) + "class " + name + " { void run() {\n" + lines(block, false) + "}}";
        files.add(Files.writeString(folder.resolve(name + ".java"), text).toString());
      }
    }
    assertThat(files).isNotEmpty();
    files.addAll(List.of("-proc:none", "-cp", System.getProperty("java.class.path")));
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler().run(null, said, said, files.toArray(String[]::new));
    assertThat(status).withFailMessage(said.toString(StandardCharsets.UTF_8)).isZero();
  }

  private static String lines(Block block, boolean imports) {
    return block.lines().stream()
        .filter(line -> line.startsWith("import ") == imports)
        .collect(joining("\n", "", "\n"));
  }
}
