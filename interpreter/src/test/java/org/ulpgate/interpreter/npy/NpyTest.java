package org.ulpgate.interpreter.npy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;

class NpyTest {
  private static final ElementType I16 = ElementType.integer(16);
  private static final Tensor MATRIX = Tensor.of(I16, Shape.of(2, 3), 1, 2, 3, 4, 5, -6);

  @TempDir Path folder;

  /** A file laid out as NumPy's format specification says. */
  private Path file(int version, String header, String data) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(1000).order(ByteOrder.LITTLE_ENDIAN);
    bytes.put(HexFormat.of().parseHex("934e554d5059")).putShort((short) version);
    bytes.putInt(header.length()).position(version == 1 ? 10 : 12);
    bytes.put(header.getBytes(StandardCharsets.UTF_8)).put(HexFormat.of().parseHex(data));
    return Files.write(folder.resolve("a.npy"), Arrays.copyOf(bytes.array(), bytes.position()));
  }

  private static String header(String dtype, String fortran, String shape) {
    return "{'descr': '" + dtype + "', 'fortran_order': " + fortran + ", 'shape': " + shape + ", }";
  }

  @ParameterizedTest
  @CsvSource({
    "1, <i2, False, 01000200030004000500faff",
    "2, >i2, False, 00010002000300040005fffa",
    "3, <i2, True, 01000400020005000300faff"
  })
  void readsEveryVersionAndOrder(int version, String dtype, String fortran, String data)
      throws IOException {
    Path file = file(version, header(dtype, fortran, "(2, 3)") + "\n", data);
    assertThat(Npy.read(file, I16, Limits.DEFAULT)).isEqualTo(MATRIX);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          <i2; (1000000000,); i16; needs 2000000000 bytes of data, but there are 2
          <i2; (4294967296, 4294967296); i16; past the limit
          <i2; (0,); i16; needs 0 bytes
          <i2; (-1,); i16; expected an integer
          <f2; (1,); bf16; bf16 needs u2 (raw bits)
          <f1; (2,); f8E4M3FN; f1 (float8_e5m2), but f8E4M3FN needs u1 (raw bits) or V1
          <f1; (2,); f4E2M1FN; f1 (float8_e5m2)
          <V1; (2,); f8E5M2; needs u1 (raw bits) or f1
          <V1; (2,); i8; i8 needs i1
          <V1; (2,); i4; element 0 is not a value of type i4
          |i1; (2,); i4; element 1 is not a value of type i4
          """)
  void refusesAHeaderThatDoesNotFit(String dtype, String shape, String type, String message)
      throws IOException {
    Path file = file(1, header(dtype, "False", shape), "ff08");
    assertThatThrownBy(() -> Npy.read(file, ElementType.named(type).orElseThrow(), Limits.DEFAULT))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  /** What ml_dtypes 0.5.4 saves for a pair of numbers. */
  @ParameterizedTest
  @CsvSource({
    "i4, <V1, 0f01, -1, 1",
    "si4, <V1, 0807, -8, 7",
    "ui4, <V1, 0f01, 15, 1",
    "i2, <V1, 0301, -1, 1",
    "ui2, <V1, 0301, 3, 1",
    "bf16, <V2, 80bf803f, -1, 1",
    "f4E2M1FN, <V1, 0a02, -1, 1",
    "f6E2M3FN, <V1, 2808, -1, 1",
    "f6E3M2FN, <V1, 2c0c, -1, 1",
    "f8E4M3FN, <V1, b838, -1, 1",
    "f8E5M2FNUZ, <V1, c040, -1, 1",
    "f8E5M2, <f1, bc3c, -1, 1"
  })
  void readsWhatMlDtypesSaves(String name, String dtype, String data, int first, int second)
      throws IOException {
    ElementType type = ElementType.named(name).orElseThrow();
    Tensor tensor = Npy.read(file(1, header(dtype, "False", "(2,)"), data), type, Limits.DEFAULT);
    assertThat(tensor.bits(0, 0)).isEqualTo(Tensor.number(type, first).bits(0, 0));
    assertThat(tensor.bits(0, 1)).isEqualTo(Tensor.number(type, second).bits(0, 0));
  }

  static List<Path> filesByNumPy() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/npy"))) {
      return files.toList();
    }
  }

  /** The files come from {@code src/test/python/npy_samples.py}. */
  @ParameterizedTest
  @MethodSource("filesByNumPy")
  void readsWhatNumPyWrites(Path file) {
    ElementType type =
        ElementType.named(file.getFileName().toString().split("-", -1)[0]).orElseThrow();
    Tensor tensor = Npy.read(file, type, Limits.DEFAULT);
    assertThat(Npy.elementOf(file)).contains(type);
    assertThat(tensor.shape()).isEqualTo(Shape.of(2, 3, 4));
    for (int i = 0; i < 24; i++) {
      double real = type.isBool() ? (i % 3 == 1 ? 1 : 0) : i;
      assertThat(tensor.bits(0, i)).isEqualTo(Tensor.number(type, real).bits(0, 0));
      if (type.isComplex()) {
        assertThat(type.format().decode(tensor.bits(1, i))).isCloseTo(-i / 2.0, within(0.0));
      }
    }
  }

  @Test
  void writesTheSpecifiedLayout() throws IOException {
    Path written = folder.resolve("b.npy");
    Npy.write(written, MATRIX);
    String padded = "%-117s\n".formatted(header("<i2", "False", "(2, 3)"));
    assertThat(written).hasSameBinaryContentAs(file(1, padded, "01000200030004000500faff"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"i1", "i4", "ui8", "i48", "i64", "f4E2M1FN", "bf16", "f32", "c64", "c128"})
  void whatIsWrittenReadsBack(String name) throws IOException {
    ElementType type = ElementType.named(name).orElseThrow();
    long[] bits = new SplittableRandom(4).longs(70_001L * type.partCount()).toArray();
    Tensor tensor = Tensor.of(type, Shape.of(70_001), bits);
    Npy.write(folder.resolve("c.npy"), tensor);
    assertThat(Npy.read(folder.resolve("c.npy"), type, Limits.DEFAULT).equals(tensor)).isTrue();
  }
}
