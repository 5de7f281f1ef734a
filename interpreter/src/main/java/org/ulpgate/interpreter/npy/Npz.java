package org.ulpgate.interpreter.npy;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;

/** Reads .npz files: zip archives of named .npy files. */
public final class Npz {
  private static final String SUFFIX = ".npy";

  private Npz() {}

  /** The names of the arrays, in the order in which they were saved. */
  public static List<String> names(Path path) {
    try (ZipFile archive = new ZipFile(path.toFile())) {
      return archive.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(SUFFIX))
          .map(name -> name.substring(0, name.length() - SUFFIX.length()))
          .toList();
    } catch (IOException e) {
      throw BadInputException.unreadable(path.toString(), e);
    }
  }

  /** Reads an array that must hold elements of a given type. */
  public static Tensor read(Path path, String name, ElementType element, Limits limits) {
    Location place = Location.of(path + ":" + name);
    try (ZipFile archive = new ZipFile(path.toFile())) {
      ZipEntry entry = archive.getEntry(name + SUFFIX);
      if (entry == null) {
        throw new BadInputException(place, "no such array among " + Type.join(names(path)));
      }
      CheckedInputStream bytes = new CheckedInputStream(archive.getInputStream(entry), new CRC32());
      try (ReadableByteChannel channel = Channels.newChannel(bytes)) {
        Tensor tensor = Npy.read(channel, entry.getSize(), place, element, limits);
        if (bytes.getChecksum().getValue() != entry.getCrc()) {
          throw new BadInputException(place, "the array is damaged: its checksum is wrong");
        }
        return tensor;
      }
    } catch (IOException e) {
      throw BadInputException.unreadable(place.file(), e);
    }
  }
}
