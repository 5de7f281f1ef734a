package org.ulpgate.conformance.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JVM ignores a directive that matches nothing, so a rename would silently slow checks. */
class JitDirectivesTest {
  private static final Path JVM =
      Path.of(System.getProperty("ulpgate.root"), "conformance/src/main/jvm");
  private static final String COMPILE = "org.ulpgate.interpreter.compile.";

  /** Any string of a directive, or the second field of a compile command. */
  private static final Pattern METHODS =
      Pattern.compile("\"[+-]?([^\"\\s]+)\"|-XX:CompileCommand=\\w+,([^,\\s]+)");

  @ParameterizedTest
  @ValueSource(strings = {"directives.json", "options"})
  void eachPatternMatchesAMethod(String file) throws IOException {
    List<String> patterns =
        METHODS
            .matcher(Files.readString(JVM.resolve(file)))
            .results()
            .map(found -> Objects.requireNonNullElse(found.group(1), found.group(2)))
            .toList();
    assertThat(patterns).isNotEmpty();
    assertThat(patterns.stream().filter(pattern -> !matches(pattern))).isEmpty();
  }

  @Test
  void aStalePatternIsCaught() {
    assertThat(
            List.of(
                "org/ulpgate/conformance/cli/Gone*.*",
                "org/ulpgate/conformance/cli/Main.gone",
                "org/ulpgate/gone/*.*",
                "jdk/gone/*.*",
                COMPILE + "GeneratedLoop*::gone"))
        .noneMatch(JitDirectivesTest::matches);
  }

  /** A star may follow a package, or a class for the sake of its nested ones, or be the method. */
  private static boolean matches(String pattern) {
    String dotted = pattern.replace("::", ".").replace('/', '.');
    String owner = dotted.substring(0, dotted.lastIndexOf('.')).replaceFirst("\\*$", "");
    String method = dotted.substring(dotted.lastIndexOf('.') + 1);
    if (owner.isEmpty() || owner.endsWith(".")) {
      return method.equals("*") && (owner.isEmpty() || hasPackage(owner));
    }
    try {
      String name = owner.equals(generatedClass()) ? COMPILE + "Loop" : owner;
      return Stream.of(Class.forName(name).getDeclaredMethods())
          .anyMatch(each -> method.equals("*") || each.getName().equals(method));
    } catch (ReflectiveOperationException gone) {
      return false;
    }
  }

  private static boolean hasPackage(String prefix) {
    return Main.class.getResource("/" + prefix.replace('.', '/')) != null
        || ModuleFinder.ofSystem().findAll().stream()
            .flatMap(module -> module.descriptor().packages().stream())
            .anyMatch(name -> prefix.equals(name + "."));
  }

  /** The name of the classes that implement {@code Loop} at run time. */
  private static String generatedClass() throws ReflectiveOperationException {
    Field self = Class.forName(COMPILE + "LoopGenerator").getDeclaredField("SELF");
    self.setAccessible(true);
    return self.get(null).toString().replaceAll("^L|;$", "").replace('/', '.');
  }
}
