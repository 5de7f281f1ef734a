package org.ulpgate.conformance.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ulpgate.interpreter.eval.Signatures;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.npy.Npy;
import org.ulpgate.interpreter.npy.Npz;
import org.ulpgate.interpreter.text.Arguments;
import org.ulpgate.interpreter.text.Source;

/** The arguments of {@code run}: literals, .npy files, and the arrays of .npz files. */
final class RunArguments {
  private static final Pattern ARCHIVE = Pattern.compile("(?i)(.*\\.npz)(?::(.+))?");

  private RunArguments() {}

  /** The files that some arguments read. */
  static List<String> files(List<String> words) {
    List<String> files = new ArrayList<>();
    for (String word : words) {
      Matcher archive = ARCHIVE.matcher(word);
      if (archive.matches() || isArray(word)) {
        files.add(archive.matches() ? archive.group(1) : word);
      }
    }
    return files;
  }

  static List<Tensor> read(List<String> words, FuncOp function, Limits limits) {
    List<String> each = words.stream().flatMap(word -> expand(word, function)).toList();
    List<Tensor> values = new ArrayList<>();
    for (ShapedType type : Signatures.parameters(function, each.size())) {
      String word = each.get(values.size());
      Matcher archive = ARCHIVE.matcher(word);
      if (archive.matches()) {
        values.add(Npz.read(Path.of(archive.group(1)), archive.group(2), type.element(), limits));
      } else if (isArray(word)) {
        values.add(Npy.read(Path.of(word), type.element(), limits));
      } else {
        values.add(Arguments.parse(Source.of("argument " + values.size(), word), type, limits));
      }
    }
    return values;
  }

  /** A whole archive goes by the parameters' names if it uses them, and else in its own order. */
  private static Stream<String> expand(String word, FuncOp function) {
    Matcher archive = ARCHIVE.matcher(word);
    if (!archive.matches() || archive.group(2) != null) {
      return Stream.of(word);
    }
    List<String> names = Npz.names(Path.of(word));
    List<String> parameters = function.body().arguments().stream().map(Value::name).toList();
    return (parameters.containsAll(names) ? parameters : names)
        .stream().filter(names::contains).map(name -> word + ":" + name);
  }

  private static boolean isArray(String word) {
    return word.toLowerCase(Locale.ROOT).endsWith(".npy");
  }
}
