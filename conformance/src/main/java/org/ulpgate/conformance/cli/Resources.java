package org.ulpgate.conformance.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.stream.Stream;

/** The texts that come with the command line. */
final class Resources {
  private Resources() {}

  static Stream<String> lines(String name) {
    try (InputStream text =
        Objects.requireNonNull(Resources.class.getResourceAsStream(name), name)) {
      return new String(text.readAllBytes(), UTF_8).lines();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
