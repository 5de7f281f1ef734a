package org.ulpgate.conformance.tool.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes small programs for tests. In a body, T stands for the type and %r is the result. */
public record Programs(Path folder) {
  public Path unary(String name, String type, String... body) {
    return write(name, "%x: T", "T", type, body);
  }

  public Path binary(String name, String type, String... body) {
    return write(name, "%x: T, %y: T", "T", type, body);
  }

  public Path write(String name, String parameters, String result, String type, String... body) {
    String text =
        "func.func @main("
            + parameters
            + ") -> "
            + result
            + " {\n  "
            + String.join("\n  ", body)
            + "\n  return %r : "
            + result
            + "\n}\n";
    try {
      return Files.writeString(folder.resolve(name + ".mlir"), text.replaceAll("\\bT\\b", type));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
