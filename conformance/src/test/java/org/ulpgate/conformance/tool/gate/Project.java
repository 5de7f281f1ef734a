package org.ulpgate.conformance.tool.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.Command;

/** A user's folder with a gate in it. */
record Project(Path root) {
  /** Taylor's series below one half, and the definition above: within 0.52 ulp of sinh in f16. */
  static final String SINH =
      """
      func.func @main(%h: f16) -> f16 {
        %x = arith.extf %h : f16 to f32
        %c3 = arith.constant 0.16666667 : f32
        %c5 = arith.constant 0.00833333 : f32
        %half = arith.constant 0.5 : f32
        %x2 = arith.mulf %x, %x : f32
        %p0 = arith.mulf %x2, %c5 : f32
        %p1 = arith.addf %p0, %c3 : f32
        %p2 = arith.mulf %p1, %x2 : f32
        %p3 = arith.mulf %p2, %x : f32
        %small = arith.addf %x, %p3 : f32
        %e = math.exp %x : f32
        %n = arith.negf %x : f32
        %f = math.exp %n : f32
        %d = arith.subf %e, %f : f32
        %scale = arith.constant 0.50 : f32
        %large = arith.mulf %d, %scale : f32
        %a = math.absf %x : f32
        %near = arith.cmpf olt, %a, %half : f32
        %y = arith.select %near, %small, %large : f32
        %r = arith.truncf %y : f32 to f16
        return %r : f16
      }
      """;

  static final String SINH_SOURCE =
      """
      func.func @main(%x: f16) -> f16 {
        %y = math.sinh %x : f16
        return %y : f16
      }
      """;

  static final String SINH_CHECK = "[[check]]\nop = \"math.sinh\"\nlowered = \"sinh.mlir\"\n";

  /** A copy of a gate with searches, sweeps, tensors and a function of two results. */
  static Project released(Path root) {
    Path folder =
        Path.of(
            System.getProperty("ulpgate.root"),
            "conformance/src/test/resources/org/ulpgate/conformance/tool/gate/released");
    Project project = new Project(root);
    for (String name : folder.toFile().list()) {
      project.write(name, new Project(folder).read(name));
    }
    return project;
  }

  /** A gate on {@link #SINH}, with more keys for its check. */
  Project withSinh(String keys) {
    return write("sinh.mlir", SINH).toml(SINH_CHECK + keys);
  }

  Project toml(String text) {
    return write("ulpgate.toml", text);
  }

  Project write(String name, String text) {
    try {
      Files.createDirectories(root.resolve(name).getParent());
      Files.writeString(root.resolve(name), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String read(String name) {
    try {
      return Files.readString(root.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Project edit(String name, String from, String to) {
    assertThat(read(name)).contains(from);
    return write(name, read(name).replace(from, to));
  }

  /** Changes the coefficient of x^3, on line 3. */
  Project worsen(String name) {
    return edit(name, "0.16666667", "0.18");
  }

  String baseline() {
    return read("ulpgate.baseline");
  }

  Command gate(Object... options) {
    List<Object> words = new ArrayList<>(List.of("gate", root));
    words.addAll(List.of(options));
    return Command.ulpgate(words.toArray());
  }

  /** What a run prints, once its exit status has proved to be the one expected. */
  String expect(int status, Object... options) {
    Command run = gate(options);
    assertThat(run.status()).as(run.out() + run.err()).isEqualTo(status);
    return run.out() + run.err();
  }

  Project adopt() {
    var unused = expect(0, "--update");
    return this;
  }
}
