package org.ulpgate.conformance.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.tool.fit.FitLowering;
import org.ulpgate.conformance.tool.fit.FitReport;
import org.ulpgate.conformance.tool.fit.RangeReduction;
import org.ulpgate.conformance.tool.fit.WholeLowering;
import org.ulpgate.numerics.fit.Basis;
import org.ulpgate.numerics.fit.Degree;
import org.ulpgate.numerics.fit.Fit;
import org.ulpgate.numerics.fit.FitException;
import org.ulpgate.numerics.fit.FitProblem;
import org.ulpgate.numerics.fit.Formula;
import org.ulpgate.numerics.fit.Minimax;
import org.ulpgate.numerics.format.FloatFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ulpgate fit}. */
@Command(
    name = "fit",
    description = "Fits a minimax polynomial or rational, and prints it as a lowering.")
final class FitCommand extends Subcommand {
  private static final FloatFormat[] FORMATS = {
    FloatFormat.F16, FloatFormat.BF16, FloatFormat.F32, FloatFormat.F64
  };

  private enum Emit {
    MLIR,
    TABLE,
    EXACT
  }

  @Parameters(paramLabel = "EXPR", description = "A function of x, such as 'log1p(x)/x'.")
  private String function = "";

  @Option(
      names = "--range",
      paramLabel = "LO:HI",
      description = "The interval of x. An end may be an expression, such as pi/4.")
  private @Nullable String range;

  @Option(
      names = "--reduce",
      paramLabel = "KIND",
      description =
          "Instead of a --range, lower EXPR for every input: exp for b^x, or log for a logarithm.")
  private @Nullable String reduce;

  @Option(
      names = "--max-ulp",
      paramLabel = "U",
      description = "With --reduce: the budget, which sets the degree (default: 1).")
  private String maxUlp = "1";

  @Option(names = "--fma", description = "With --reduce: use math.fma.")
  private boolean fma;

  @Option(
      names = "--degree",
      paramLabel = "N[/M]",
      description = "The degree of a polynomial, or those of a numerator and a denominator.")
  private @Nullable String degree;

  @Option(
      names = "--max-error",
      paramLabel = "E",
      description =
          "Refuse a minimax error above E. Without --degree, take the least that meets it.")
  private @Nullable String maxError;

  @Option(names = "--type", paramLabel = "T", description = "f16, bf16, f32 (default) or f64.")
  private String type = "f32";

  @Option(names = "--form", paramLabel = "FORM", description = "plain (default), odd or even.")
  private String form = "plain";

  @Option(names = "--center", paramLabel = "C", description = "Use powers of x - C (default: 0).")
  private String center = "0";

  @Option(names = "--absolute", description = "Minimise absolute error, not relative error.")
  private boolean absolute;

  @Option(
      names = "--weight",
      paramLabel = "EXPR",
      description = "Minimise absolute error times this function of x.")
  private @Nullable String weight;

  @Option(
      names = "--split",
      paramLabel = "K",
      description = "Keep the numerator's K lowest coefficients as sums of two numbers.")
  private int split;

  @Option(
      names = "--monic",
      description = "Make the denominator's highest coefficient 1, not its lowest.")
  private boolean monic;

  @Option(names = "--no-tune", description = "Round the coefficients, but do not tune them.")
  private boolean untuned;

  @Option(
      names = "--emit",
      paramLabel = "WHAT",
      description = "mlir (default), table, or exact for the coefficients before rounding.")
  private String emit = "mlir";

  @Override
  public Integer call() {
    Emit output = Lookup.constant("--emit", emit, Emit.values());
    FloatFormat format = Lookup.constant("--type", type, FORMATS);
    try {
      List<String> lines = reduce == null ? onRange(output, format) : whole(reduce, output, format);
      lines.forEach(out()::println);
    } catch (FitException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
    return ExitStatus.PASSED;
  }

  private List<String> onRange(Emit output, FloatFormat format) {
    refuse("needs --reduce", "--max-ulp", "--fma");
    Fit.Storage storage = new Fit.Storage(format, split, monic, !untuned);
    Minimax minimax = minimax(problem());
    return switch (output) {
      case MLIR -> FitLowering.of(Fit.of(minimax, storage));
      case TABLE -> FitReport.table(Fit.of(minimax, storage));
      case EXACT -> FitReport.exact(minimax.polished(), monic);
    };
  }

  private List<String> whole(String kind, Emit output, FloatFormat format) {
    refuse(
        "does not go with --reduce, which chooses the fit",
        "--range --degree --max-error --form --center --absolute --weight --split --monic --no-tune"
            .split(" "));
    if (output == Emit.EXACT) {
      throw new UsageException("with --reduce, --emit takes mlir or table");
    }
    RangeReduction reduction = Lookup.constant("--reduce", kind, RangeReduction.values());
    WholeLowering lowering =
        new WholeLowering(
            Formula.parse(function), reduction, format, Formula.constant(maxUlp), fma);
    return output == Emit.MLIR ? lowering.mlir() : lowering.table();
  }

  private void refuse(String reason, String... options) {
    for (String option : options) {
      if (line().getParseResult().hasMatchedOption(option)) {
        throw new UsageException(option + " " + reason);
      }
    }
  }

  private FitProblem problem() {
    if (range == null) {
      throw new UsageException("give --range, or --reduce to cover every input");
    }
    String[] ends = range.split(":", -1);
    if (ends.length != 2) {
      throw new UsageException("--range takes LO:HI, such as 0:pi/4");
    }
    if (absolute && weight != null) {
      throw new UsageException("give --absolute or --weight, not both");
    }
    String factor = absolute ? "1" : weight;
    return new FitProblem(
        Formula.parse(function),
        Formula.constant(ends[0]),
        Formula.constant(ends[1]),
        Formula.constant(center),
        Lookup.constant("--form", form, Basis.values()),
        factor == null ? null : Formula.parse(factor));
  }

  private Minimax minimax(FitProblem problem) {
    double limit = maxError == null ? Double.POSITIVE_INFINITY : Formula.constant(maxError);
    if (limit <= 0) {
      throw new UsageException("--max-error takes a number above 0");
    }
    if (degree == null) {
      if (maxError == null) {
        throw new UsageException("give --degree, or --max-error to have the degree chosen");
      }
      return Minimax.within(problem, limit);
    }
    if (!degree.matches("\\d{1,9}(/\\d{1,9})?")) {
      throw new UsageException("--degree takes N or N/M, such as 7 or 5/4");
    }
    String[] parts = (degree + "/0").split("/", -1);
    Minimax minimax =
        Minimax.of(
            problem,
            Degree.of(problem.form(), Integer.parseInt(parts[0]), Integer.parseInt(parts[1])));
    minimax.require(limit);
    return minimax;
  }
}
