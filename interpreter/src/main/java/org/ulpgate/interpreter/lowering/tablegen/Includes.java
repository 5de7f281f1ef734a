package org.ulpgate.interpreter.lowering.tablegen;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.text.Source;

/** Reads a file and those that it includes as one text, with one set of macros. */
final class Includes {
  private static final int MAX_FILES = 1000;

  /** The files of MLIR and the HLO dialects that define ops and classes, and no pattern. */
  private static final String DEFINITIONS =
      "(.*/)?(mlir/(IR|Interfaces)/\\w+|mlir/Dialect/.*(Ops|Base)"
          + "|stablehlo/dialect/(Base|\\w+(Ops|Attrs|Enums|Types))"
          + "|mhlo/IR/(c?hlo_ops\\w*|hlo_base|hlo_utils))\\.td";

  /** Macros are only ever added, so a file that is entered twice with as many never ends. */
  private record Entry(Path file, int macroCount) {}

  final Set<String> macros = new HashSet<>();
  final Limits limits;
  private final Set<Entry> open = new HashSet<>();
  private int count;

  Includes(Limits limits) {
    this.limits = limits;
  }

  /** The tokens that stand for the include of a name; empty if there is no such file. */
  Optional<List<Token>> tokens(Token name, int depth) {
    return name.text().matches(DEFINITIONS)
        ? Optional.of(List.of())
        : find(name).map(file -> read(file, name, depth));
  }

  /** The folders above stand for the roots that a build would name with -I. */
  private static Optional<Path> find(Token name) {
    try {
      Path including = Path.of(name.location().file());
      Path file = including.resolveSibling(name.text());
      String up = "";
      for (int above = including.toAbsolutePath().getNameCount(); above > 0; above--) {
        if (Files.isRegularFile(file)) {
          // Behind a symbolic link, ".." does not undo the step before it.
          Path plain = file.normalize();
          return Optional.of(Files.exists(plain) && Files.isSameFile(plain, file) ? plain : file);
        }
        up += "../";
        file = including.resolveSibling(up).resolve(name.text());
      }
      return Optional.empty();
    } catch (InvalidPathException | IOException e) {
      return Optional.empty();
    }
  }

  private List<Token> read(Path file, Token name, int depth) {
    Entry entry;
    try {
      entry = new Entry(file.toRealPath(), macros.size());
    } catch (IOException e) {
      throw BadInputException.unreadable(file.toString(), e);
    }
    if (!open.add(entry)) {
      throw new BadInputException(name.location(), file + " includes itself without end");
    }
    if (++count > MAX_FILES) {
      throw new BadInputException(name.location(), "more than " + MAX_FILES + " includes");
    }
    List<Token> tokens = Lexer.tokens(Source.read(file.toString(), limits), this, depth);
    open.remove(entry);
    return tokens;
  }
}
