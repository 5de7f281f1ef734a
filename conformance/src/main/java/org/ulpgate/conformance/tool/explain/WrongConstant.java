package org.ulpgate.conformance.tool.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Tier;

/**
 * Looks for one constant that makes a formula wrong. At a single input almost any constant can be
 * bent to cancel the error, so the value that does is then tried on other inputs along the same
 * branches. Only the constant at fault repairs those too.
 */
final class WrongConstant {
  /** What the arguments are multiplied by, to make the other inputs. */
  private static final double[] SCALES = {0.75, 1.25, 0.875, 1.125, 0.625, 0.9375, 1.0625, 0.5};

  private static final int WITNESSES = 3;
  private static final int SECANT_STEPS = 4;
  private static final double FIRST_STEP = 0x1p-6;

  /** The share of the error that may be left, and how much more any other constant must leave. */
  private static final double MAX_LEFT = 0.05;

  private static final double MIN_LEAD = 4;

  /** Constants times lines; the search reads the formula about eight times for each constant. */
  private static final int MAX_WORK = 20_000;

  /** A run, and what is due of it. */
  record Point(Trace run, Goal goal) {}

  /** A value for a constant, and the share of the error at the other inputs that it leaves. */
  private record Repair(Node constant, double value, double left) {}

  private final Point here;
  private final List<Line> path;
  private final List<Point> witnesses = new ArrayList<>();

  private WrongConstant(Shares shares) {
    this.here = new Point(shares.run, shares.goal);
    this.path = shares.path;
  }

  /** With {@code at}, which runs the program on another input unless nothing is due there. */
  static Optional<Blame> find(
      Shares shares, ModuleOp module, Function<long[], Optional<Point>> at) {
    WrongConstant search = new WrongConstant(shares);
    List<Node> constants = search.constants();
    double error = Math.abs(search.error(search.here, null, 0));
    if (!(error > 0.5) || constants.isEmpty() || constants.size() * shares.path.size() > MAX_WORK) {
      return Optional.empty();
    }
    search.gatherWitnesses(at);
    return search.witnesses.size() < WITNESSES
        ? Optional.empty()
        : search.best(constants).map(repair -> search.blame(repair, module, error));
  }

  private List<Node> constants() {
    return path.stream()
        .flatMap(line -> line.operands.stream())
        .filter(node -> node.name.isEmpty() && node.type().isFloat() && !node.element.isComplex())
        .filter(node -> Double.isFinite(value(node)) && value(node) != 0)
        .distinct()
        .toList();
  }

  private double value(Node constant) {
    return here.run.number(constant.cell());
  }

  private void gatherWitnesses(Function<long[], Optional<Point>> at) {
    for (int i = 0; i < SCALES.length && witnesses.size() < WITNESSES; i++) {
      long[] input = here.run.input.clone();
      for (int cell = 0; cell < input.length; cell++) {
        if (here.run.flow.cells.get(cell).type().isFloat()) {
          FloatFormat format = here.run.flow.cells.get(cell).type().format();
          input[cell] = format.encode(format.decode(input[cell]) * SCALES[i]);
        }
      }
      if (!Arrays.equals(input, here.run.input)) {
        at.apply(input)
            .filter(point -> point.run.pathTo(List.of(point.goal.cell())).equals(path))
            .filter(point -> Double.isFinite(error(point, null, 0)))
            .ifPresent(witnesses::add);
      }
    }
  }

  private Optional<Repair> best(List<Node> constants) {
    double before = witnesses.stream().mapToDouble(point -> Math.abs(error(point, null, 0))).sum();
    List<Repair> repairs = new ArrayList<>();
    for (Node constant : constants) {
      double value = cancelling(constant);
      double after =
          witnesses.stream().mapToDouble(point -> Math.abs(error(point, constant, value))).sum();
      if (Double.isFinite(after / before)) {
        repairs.add(new Repair(constant, value, after / before));
      }
    }
    repairs.sort(Comparator.comparingDouble(Repair::left));
    return repairs.stream()
        .findFirst()
        .filter(repair -> repair.left < MAX_LEFT)
        .filter(repair -> repairs.size() == 1 || repairs.get(1).left > MIN_LEAD * repair.left);
  }

  /** The value of a constant at which the error here vanishes, by the secant method; else NaN. */
  private double cancelling(Node constant) {
    FloatFormat format = constant.type().format();
    double earlier = value(constant);
    double earlierError = error(here, null, 0);
    double enough = Math.abs(earlierError) * MAX_LEFT;
    double latest = format.round(earlier * (1 + FIRST_STEP));
    for (int step = 0; step < SECANT_STEPS && Double.isFinite(latest); step++) {
      double error = error(here, constant, latest);
      double next = format.round(latest - error * (latest - earlier) / (error - earlierError));
      if (next == latest || (step == SECANT_STEPS - 1 && Math.abs(error) < enough)) {
        return latest;
      }
      earlier = latest;
      earlierError = error;
      latest = next;
    }
    return Double.NaN;
  }

  /**
   * The signed error with no rounding, with another value in a constant's place if one is given.
   */
  private double error(Point point, @Nullable Node constant, double value) {
    if (!Double.isFinite(value)) {
      return Double.NaN;
    }
    List<ExactValue> cells = new ArrayList<>(point.run.values);
    if (constant != null) {
      long bits = constant.type().format().encode(value);
      cells.set(constant.cell(), ExactValue.of(constant.type(), bits));
    }
    for (Line line : path) {
      Iterator<ExactValue> results = line.exactly(Tier.BITS_192, cells).iterator();
      line.outputCells().forEach(cell -> cells.set(cell, results.next()));
    }
    return point.goal.error(cells.get(point.goal.cell()));
  }

  private Blame blame(Repair repair, ModuleOp module, double error) {
    Line user =
        path.stream()
            .filter(line -> line.operands.contains(repair.constant))
            .findFirst()
            .orElseThrow();
    int number =
        definingLine(module, user.op.operands().get(user.operands.indexOf(repair.constant)))
            .orElse(user.number());
    FloatFormat format = repair.constant.type().format();
    return new Blame(
        user,
        number,
        "Blame line "
            + number
            + ", the constant `"
            + here.run.text(repair.constant)
            + "`: it puts the formula "
            + Ulps.text(error)
            + " ulp off even with no rounding, and `"
            + Decimals.shortest(format, format.encode(repair.value))
            + "` would fix that here and nearby.");
  }

  /** Looks through broadcasts; empty for a value that comes into a function or a region. */
  private static Optional<Integer> definingLine(ModuleOp module, Value value) {
    for (FuncOp function : module.functions().values()) {
      for (Op op : function.isDeclaration() ? List.<Op>of() : function.body().ops()) {
        if (op.results().contains(value)) {
          return op.operands().isEmpty()
              ? Optional.of(op.location().line())
              : definingLine(module, op.operands().get(0));
        }
      }
    }
    return Optional.empty();
  }
}
