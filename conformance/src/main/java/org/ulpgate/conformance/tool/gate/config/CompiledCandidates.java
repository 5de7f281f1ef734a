package org.ulpgate.conformance.tool.gate.config;

import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.backend.Backend;
import org.ulpgate.conformance.job.Job;
import org.ulpgate.conformance.job.Sources;
import org.ulpgate.conformance.tool.gate.config.Candidate.Text;
import org.ulpgate.conformance.tool.run.Compiled;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Limits;

/** Lists the checks of a {@code [[check]]} that has a {@code library} or a {@code backend}. */
record CompiledCandidates(Table table, Folder folder, Limits limits) {
  List<Candidate> all() {
    List<String> keys = Stream.of("op", "formula", "source").filter(table::has).toList();
    if (keys.size() != 1 || table.has("source") == table.has("types")) {
      throw new BadInputException(
          table.at(), "compiled code goes with 'source', or with 'types' and 'op' or 'formula'");
    }
    Setting source = table.require(keys.get(0));
    if (table.has("source")) {
      List<Path> files = folder.matches(source);
      if (files.size() != 1) {
        throw source.takes("one file where compiled code is checked");
      }
      String file = files.get(0).toString();
      return List.of(candidate(folder.name(files.get(0)), List.of(file), file, null, source));
    }
    if (table.has("formula") && !Sources.isFormula(source.text())) {
      throw source.takes("a formula in x, such as \"sin(pi*x)\"");
    }
    String word = table.has("op") ? Candidates.op(source) : source.text();
    return table.require("types").oneOrMore().stream()
        .map(type -> Candidates.type(type).shortName())
        .map(type -> candidate(word + " " + type, List.of(), word, type, source))
        .toList();
  }

  private Candidate candidate(
      String name, List<String> files, String word, @Nullable String type, Setting source) {
    Backend backend = backend();
    String function = table.get("function").map(Setting::text).orElse(null);
    return Candidate.compiled(
        name + (function == null ? "" : " @" + function) + " (" + backend.name() + ")",
        files,
        () -> {
          Job job = source.blamedFor(() -> Sources.compiled(word, type, function, backend, limits));
          Compiled code = (Compiled) job.target();
          // Nothing tells what a command will compute, so no result of one is used again.
          String build =
              backend.fingerprint(code.signature()).orElseGet(() -> UUID.randomUUID().toString());
          return new Text(
              List.of(
                  String.join(" ", job.operands()), Modules.print(code.source().module()), build),
              () -> List.of(job));
        });
  }

  private Backend backend() {
    Setting library = table.get("library").orElse(null);
    if (library != null && !Backend.namesFunction(library.text())) {
      throw library.takes("LIBRARY:SYMBOL, such as \"build/libfast.so:my_erff\"");
    }
    Backend backend =
        library == null
            ? Backend.command(table.require("backend").text())
            : Backend.library(library.text());
    return GateFile.timeLimit(table).map(backend::withTimeout).orElse(backend).in(folder.path());
  }
}
