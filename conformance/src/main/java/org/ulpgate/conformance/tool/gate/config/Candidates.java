package org.ulpgate.conformance.tool.gate.config;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.job.Job;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.job.Pairs;
import org.ulpgate.conformance.job.ReplayCommand;
import org.ulpgate.conformance.job.Targets;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.tool.gate.config.Candidate.Text;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.conformance.tool.run.PairFiles;
import org.ulpgate.conformance.tool.suite.Suite;
import org.ulpgate.conformance.tool.suite.TestFile;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;
import org.ulpgate.interpreter.text.Source;

/** Lists the programs that one {@code [[check]]} names, with a method for each {@link Kind}. */
final class Candidates {
  /** What reports call a lowered program that is in no file. */
  private static final String OUTPUT = "<output>";

  private final Table table;
  private final Kind kind;
  private final Folder folder;
  private final Duration timeLimit;
  private final Limits limits;
  private final @Nullable String function;
  private final Set<String> excluded = new HashSet<>();
  private final List<Candidate> found = new ArrayList<>();

  Candidates(Table table, Kind kind, Folder folder, Duration timeLimit, Limits limits) {
    this.kind = kind;
    this.limits = limits;
    this.table = table;
    this.function = table.get("function").map(Setting::text).orElse(null);
    this.folder = folder;
    this.timeLimit = timeLimit;
    table
        .get("exclude")
        .ifPresent(globs -> folder.matches(globs).forEach(file -> excluded.add(folder.name(file))));
  }

  List<Candidate> all() {
    switch (kind) {
      case LIBRARY, BACKEND -> found.addAll(new CompiledCandidates(table, folder, limits).all());
      case BUILT_IN -> eachOpAndType(this::loweredTypes, this::builtIn);
      case OP_AND_COMMAND -> eachOpAndType(Candidates::takenTypes, this::opAndCommand);
      case OP_AND_FILES -> files("lowered").forEach(this::opAndFile);
      case SOURCE_AND_FILES -> files("lowered").forEach(this::sourceAndFile);
      case SOURCES_AND_COMMAND -> files("source").forEach(this::sourceAndCommand);
      case SOURCES_AND_SET -> files("source").forEach(this::sourceAndSet);
      case PAIRS -> folder.matches(table.require("pairs")).forEach(this::pairs);
      case PATTERNS -> found.addAll(new Patterns(table, folder, limits).of(files("patterns")));
      case SUITE -> folder.matches(table.require("conform")).forEach(this::suite);
    }
    if (found.isEmpty()) {
      throw new BadInputException(
          table.at(), "nothing is left to check, but for what is excluded or hidden");
    }
    return found;
  }

  private List<Path> files(String key) {
    List<Path> files = folder.matches(table.require(key)).stream().filter(this::isKept).toList();
    for (Path file : files) {
      if (Files.isDirectory(file)) {
        throw table.require(key).takes("files, but " + file + " is a folder");
      }
    }
    return files;
  }

  private boolean isKept(Path file) {
    String name = folder.name(file);
    return excluded.stream().noneMatch(out -> name.equals(out) || name.startsWith(out + "/"));
  }

  private void eachOpAndType(
      Function<Setting, List<String>> usual, BiFunction<Setting, Setting, Candidate> candidate) {
    for (Setting op : table.require("op").oneOrMore()) {
      List<Setting> types =
          table
              .get("types")
              .map(Setting::oneOrMore)
              .orElseGet(
                  () ->
                      usual.apply(op).stream()
                          .map(type -> new Setting("types", type, op.at()))
                          .toList());
      types.forEach(type -> found.add(candidate.apply(op, type)));
    }
  }

  private static List<String> takenTypes(Setting op) {
    return Modules.typesOf(Objects.requireNonNull(Dialects.named(op(op)))).stream()
        .map(ElementType::shortName)
        .toList();
  }

  private List<String> loweredTypes(Setting op) {
    return Targets.of(op(op))
        .withLowering(lowering().orElse(LoweringSets.DEFAULT))
        .select()
        .jobs()
        .stream()
        .map(job -> String.valueOf(Patterns.heading(job.target()).type()))
        .toList();
  }

  static String op(Setting op) {
    return op.blamedFor(() -> Lookup.op(op.text()));
  }

  static ElementType type(Setting type) {
    return type.blamedFor(() -> Lookup.type(type.text()));
  }

  private static ModuleOp oneOp(Setting op, Setting type) {
    String name = op(op);
    ElementType element = type(type);
    try {
      return Modules.ofOneOp(name, element);
    } catch (BadInputException e) {
      throw type.problem(String.valueOf(e.getMessage()));
    }
  }

  /** A name that is known is taken as it is, since a set takes time to load. */
  private Optional<String> lowering() {
    Optional<Setting> set = table.get("lowering");
    return set.map(given -> given.text().toLowerCase(Locale.ROOT))
        .map(
            name ->
                LoweringSets.NAMES.contains(name)
                    ? name
                    : set.get().blamedFor(() -> Lookup.lowerings(name)).name());
  }

  /** The build stands for the IR, so a cached result needs no op to be looked up. */
  private Candidate builtIn(Setting op, Setting type) {
    String set = lowering().orElse(LoweringSets.DEFAULT);
    String shortName = type(type).shortName();
    Targets targets = Targets.of(op.text()).withType(shortName).withLowering(set);
    Supplier<List<Job>> job =
        () -> {
          var unused = oneOp(op, type);
          return targets.select().jobs().subList(0, 1);
        };
    String name = op.text() + " " + shortName + " (" + set + ")";
    return new Candidate(name, List.of(), "", () -> Text.of("built in", List.of(), job));
  }

  private Candidate opAndCommand(Setting op, Setting type) {
    Compiler compiler = compiler();
    ModuleOp source = oneOp(op, type);
    String text = Modules.print(source);
    Function<Source, List<Job>> jobs =
        lowered -> {
          Pair pair = new Pair(op.text(), null, source, parse(lowered));
          return List.of(new Job(List.of(op.text(), "-"), pair).under(limits));
        };
    return new Candidate(
        op.text() + " " + type(type).shortName() + " (command)",
        List.of(),
        compiler.feedText(text),
        () -> compiled(compiler, Source.of(op.text(), text), compiler.lower(text), jobs));
  }

  private void sourceAndCommand(Path file) {
    Compiler compiler = compiler();
    String name = folder.name(file);
    Supplier<Text> load =
        () -> {
          Source source = read(file);
          Targets targets = targets(source.name(), "-");
          return compiled(
              compiler, source, compiler.lower(file), out -> targets.pair(name, source, out));
        };
    found.add(
        new Candidate(
            picked(name + " (command)"), List.of(file.toString()), compiler.feed(name), load));
  }

  private void sourceAndSet(Path file) {
    String set = lowering().orElseThrow();
    String name = folder.name(file);
    String feed = "ulpgate lower --lowering " + set + " " + ReplayCommand.quoted(file.toString());
    add(
        name + " (" + set + ")",
        List.of(file),
        feed + " | ",
        texts -> lowered(name, texts.get(0), set));
  }

  private List<Job> lowered(String name, Source text, String set) {
    List<LoweringSet.Lowered> sections =
        text.sections().stream()
            .map(section -> Lookup.lowerings(set).apply(parse(section)))
            .toList();
    String reasons =
        sections.stream().flatMap(each -> each.declined().stream()).collect(joining("\n"));
    if (!reasons.isEmpty()) {
      return List.of(
          Job.known(List.of(), new Result(name, null, set, Verdict.UNSUPPORTED, reasons, null)));
    }
    String printed =
        sections.stream()
            .map(each -> Modules.print(each.module()))
            .collect(joining(Source.SEPARATOR + "\n"));
    return targets(text.name(), "-").pair(name, text, Source.of(OUTPUT, printed)).stream()
        .map(
            job ->
                job.target() instanceof Pair pair
                    ? new Job(
                        job.operands(), new Pair(pair.name(), set, pair.source(), pair.lowered()))
                    : job)
        .toList();
  }

  private Compiler compiler() {
    return Compiler.of(table.require("command"), folder, timeLimit, limits);
  }

  private Text compiled(
      Compiler compiler, Source source, String output, Function<Source, List<Job>> jobs) {
    Source lowered = Source.of(OUTPUT, output);
    return Text.of(
        "command",
        List.of(source, lowered),
        () -> {
          try {
            return jobs.apply(lowered);
          } catch (BadInputException e) {
            // A fault of the source is the user's, and must not be taken for the command's.
            var unused = Pairs.Functions.of(source, limits);
            throw compiler.failure(
                "printed no lowering of the source", String.valueOf(e.getMessage()));
          }
        });
  }

  private void opAndFile(Path file) {
    Setting op = table.require("op");
    String name = folder.name(file);
    add(
        op.text() + " (" + name + ")",
        List.of(file),
        "",
        texts -> targets(op(op), texts.get(0).name()).againstOp(name, texts.get(0)));
  }

  private void sourceAndFile(Path lowered) {
    List<Path> sources = folder.matches(table.require("source"));
    if (sources.size() > 1) {
      throw table.require("source").takes("one file where 'lowered' is given; see 'pairs'");
    }
    pair(sources.get(0), lowered);
  }

  private void pairs(Path directory) {
    Setting key = table.require("pairs");
    if (!Files.isDirectory(directory)) {
      throw key.takes("folders, but " + directory + " is a file");
    }
    List<PairFiles> pairs = PairFiles.in(directory);
    if (pairs.isEmpty()) {
      throw key.problem("there is no NAME.source.mlir in " + directory);
    }
    for (PairFiles pair : pairs) {
      Path source = Path.of(pair.source());
      if (isKept(source) && isKept(Path.of(pair.lowered())) && isVisible(source, directory)) {
        pair(plain(pair.source()), plain(pair.lowered()));
      }
    }
  }

  /** The cache is one of the hidden folders that a walk would else find programs in. */
  private static boolean isVisible(Path file, Path within) {
    for (int i = within.getNameCount(); i < file.getNameCount(); i++) {
      if (file.getName(i).toString().startsWith(".")) {
        return false;
      }
    }
    return true;
  }

  /** Without the dot that a walk of the working folder starts with. */
  private static Path plain(String file) {
    Path path = Path.of(file);
    return path.startsWith(".") ? path.subpath(1, path.getNameCount()) : path;
  }

  private void pair(Path sourceFile, Path loweredFile) {
    String name = folder.name(loweredFile);
    add(
        name,
        List.of(loweredFile, sourceFile),
        "",
        texts -> {
          Source source = texts.get(1);
          Source lowered = texts.get(0);
          return targets(source.name(), lowered.name()).pair(name, source, lowered);
        });
  }

  private void suite(Path path) {
    String set = lowering().orElse(null);
    List<String> files =
        Suite.files(List.of(path.toString())).stream()
            .filter(file -> isVisible(Path.of(file), path))
            .toList();
    if (files.isEmpty()) {
      throw table.require("conform").problem("there is no .mlir file in " + path);
    }
    for (Path file : files.stream().map(Candidates::plain).filter(this::isKept).toList()) {
      String name = folder.name(file) + (set == null ? "" : " (" + set + ")");
      add(name, List.of(file), "", texts -> tested(file, texts.get(0), set));
    }
  }

  private List<Job> tested(Path file, Source text, @Nullable String set) {
    TestFile test = TestFile.run(text.name(), set == null ? null : Lookup.lowerings(set), limits);
    if (!read(file).equals(text)) {
      throw table.require("conform").problem(file + " changed while it was run");
    }
    if (test.malformed()) {
      throw table.require("conform").problem("a file is malformed\n" + test.result().message());
    }
    return List.of(Job.known(List.of(text.name()), test.result()));
  }

  private Targets targets(String source, String lowered) {
    return Targets.of(source, lowered).withFunction(function).withLimits(limits);
  }

  /** The jobs are made of the very texts that identify them, so no edit can come between. */
  private void add(
      String name, List<Path> files, String feed, Function<List<Source>, List<Job>> jobs) {

    Supplier<Text> load =
        () -> {
          List<Source> texts = files.stream().map(this::read).toList();
          return Text.of(kind.name(), texts, () -> jobs.apply(texts));
        };
    found.add(new Candidate(picked(name), files.stream().map(Path::toString).toList(), feed, load));
  }

  private String picked(String name) {
    return function == null ? name : name + " @" + function.replaceFirst("^@", "");
  }

  private Source read(Path file) {
    // A file may be called "-" without being standard input.
    return Source.read(file.toString().equals("-") ? "./-" : file.toString(), limits);
  }

  private ModuleOp parse(Source source) {
    return Modules.parse(source, limits);
  }
}
