package org.ulpgate.interpreter.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;

/**
 * MLIR text: a file, or one section of it.
 *
 * @param firstLine the line of the file at which the text starts
 */
public record Source(String name, String text, int firstLine) {
  /** The line that divides a file into independent sections. */
  public static final String SEPARATOR = "// -----";

  private static final byte[] BYTECODE_MAGIC = {'M', 'L', (byte) 0xEF, 'R'};

  /** Enough for a byte-order mark and the first letters in any encoding. */
  private static final int START_CHARS = 8;

  /** A whole file, whatever its line ends and with or without a byte-order mark. */
  public static Source of(String name, String text) {
    String unmarked = text.startsWith("\uFEFF") ? text.substring(1) : text;
    return new Source(name, unmarked.replace("\r\n", "\n").replace('\r', '\n'), 1);
  }

  /** Reads a file, or standard input for {@code -}. */
  public static Source read(String file, Limits limits) {
    boolean standardInput = file.equals("-");
    String name = standardInput ? "<stdin>" : file;
    try {
      return decode(
          name, standardInput ? bytes(name, System.in, limits) : bytes(Path.of(file), limits));
    } catch (IOException e) {
      throw BadInputException.unreadable(name, e);
    } catch (OutOfMemoryError e) {
      throw BadInputException.outOfMemory(Location.of(name), "the file");
    }
  }

  private static byte[] bytes(Path file, Limits limits) throws IOException {
    if (Files.isRegularFile(file)) {
      requireSize(file.toString(), Files.size(file), limits);
      return Files.readAllBytes(file);
    }
    // A pipe does not tell its size.
    try (InputStream stream = Files.newInputStream(file)) {
      return bytes(file.toString(), stream, limits);
    }
  }

  private static byte[] bytes(String name, InputStream stream, Limits limits) throws IOException {
    byte[] bytes = stream.readNBytes(limits.fileBytes());
    requireSize(name, bytes.length + (stream.read() < 0 ? 0L : 1L), limits);
    return bytes;
  }

  private static void requireSize(String name, long bytes, Limits limits) {
    if (bytes > limits.fileBytes()) {
      throw limits.refusal(Limit.FILE_BYTES, Location.of(name), "the file is");
    }
  }

  private static Source decode(String name, byte[] bytes) {
    if (Arrays.equals(Arrays.copyOf(bytes, BYTECODE_MAGIC.length), BYTECODE_MAGIC)) {
      throw new BadInputException(
          Location.of(name),
          "this is MLIR bytecode; turn it into text with `mlir-opt FILE`, or with"
              + " `stablehlo-translate --deserialize FILE` if it is a StableHLO artifact");
    }
    Source source = of(name, new String(bytes, StandardCharsets.UTF_8));
    if (source.text.lastIndexOf('\0', START_CHARS) >= 0) {
      throw new BadInputException(
          new Location(name, 1, 1),
          "the text has zero bytes, as UTF-16 and UTF-32 do; save the file as UTF-8");
    }
    return source;
  }

  /** The parts between lines that hold only {@link #SEPARATOR}. */
  public List<Source> sections() {
    List<Source> sections = new ArrayList<>();
    int start = 0;
    int startLine = firstLine;
    for (int at = 0, line = firstLine; at < text.length(); line++) {
      int newline = text.indexOf('\n', at);
      int end = newline < 0 ? text.length() : newline + 1;
      if (end - at < 80 && text.substring(at, end).strip().equals(SEPARATOR)) {
        sections.add(new Source(name, text.substring(start, at), startLine));
        start = end;
        startLine = line + 1;
      }
      at = end;
    }
    sections.add(new Source(name, text.substring(start), startLine));
    return sections;
  }
}
