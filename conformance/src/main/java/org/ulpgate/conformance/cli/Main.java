package org.ulpgate.conformance.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.ulpgate.conformance.backend.BackendException;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.tool.version.Build;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.UnsupportedException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;

/** The {@code ulpgate} command. */
@Command(
    name = "ulpgate",
    description = "A reference interpreter and numerics verifier for MLIR.",
    synopsisSubcommandLabel = "COMMAND",
    versionProvider = Main.Version.class)
public final class Main {
  private static final List<String> COMMANDS =
      List.of(
          "check",
          "explain",
          "bisect",
          "run",
          "lower",
          "conform",
          "rules",
          "vectors",
          "score",
          "gate",
          "merge",
          "fit",
          "accuracy",
          "list",
          "completion");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  /** What a bug report should quote. */
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "ulpgate " + Build.version() + " (build " + Build.id() + ")",
        "Java "
            + Runtime.version()
            + " on "
            + System.getProperty("os.name")
            + " "
            + System.getProperty("os.arch")
      };
    }
  }

  private Main() {}

  private static Object command(String name) {
    return switch (name) {
      case "check" -> new CheckCommand();
      case "explain" -> new ExplainCommand();
      case "bisect" -> new BisectCommand();
      case "run" -> new RunCommand();
      case "lower" -> new LowerCommand();
      case "conform" -> new ConformCommand();
      case "rules" -> new RulesCommand();
      case "vectors" -> new VectorsCommand();
      case "score" -> ScoreCommand.spec();
      case "gate" -> new GateCommand();
      case "merge" -> new MergeCommand();
      case "fit" -> new FitCommand();
      case "accuracy" -> new AccuracyCommand();
      case "list" -> new ListCommand();
      case "completion" -> new CompletionCommand();
      default -> throw new IllegalArgumentException(name);
    };
  }

  public static void main(String[] arguments) throws IOException {
    // No option is a date or an SQL type, and loading those classes takes time.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    String rehearsal = System.getProperty("ulpgate.rehearse");
    if (rehearsal != null) {
      Rehearsal.perform(Path.of(rehearsal));
      return;
    }
    System.exit(run(writer(FileDescriptor.out), writer(FileDescriptor.err), arguments));
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), false, UTF_8);
  }

  /** The parser of every command. */
  static CommandLine parser() {
    return parser(COMMANDS);
  }

  private static CommandLine parser(List<String> commands) {
    CommandLine line = new CommandLine(new Main());
    for (String name : commands) {
      CommandLine command = new CommandLine(command(name));
      command.getCommandSpec().usageMessage().abbreviateSynopsis(true).sortOptions(false);
      line.addSubcommand(command);
    }
    return line;
  }

  /** Runs a command line and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    // Reading a command's annotations is a large part of start-up, so only the one named is read.
    boolean named = arguments.length > 0 && COMMANDS.contains(arguments[0]);
    CommandLine line = named ? parser(List.of(arguments[0])) : parser();
    line.setExecutionStrategy(Main::execute);
    line.setOut(out).setErr(err).setExpandAtFiles(false);
    line.setParameterExceptionHandler((problem, given) -> misuse(problem, err));
    line.setExecutionExceptionHandler((problem, command, parsed) -> failure(problem, err));
    int status;
    try {
      status = line.execute(arguments);
    } catch (OutOfMemoryError | StackOverflowError | LinkageError e) {
      status = failure(e, err);
    }
    if (out.checkError()) {
      err.println("ulpgate: cannot write to standard output");
      status = ExitStatus.BAD_INPUT;
    }
    err.flush();
    return status;
  }

  private static int execute(ParseResult parsed) {
    for (CommandLine line : parsed.asCommandLineList()) {
      if (line.isUsageHelpRequested()) {
        Examples.addTo(line.getCommandSpec());
      } else {
        try {
          Reports.clear(line.getParseResult());
        } catch (UsageException | InvalidPathException e) {
          return failure(e, line.getErr());
        }
      }
    }
    return new RunLast().execute(parsed);
  }

  private static int misuse(ParameterException problem, PrintWriter err) {
    err.println("ulpgate: " + problem.getMessage());
    CommandLine.UnmatchedArgumentException.printSuggestions(problem, err);
    err.println("Try '" + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return ExitStatus.BAD_INPUT;
  }

  private static int failure(Throwable problem, PrintWriter err) {
    if (problem instanceof BadInputException || problem instanceof UnsupportedException) {
      err.println(problem.getMessage());
      return problem instanceof BadInputException ? ExitStatus.BAD_INPUT : ExitStatus.INCONCLUSIVE;
    }
    if (problem instanceof UsageException
        || problem instanceof BackendException
        || problem instanceof InvalidPathException) {
      err.println("ulpgate: " + problem.getMessage());
      return ExitStatus.BAD_INPUT;
    }
    if (problem instanceof OutOfMemoryError) {
      return failure(BadInputException.outOfMemory(Location.of("ulpgate"), "this work"), err);
    }
    // A fault of ulpgate's own says nothing about the lowering, so it is neither pass nor fail.
    err.println("ulpgate: internal error; please report it with the input");
    problem.printStackTrace(err);
    return ExitStatus.INCONCLUSIVE;
  }
}
