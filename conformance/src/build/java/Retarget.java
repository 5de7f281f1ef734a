import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Gives Java 5 class files the stack maps and the version number of Java 8. No instruction changes.
 * The JVM leaves older classes out of its start-up cache, with every class that extends one.
 *
 * <p>The arguments are a folder and a glob for the jars in it, which are rewritten in place. The
 * class path must hold their originals.
 */
final class Retarget {
  private Retarget() {}

  public static void main(String[] arguments) throws IOException {
    try (DirectoryStream<Path> jars =
        Files.newDirectoryStream(Path.of(arguments[0]), arguments[1])) {
      for (Path jar : jars) {
        retargetJar(jar);
      }
    }
  }

  private static void retargetJar(Path jar) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(jar);
        Stream<Path> files = Files.walk(zip.getPath("/"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        retargetClass(file);
      }
    }
  }

  private static void retargetClass(Path file) throws IOException {
    ClassNode type = new ClassNode();
    new ClassReader(Files.readAllBytes(file)).accept(type, 0);
    if (type.version == Opcodes.V1_5) {
      type.version = Opcodes.V1_8;
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
      type.accept(writer);
      Files.write(file, writer.toByteArray());
    }
  }
}
