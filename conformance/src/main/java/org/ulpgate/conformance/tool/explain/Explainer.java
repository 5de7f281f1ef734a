package org.ulpgate.conformance.tool.explain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ulpgate.conformance.result.Digits;
import org.ulpgate.conformance.result.ErrorBound;
import org.ulpgate.conformance.result.Value;
import org.ulpgate.conformance.spec.Grade;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.tool.explain.Explanation.Finding;
import org.ulpgate.conformance.tool.explain.Explanation.Row;
import org.ulpgate.conformance.tool.run.Probe;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.eval.Listing;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.interpreter.kernel.Primitive;

/** Explains what a lowered program gives at one input. */
final class Explainer {
  /** The work grows with the square of the length. */
  static final int MAX_LINES = 2000;

  private final ModuleOp module;
  private final MachineModel machine;
  private final Grader grader;
  private final Grade grade;
  private final Trace run;
  private final Shares shares;
  private final Expressions formulas;
  private final long[] judged;
  private final List<Node> poisoned;
  private final Set<Line> taken;

  /** Which output the explanation follows. */
  private final int followed;

  /** False where the check reads the result as another value, such as the other zero. */
  private final boolean isJudgedAsRun;

  private Explainer(Flow flow, ModuleOp module, Probe probe, long[] input) {
    this.module = module;
    this.machine = probe.options().machine();
    this.grader = probe.grader();
    this.grade = grader.gradeClosely(input);
    this.judged = grade.got();
    List<Goal> goals = goals(flow);
    this.run =
        new Trace(
            flow,
            probe.options().machine(),
            input,
            cells -> goals.stream().mapToDouble(goal -> goal.miss(cells)).max().orElseThrow());
    // Of several results, or the parts of a complex one, the one that is furthest off is followed.
    Goal worst = Collections.max(goals, Comparator.comparingDouble(goal -> goal.miss(run.bits)));
    this.followed = goals.indexOf(worst);
    this.shares = new Shares(run, worst);
    this.isJudgedAsRun =
        IntStream.range(0, grader.problem().outputCount())
            .filter(output -> output % goals.size() == followed)
            .anyMatch(
                output ->
                    new Goal(0, shares.got(), true)
                        .isMetBy(ExactValue.of(shares.got().type(), judged[output])));
    this.formulas = new Expressions(run);
    this.poisoned = run.where(Element::poison);
    this.taken = new HashSet<>(run.pathTo(Node.cells(flow.results)));
  }

  /** On the machine that the probe's options name; empty if the program is too long. */
  static Optional<Explanation> explain(Probe probe, long[] input, Optional<ErrorBound> bound) {
    ModuleOp lowered = probe.pair().lowered();
    Listing listing = probe.listing(lowered);
    if (listing.entries().size() > MAX_LINES) {
      return Optional.empty();
    }
    // A built-in lowering has no lines until it is printed.
    Optional<String> printed = Optional.empty();
    if (listing.entries().stream().anyMatch(entry -> entry.op().location().line() == 0)) {
      printed = Optional.of(Modules.print(lowered));
      lowered = Modules.parse("the lowered program", printed.get());
      listing = probe.listing(lowered);
    }
    boolean sourceConverts =
        probe.source().steps().stream().anyMatch(step -> step.primitive() == Primitive.CONVERT);
    List<Finding> proved =
        bound.isPresent() ? BoundParts.of(bound.get(), probe.conjecture(listing)) : List.of();
    return Optional.of(
        new Explainer(new Flow(listing, !sourceConverts), lowered, probe, input)
            .explanation(printed)
            .with(proved));
  }

  private List<Goal> goals(Flow flow) {
    Problem problem = grader.problem();
    boolean equalBits = grader.classifier().demandsEqualBits();
    long[] own = grade.own();
    List<Integer> cells = Node.cells(flow.results);
    List<Goal> goals = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      boolean byRun = equalBits || grade.exact().isEmpty();
      goals.add(
          new Goal(
              cells.get(i),
              byRun ? ExactValue.of(problem.outputType(i), own[i]) : grade.exact().get(i),
              equalBits));
    }
    return goals;
  }

  private Explanation explanation(Optional<String> printed) {
    Blame blame = blame();
    // Patterns that call each other may be in several files, of which the blamed line's is named.
    String file =
        Optional.ofNullable(blame.line())
            .or(() -> run.flow.lines.stream().findFirst())
            .map(line -> line.op.location())
            .orElse(module.entry().location())
            .file();
    List<Row> rows = new ArrayList<>();
    for (Line line : run.flow.lines) {
      line.results.forEach(node -> rows.add(row(line, node, line == blame.line(), file)));
    }
    String input =
        run.flow.arguments.stream()
            .map(node -> node.name + " = " + run.text(node))
            .collect(Collectors.joining(", "));
    return new Explanation(
        input, file, printed, rows, findings(), blame.sentence(), blame.number());
  }

  private Blame blame() {
    Diagnosis diagnosis = new Diagnosis(shares, formulas);
    return switch (grade.status()) {
      case LEFT_OUT -> Blame.nobody("this input is left out of the check");
      case UNDEFINED -> diagnosis.ofUndefined();
      case POISON -> diagnosis.ofPoison();
      case FAST_MATH ->
          Blame.nobody("under the lowering's `nsz`, a later pass may change this result");
      case UNSPECIFIED -> Blame.nobody("the spec leaves this result open");
      case DEFINED, OPEN -> blameForValue(diagnosis);
    };
  }

  private Blame blameForValue(Diagnosis diagnosis) {
    boolean isFlawed = grade.flaw().isPresent() || grade.isOverBudget();
    if (isFlawed
        && shares.goal.isMetBy(shares.got())
        && !run.where(Element.Freedom.ZERO_SIGN).isEmpty()) {
      return diagnosis.ofOpenSign();
    }
    if (isFlawed && !isJudgedAsRun && shares.goal.isMetBy(shares.got())) {
      return Blame.nobody(
          "this run is right, but it reads the bits of a computed NaN, and a machine may give that NaN another sign or payload");
    }
    if (!isFlawed && !isJudgedAsRun) {
      return Blame.nobody(
          "the check accepts " + Digits.of(shares.got()) + " for " + Digits.of(shares.goal.due()));
    }
    return shares.goal.due().round().isEmpty()
        ? Blame.nobody("the oracle cannot tell the source's exact value here")
        : diagnosis.ofValue(this::wrongConstant);
  }

  private Optional<Blame> wrongConstant() {
    return shares.goal.equalBits()
        ? Optional.empty()
        : WrongConstant.find(shares, module, this::point);
  }

  private Optional<WrongConstant.Point> point(long[] input) {
    List<ExactValue> exact = grader.gradeClosely(input).exact();
    if (exact.isEmpty()) {
      return Optional.empty();
    }
    Goal goal = new Goal(shares.goal.cell(), exact.get(followed), false);
    return Optional.of(
        new WrongConstant.Point(new Trace(run.flow, machine, input, goal::miss), goal));
  }

  private Row row(Line line, Node node, boolean blamed, String file) {
    boolean isFloat = node.type().isFloat();
    String value = run.isFused(line) ? Digits.of(run.values.get(node.cell())) : run.text(node);
    List<ExactValue> exact = Kernel.pick(shares.exact, node.cells());
    boolean unchanged =
        node.cells().stream()
            .allMatch(cell -> Shares.areEqual(shares.exact.get(cell), run.values.get(cell)));
    double local = isFloat && !shares.isExact(line) ? shares.localError(line) : Double.NaN;
    boolean isPoison = poisoned.contains(node);
    String note =
        Event.at(line, shares)
            .map(event -> event.kind().label())
            .orElse(run.isFused(line) ? "fused" : "");
    String ownFile = line.op.location().file();
    return new Row(
        line.number(),
        node.name,
        formulas.of(line),
        isPoison ? "poison" : value,
        isPoison ? "" : unchanged ? "=" : Value.join(exact.stream().map(Digits::of).toList()),
        Double.isNaN(local) ? "" : Ulps.text(local),
        shares.of(line).filter(share -> !share.isNaN()).map(Ulps::signed).orElse(""),
        ownFile.equals(file) ? note : (note + " in " + ownFile).strip(),
        taken.contains(line) || blamed,
        blamed);
  }

  private List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    Set<Node> conditions = new HashSet<>();
    for (Line line : shares.path) {
      if (line.isSelect() && conditions.add(line.operands.get(0))) {
        findings.add(new Finding("branch", branch(line)));
      }
    }
    Set<Event.Kind> seen = EnumSet.noneOf(Event.Kind.class);
    for (Line line : shares.path) {
      Event.at(line, shares)
          .filter(event -> seen.add(event.kind()))
          .ifPresent(
              event ->
                  findings.add(
                      new Finding(
                          event.kind().label(),
                          "first on "
                              + formulas.cite(line)
                              + ": it "
                              + event.action()
                              + (isHarmless(event) ? ", at no cost to the result" : ""))));
    }
    if (grade.status() == Problem.Status.DEFINED && shares.got().type().isFloat()) {
      findings.add(new Finding("error", part() + split()));
    }
    return findings;
  }

  private boolean isHarmless(Event event) {
    return (event.kind() == Event.Kind.UNDERFLOW || event.kind() == Event.Kind.OVERFLOW)
        && shares.goal.defect(shares.got()).isEmpty()
        && shares.of(event.line()).filter(share -> Math.abs(share) < Ulps.NEGLIGIBLE).isPresent();
  }

  private String branch(Line select) {
    Node condition = select.operands.get(0);
    OptionalLong exact = shares.exact.get(condition.cell()).round();
    Node arm = run.arm(select, true);
    return "`"
        + formulas.of(condition)
        + "` is "
        + run.text(condition)
        + (exact.orElse(run.bits[condition.cell()]) != run.bits[condition.cell()]
            ? " only through rounding"
            : "")
        + ", so line "
        + select.number()
        + " takes "
        + (arm.name.isEmpty() ? run.text(arm) : arm.name);
  }

  /** Says which part of a complex result the figures are of. */
  private String part() {
    Node node = run.flow.nodeAt(shares.goal.cell());
    return !node.element.isComplex()
        ? ""
        : node.cell() == shares.goal.cell() ? "in the real part, " : "in the imaginary part, ";
  }

  private String split() {
    Goal goal = shares.goal;
    ExactValue unrounded = shares.result(shares.exact);
    double total = goal.error(shares.got());
    double approximation = goal.error(unrounded);
    if (Double.isNaN(total + approximation) || goal.defect(shares.got()).isPresent()) {
      return "got "
          + Digits.of(shares.got())
          + " where "
          + Digits.of(goal.due())
          + " is expected; with no rounding the lowering gives "
          + Digits.of(unrounded);
    }
    return Ulps.signed(total)
        + " ulp, of which "
        + Ulps.signed(approximation)
        + " is approximation and "
        + Ulps.signed(Ulps.between(shares.got(), unrounded, goal.due()))
        + " is rounding";
  }
}
