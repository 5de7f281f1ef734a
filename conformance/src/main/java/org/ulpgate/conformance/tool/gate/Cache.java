package org.ulpgate.conformance.tool.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ulpgate.conformance.job.Digest;
import org.ulpgate.conformance.tool.output.AtomicFile;
import org.ulpgate.conformance.tool.version.Build;

/**
 * Bytes by key, in a folder that any number of runs may share. An entry is sealed with a digest of
 * its key and content, so one that is damaged or misplaced is only a miss. No trouble with the
 * folder fails a gate.
 */
final class Cache {
  private static final int DIGEST_LENGTH = 64;
  private static final Duration LIFETIME = Duration.ofDays(30);
  private static final String ENTRY = ".result";
  private static final Gson GSON = new Gson();

  private final Path folder;
  private final boolean reuses;
  private final Consumer<String> notes;
  private boolean isUnwritable;

  Cache(Path folder, boolean reuses, Consumer<String> notes) {
    this.folder = folder;
    this.reuses = reuses;
    this.notes = notes;
  }

  /** The build is part of every key. */
  static String key(List<String> parts) {
    List<String> all = new ArrayList<>(parts);
    all.add(Build.id());
    return Digest.of(all);
  }

  Optional<byte[]> get(String key) {
    Path file = folder.resolve(key + ENTRY);
    try {
      byte[] stored = reuses ? Files.readAllBytes(file) : new byte[0];
      if (stored.length < DIGEST_LENGTH) {
        return Optional.empty();
      }
      byte[] content = Arrays.copyOfRange(stored, DIGEST_LENGTH, stored.length);
      var unused = file.toFile().setLastModified(System.currentTimeMillis());
      return Optional.of(content)
          .filter(
              found -> seal(key, found).equals(new String(stored, 0, DIGEST_LENGTH, ISO_8859_1)));
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  void put(String key, byte[] content) {
    String sealed = seal(key, content) + new String(content, ISO_8859_1);
    write(folder.resolve(key + ENTRY), sealed.getBytes(ISO_8859_1));
  }

  /** A value that Gson can write, which is worked out and kept if it is not there. */
  <T> T value(String key, Class<T> type, Supplier<T> work) {
    Optional<byte[]> cached = get(key);
    if (cached.isPresent()) {
      return GSON.fromJson(new String(cached.get(), UTF_8), type);
    }
    T value = work.get();
    put(key, GSON.toJson(value).getBytes(UTF_8));
    return value;
  }

  private static String seal(String key, byte[] content) {
    return Digest.of(List.of(key, new String(content, ISO_8859_1)));
  }

  private synchronized void write(Path file, byte[] content) {
    try {
      if (!isUnwritable) {
        if (!Files.isDirectory(folder)) {
          Files.createDirectories(folder);
          Files.writeString(folder.resolve(".gitignore"), "*\n");
        }
        AtomicFile.write(file, content);
      }
    } catch (IOException e) {
      isUnwritable = true;
      notes.accept("cannot write in " + folder + ", so nothing more is cached");
    }
  }

  /** Deletes the entries that no run has used for a month, and nothing else in the folder. */
  void prune() {
    long oldest = System.currentTimeMillis() - LIFETIME.toMillis();
    for (File file : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
      if (file.lastModified() < oldest && file.getName().matches("[0-9a-f]{64}\\.(result|mlir)")) {
        var unused = file.delete();
      }
    }
  }
}
