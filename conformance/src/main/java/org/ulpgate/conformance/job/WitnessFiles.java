package org.ulpgate.conformance.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.npy.Npy;

/** Saves the arguments of a witness as .npy files, named by their content so that none is lost. */
final class WitnessFiles {
  private WitnessFiles() {}

  /** Gives the path of each. */
  static List<String> save(Witness witness, Path folder) throws IOException {
    List<List<Long>> shapes = witness.place().orElseThrow().shapes();
    String stem =
        Digest.of(List.of(shapes.toString(), witness.input().toString())).substring(0, 12);
    Files.createDirectories(folder);
    List<String> files = new ArrayList<>();
    for (List<Value> elements : witness.arguments()) {
      // An empty tensor has no value to tell its type, so a failure on one is left to the search.
      Value first = elements.stream().findFirst().orElseThrow(IOException::new);
      Tensor tensor = Tensor.allocate(first.elementType(), Shape.of(shapes.get(files.size())));
      for (int i = 0; i < elements.size(); i++) {
        tensor.set(i, elements.get(i).parts().stream().mapToLong(Long::longValue).toArray(), 0);
      }
      Path file =
          folder.resolve(stem + "-" + Value.argumentName(files.size(), shapes.size()) + ".npy");
      Npy.write(file, tensor);
      files.add(file.toString());
    }
    return files;
  }
}
