package org.ulpgate.conformance.tool.version;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.numerics.format.FloatFormat;

/** The running build of ulpgate. */
public final class Build {
  private static final long FNV_OFFSET = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;
  private static final String ID = identify(Build.class, ElementType.class, FloatFormat.class);

  private Build() {}

  /** The Maven version, or {@code unreleased} for classes that are in no jar. */
  public static String version() {
    return Objects.requireNonNullElse(
        Build.class.getPackage().getImplementationVersion(), "unreleased");
  }

  /**
   * Sixteen hex digits that change with any class, resource or dependency of ulpgate, and not with
   * the time or place of the build. Code that cannot be read back gets a new identity in each
   * process, so that nothing stale is ever taken for its work.
   */
  public static String id() {
    return ID;
  }

  private static String identify(Class<?>... oneOfEachModule) {
    try {
      Path[] places = new Path[oneOfEachModule.length];
      for (int i = 0; i < places.length; i++) {
        CodeSource source = oneOfEachModule[i].getProtectionDomain().getCodeSource();
        places[i] = new File(Objects.requireNonNull(source).getLocation().toURI()).toPath();
      }
      return of(List.of(places));
    } catch (IOException | URISyntaxException | RuntimeException unreadable) {
      return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }
  }

  /** The identity of the code in some jars or class folders. */
  static String of(List<Path> places) throws IOException {
    SortedMap<String, Long> checksums = new TreeMap<>();
    for (Path place : places) {
      if (Files.isDirectory(place)) {
        readFolder(place, checksums);
      } else {
        readJar(place, checksums);
      }
    }
    if (checksums.isEmpty()) {
      throw new IOException("no code of ulpgate in " + places);
    }
    long hash = FNV_OFFSET;
    for (var file : checksums.entrySet()) {
      hash = (hash ^ file.getKey().hashCode()) * FNV_PRIME;
      hash = (hash ^ file.getValue()) * FNV_PRIME;
    }
    return HexFormat.of().toHexDigits(hash);
  }

  /** A jar's directory holds each file's checksum, so nothing is unpacked. */
  private static void readJar(Path jar, SortedMap<String, Long> checksums) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (!entry.isDirectory() && isOurs(entry.getName())) {
          checksums.put(entry.getName(), entry.getCrc());
        }
      }
    }
  }

  private static void readFolder(Path folder, SortedMap<String, Long> checksums)
      throws IOException {
    try (Stream<Path> walk = Files.walk(folder)) {
      for (Path file : walk.filter(Files::isRegularFile).toList()) {
        String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
        if (isOurs(name)) {
          CRC32 checksum = new CRC32();
          checksum.update(Files.readAllBytes(file));
          checksums.put(name, checksum.getValue());
        }
      }
    }
  }

  /** The poms that Maven packs into the jars name the versions of the libraries. */
  private static boolean isOurs(String name) {
    return name.startsWith("org/ulpgate/")
        || (name.startsWith("META-INF/maven/org.ulpgate/") && name.endsWith("/pom.xml"));
  }
}
