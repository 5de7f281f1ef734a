package org.ulpgate.interpreter.lowering.tablegen;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.UnsupportedException;

/** One {@code def : Pat<source, result, constraints, benefit>}, or a {@code Pattern}. */
public final class Pattern {
  private final Location location;
  private final List<Dag> results = new ArrayList<>();
  private final List<Dag> constraints = new ArrayList<>();
  private @Nullable Dag source;
  private @Nullable String op;
  private @Nullable String problem;
  private int benefit;
  private boolean missing;

  private Pattern(Location location) {
    this.location = location;
  }

  static Pattern unread(Location location, String what) {
    Pattern pattern = new Pattern(location);
    pattern.problem = location + ": " + what + " is not supported";
    return pattern;
  }

  /** Stands for whatever patterns an included file that was not found may hold. */
  static Pattern missing(Location include, String file) {
    Pattern pattern = new Pattern(include);
    pattern.missing = true;
    pattern.problem =
        include
            + ": the patterns of "
            + Literals.quoted(file)
            + " are left out: there is no such file in this folder or one above it";
    return pattern;
  }

  /**
   * Reads the group of a pattern's arguments.
   *
   * @throws BadInputException if TableGen would refuse them too
   */
  static Pattern read(Location location, Token group) {
    Pattern pattern = new Pattern(location);
    List<List<Token>> items = group.items();
    if (items.size() < 2) {
      throw new BadInputException(group.location(), "a pattern needs a source and a result");
    }
    try {
      Dag source = Dag.of(items.get(0));
      if (source.isVariable()) {
        throw source.error("the source of a pattern is an op in parentheses");
      }
      pattern.op = NamedOp.of(source).name();
      pattern.source = source;
      pattern.readRest(items);
      Names.check(source, pattern.results, pattern.constraints);
      pattern.benefit += opCount(source);
    } catch (UnsupportedException e) {
      pattern.problem = e.getMessage();
    }
    return pattern;
  }

  private void readRest(List<List<Token>> items) {
    results.addAll(dags(items.get(1)));
    if (results.isEmpty()) {
      throw new UnsupportedException(location, "a pattern without a result is not supported");
    }
    for (int i = 2; i < items.size(); i++) {
      for (Dag dag : dags(items.get(i))) {
        String amount = dag.arguments().size() == 1 ? dag.arguments().get(0).name() : "";
        if (i == 2) {
          constraints.add(dag);
        } else if (dag.name().equals("addBenefit") && amount.matches("-?[0-9]{1,6}")) {
          benefit += Integer.parseInt(amount);
        } else {
          throw dag.unknown("a part of a pattern");
        }
      }
    }
  }

  private static List<Dag> dags(List<Token> item) {
    boolean list = item.size() == 1 && item.get(0).is("[");
    return (list ? item.get(0).items() : List.of(item)).stream().map(Dag::of).toList();
  }

  private static int opCount(Dag dag) {
    return 1
        + NamedOp.of(dag).operands().stream().filter(Dag::applied).mapToInt(Pattern::opCount).sum();
  }

  /** Where its {@code def} stands. */
  public Location location() {
    return location;
  }

  /** The name of the op that it replaces, if that is known. */
  public Optional<String> op() {
    return Optional.ofNullable(op);
  }

  /** What in it is unsupported, and where. */
  public Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** Whether it stands for an included file that was not found. */
  public boolean isMissing() {
    return missing;
  }

  /** Whether it only moves a constant to another dialect, which leaves no input to try. */
  public boolean renamesConstant() {
    Dag result = problem == null ? results.get(results.size() - 1) : null;
    return result != null
        && NamedOp.of(source()).isConstant()
        && result.name().endsWith("_ConstantOp")
        && source().arguments().get(0).binding().equals(result.arguments().get(0).binding());
  }

  /** For a pattern whose {@link #op} is known. */
  Dag source() {
    return Objects.requireNonNull(source);
  }

  /** The last one gives the replacement. */
  List<Dag> results() {
    return results;
  }

  List<Dag> constraints() {
    return constraints;
  }

  /** Of the patterns that match, MLIR applies the one with the most. */
  int benefit() {
    return benefit;
  }
}
