package org.ulpgate.conformance.tool.output;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** Replaces a file in one step, so that a kill or a full disk leaves the old one whole. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Writes through a link, and keeps the permissions of a file that is there. */
  public static void write(Path file, byte[] content) throws IOException {
    if (isDevice(file)) {
      Files.write(file, content);
      return;
    }
    Path real = resolved(file);
    Path draft = draftOf(real);
    try {
      PosixFileAttributeView old = Files.getFileAttributeView(real, PosixFileAttributeView.class);
      if (old != null && Files.exists(real)) {
        Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
      }
      try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        for (ByteBuffer rest = ByteBuffer.wrap(content); rest.hasRemaining(); ) {
          channel.write(rest);
        }
        channel.force(false);
      }
      Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Fails as {@link #write} would for want of permission, and changes nothing. */
  static void probe(Path file) throws IOException {
    try {
      file.getFileSystem().provider().checkAccess(file, AccessMode.WRITE);
    } catch (NoSuchFileException yetToBeMade) {
      // Its folder decides.
    }
    if (!isDevice(file)) {
      Files.delete(draftOf(resolved(file)));
    }
  }

  /** Why a write failed, without the name of the draft. */
  static String reason(IOException problem) {
    if (problem instanceof AccessDeniedException) {
      return "permission denied";
    }
    return problem instanceof FileSystemException refused
        ? Objects.requireNonNullElse(refused.getReason(), "no file can be made in its folder")
        : String.valueOf(problem.getMessage());
  }

  /** A pipe, a device or an open descriptor can only be written in place. */
  static boolean isDevice(Path file) {
    return file.startsWith("/dev/fd")
        || file.startsWith("/dev/stdout")
        || file.startsWith("/dev/stderr")
        || (Files.exists(file) && !Files.isRegularFile(file));
  }

  private static Path resolved(Path file) throws IOException {
    return Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
  }

  /** Unlike a temporary file, it gets the permissions that any new file would. */
  private static Path draftOf(Path file) throws IOException {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    return Files.createFile(file.resolveSibling(".ulpgate-" + unique + ".tmp"));
  }
}
