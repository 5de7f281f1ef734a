import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * Gives the Java 5 classes of a jar the version and the stack maps of Java 8, and changes no
 * instruction. The JVM cannot verify older classes as it archives them, and so parses and verifies
 * them at every start. Its arguments are the jar, which must be on the class path, and the copy to
 * write.
 */
final class Restamp {
  private static final int VERSION_OFFSET = 6;

  private Restamp() {}

  public static void main(String[] arguments) throws IOException {
    Path from = Path.of(arguments[0]);
    ByteArrayOutputStream jar = new ByteArrayOutputStream();
    try (ZipFile in = new ZipFile(from.toFile());
        ZipOutputStream out = new ZipOutputStream(jar)) {
      out.setComment("Modified by ulpgate's build: the class files have stack maps added.");
      for (ZipEntry entry : Collections.list(in.entries())) {
        byte[] bytes = in.getInputStream(entry).readAllBytes();
        ZipEntry copy = new ZipEntry(entry.getName());
        copy.setTimeLocal(entry.getTimeLocal());
        out.putNextEntry(copy);
        out.write(entry.getName().endsWith(".class") ? restamped(bytes) : bytes);
      }
    }
    Files.write(Path.of(arguments[1]), jar.toByteArray());
  }

  private static byte[] restamped(byte[] bytes) {
    ClassReader reader = new ClassReader(bytes);
    if (reader.readUnsignedShort(VERSION_OFFSET) > Opcodes.V1_5) {
      return bytes;
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public void visit(
              int version, int access, String name, String signature, String parent, String[] of) {
            super.visit(Opcodes.V1_8, access, name, signature, parent, of);
          }
        },
        0);
    return writer.toByteArray();
  }
}
