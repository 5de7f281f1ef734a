package org.ulpgate.conformance.backend;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * Code that ulpgate can run but not read: a function of a shared library, or a command.
 *
 * @param name {@code LIBRARY:SYMBOL}, or a line for the shell
 * @param folder where it runs
 * @param timeout how long it may go without starting, answering or writing a result
 */
public record Backend(String name, boolean isLibrary, Path folder, Duration timeout) {
  private static final Duration LIBRARY_TIMEOUT = Duration.ofSeconds(5);

  /** A command may have a framework to load and a kernel to compile. */
  private static final Duration COMMAND_TIMEOUT = Duration.ofSeconds(60);

  public Backend {
    if (isLibrary ? !namesFunction(name) : name.isBlank()) {
      throw new BackendException(
          isLibrary ? "'" + name + "' is not LIBRARY:SYMBOL" : "the back end's command is empty");
    }
    if (timeout.toMillis() < 1) {
      throw new BackendException("the timeout must be positive");
    }
  }

  /** A C function, such as {@code libm.so.6:erff}. */
  public static Backend library(String function) {
    return new Backend(function, true, Path.of(""), LIBRARY_TIMEOUT);
  }

  /** A shell command that speaks the protocol. */
  public static Backend command(String line) {
    return new Backend(line, false, Path.of(""), COMMAND_TIMEOUT);
  }

  /** Whether a word has the form {@code LIBRARY:SYMBOL}. */
  public static boolean namesFunction(String word) {
    return word.matches(".+:[A-Za-z_][\\w$.]*");
  }

  public Backend withTimeout(Duration other) {
    return new Backend(name, isLibrary, folder, other);
  }

  public Backend in(Path other) {
    return new Backend(name, isLibrary, other, timeout);
  }

  /** The words that name it to {@code ulpgate check}. */
  public List<String> words() {
    List<String> words = new ArrayList<>();
    String there =
        folder.toString().isEmpty()
            ? ""
            : "cd '" + folder.toString().replace("'", "'\\''") + "' && ";
    words.addAll(
        isLibrary ? List.of(library() + ":" + symbol()) : List.of("--backend", there + name));
    if (!timeout.equals(isLibrary ? LIBRARY_TIMEOUT : COMMAND_TIMEOUT)) {
      words.addAll(List.of("--timeout", seconds(timeout)));
    }
    return words;
  }

  static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString();
  }

  /** A digest of a library and all that it loads; empty where that cannot be known. */
  public Optional<String> fingerprint(Signature signature) {
    if (!isLibrary) {
      return Optional.empty();
    }
    try (Session session = new Session(this, signature, 1)) {
      MessageDigest hash = MessageDigest.getInstance("SHA-256");
      List<Path> files = session.loadedFiles();
      for (Path file : files) {
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), hash)) {
          in.transferTo(OutputStream.nullOutputStream());
        }
      }
      return files.isEmpty()
          ? Optional.empty()
          : Optional.of(HexFormat.of().formatHex(hash.digest()));
    } catch (IOException | NoSuchAlgorithmException e) {
      return Optional.empty();
    }
  }

  ProcessBuilder process() {
    boolean isWindows = System.getProperty("os.name").startsWith("Windows");
    if (isLibrary && isWindows) {
      throw new BackendException("LIBRARY:SYMBOL needs Linux or macOS; use --backend");
    }
    ProcessBuilder process =
        isLibrary
            ? LibraryHost.process(library(), symbol())
            : new ProcessBuilder(isWindows ? "cmd" : "sh", isWindows ? "/c" : "-c", name)
                .directory(folder.toAbsolutePath().toFile());
    return process.redirectError(ProcessBuilder.Redirect.INHERIT);
  }

  /** A file if there is one of that name; the system's loader looks for any other. */
  private String library() {
    String library = name.substring(0, name.lastIndexOf(':'));
    Path file = folder.resolve(library);
    if (!library.contains("/") && !file.toFile().isFile()) {
      return library;
    }
    return file.getParent() == null ? "./" + file : file.toString();
  }

  private String symbol() {
    return name.substring(name.lastIndexOf(':') + 1);
  }
}
