package org.ulpgate.conformance.tool.version;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildTest {
  private static final String CLASS = "org/ulpgate/A.class";
  private static final String POM = "META-INF/maven/org.ulpgate/numerics/pom.xml";

  @TempDir Path folder;

  @Test
  void followsTheCodeAndNotItsPackaging() throws IOException {
    String id = ofJar("a.jar", Map.of(CLASS, "code", POM, "1.0"));
    assertThat(ofJar("b.jar", Map.of(CLASS, "code", POM, "1.0", "META-INF/MANIFEST.MF", "today")))
        .isEqualTo(id);
    write(folder.resolve("classes"), Map.of(CLASS, "code", POM, "1.0"));
    assertThat(Build.of(List.of(folder.resolve("classes")))).isEqualTo(id);
    assertThat(
            List.of(
                id,
                ofJar("c.jar", Map.of(CLASS, "cede", POM, "1.0")),
                ofJar("d.jar", Map.of(CLASS, "code", POM, "1.1")),
                ofJar("e.jar", Map.of("org/ulpgate/B.class", "code", POM, "1.0"))))
        .doesNotHaveDuplicates();
  }

  private String ofJar(String name, Map<String, String> files) throws IOException {
    Path jar = folder.resolve(name);
    try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
      write(zip.getPath("/"), files);
    }
    return Build.of(List.of(jar));
  }

  private static void write(Path root, Map<String, String> files) throws IOException {
    for (var file : files.entrySet()) {
      Files.createDirectories(root.resolve(file.getKey()).getParent());
      Files.writeString(root.resolve(file.getKey()), file.getValue());
    }
  }
}
