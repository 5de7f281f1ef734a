package org.ulpgate.conformance.tool.explain;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Digits;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.precise.Enclosure;

/** Decides, from what was measured, which line is to blame. */
final class Diagnosis {
  /** A line that magnifies an error less than this is not named for it. */
  private static final double NOTABLE_GAIN = 4;

  /** An arm is to blame only where the other would make the error this many times smaller. */
  private static final double FAR_BETTER = 16;

  private final Shares shares;
  private final Trace run;
  private final Goal goal;
  private final Expressions formulas;

  Diagnosis(Shares shares, Expressions formulas) {
    this.shares = shares;
    this.run = shares.run;
    this.goal = shares.goal;
    this.formulas = formulas;
  }

  private Blame blame(Line line, String reason) {
    return new Blame(line, "Blame " + formulas.cite(line) + ": " + reason + ".");
  }

  Blame ofUndefined() {
    Line line = Objects.requireNonNull(run.where(Element::undefined).get(0).line);
    return blame(
        line, "its behaviour is undefined for " + operands(line) + ", and the source's is not");
  }

  /** Follows poison back from a result to the line that made it. */
  Blame ofPoison() {
    List<Node> poisoned = run.where(Element::poison);
    Optional<Node> next = run.flow.results.stream().filter(poisoned::contains).findFirst();
    Line line = null;
    while (next.isPresent()) {
      line = Objects.requireNonNull(next.get().line);
      List<Node> used =
          line.isSelect() ? List.of(line.operands.get(0), run.arm(line, true)) : line.operands;
      next = used.stream().filter(poisoned::contains).findFirst();
    }
    return blame(
        Objects.requireNonNull(line),
        "it gives poison for " + operands(line) + ", where the source gives a value");
  }

  /** The run happens to be right, but the op is free to give the other zero. */
  Blame ofOpenSign() {
    List<Node> open = run.where(Element.Freedom.ZERO_SIGN);
    return blame(
        Objects.requireNonNull(open.get(open.size() - 1).line),
        "it may give either zero, and only one is right");
  }

  private String operands(Line line) {
    return line.operands.isEmpty()
        ? "any input"
        : line.operands.stream().map(run::text).collect(Collectors.joining(" and "));
  }

  /** With a search for a wrong constant, made only if the formula itself is wrong. */
  Blame ofValue(Supplier<Optional<Blame>> wrongConstant) {
    if (goal.isMetBy(shares.got())) {
      return Blame.nobody(
          "the result is " + (goal.equalBits() ? "the source's" : "correctly rounded") + " here");
    }
    Optional<Blame> exponent = builtExponent();
    if (exponent.isPresent()) {
      return exponent.get();
    }
    ExactValue unrounded = shares.result(shares.exact);
    Optional<Shares.Turn> worst = shares.worst();
    double approximation = goal.error(unrounded) * Math.signum(goal.error(shares.got()));
    boolean formulaFails =
        goal.defect(shares.got()).isPresent()
            ? goal.defect(unrounded).isPresent()
            : approximation > Math.abs(worst.flatMap(turn -> shares.of(turn.line())).orElse(0.0));
    return worst.isPresent() && !formulaFails
        ? ofRounding(worst.get())
        : Wraparound.harmfulWrap(shares)
            .map(this::ofWrap)
            .or(wrongConstant)
            .or(this::otherArm)
            .orElseGet(this::ofFormula);
  }

  /** The first exponent out of range, of those where the number meant would fix the result. */
  private Optional<Blame> builtExponent() {
    for (Line line : shares.path) {
      BuiltExponent built = BuiltExponent.at(line, run).orElse(null);
      if (built == null) {
        continue;
      }
      ExactValue other = shares.resultWith(line, built.meant());
      if (goal.isMetBy(other) || goal.miss(other) < goal.miss(shares.got()) / FAR_BETTER) {
        return Optional.of(
            blame(
                built.step(),
                "it "
                    + built.action()
                    + "; line "
                    + line.number()
                    + " reads those bits as "
                    + run.text(line.result())
                    + ", and the number meant would lead to "
                    + Digits.of(other)
                    + " in place of "
                    + Digits.of(shares.got())));
      }
    }
    return Optional.empty();
  }

  private Blame ofWrap(Line line) {
    return blame(
        line,
        "it wraps around to "
            + run.text(line.result())
            + ", and in wider integers the result would be right");
  }

  private Blame ofRounding(Shares.Turn turn) {
    Line line = turn.line();
    Optional<Event> event =
        Event.at(line, shares).filter(found -> found.kind() != Event.Kind.CANCELLATION);
    if (event.isPresent()) {
      return blame(
          line, "it " + event.get().action() + denominator(turn) + ", which " + effect(turn));
    }
    Line amplifier = line;
    double gain = NOTABLE_GAIN;
    for (Line later : shares.path.subList(shares.path.indexOf(line) + 1, shares.path.size())) {
      double given = shift(turn, later.inputCells);
      double passed = shift(turn, later.outputCells()) / given;
      if (given > 0 && passed > gain) {
        amplifier = later;
        gain = passed;
      }
    }
    String rounding = "the rounding of `" + formulas.of(line) + "` on line " + line.number();
    Optional<Line> branch = shares.path.stream().filter(later -> flips(turn, later)).findFirst();
    if (branch.isPresent() && amplifier == line) {
      return blame(branch.get(), rounding + " changes its outcome, which " + effect(turn));
    }
    // A gain that later lines take back, as in a compensated sum, does no harm.
    if (amplifier == line
        || shift(turn, List.of(goal.cell())) < shares.localError(line) * NOTABLE_GAIN / 2) {
      return blame(line, "its rounding " + effect(turn));
    }
    String how =
        Event.at(amplifier, shares)
            .filter(found -> found.kind() == Event.Kind.CANCELLATION)
            .map(Event::action)
            .orElse("is ill-conditioned here");
    return blame(
        amplifier, "it " + how + " and so magnifies " + rounding + ", which " + effect(turn));
  }

  /** How far a turn moves some cells, in their own ulps. */
  private static double shift(Shares.Turn turn, List<Integer> cells) {
    return cells.stream()
        .mapToDouble(
            cell ->
                Ulps.between(
                    turn.after().get(cell), turn.before().get(cell), turn.before().get(cell)))
        .filter(ulps -> !Double.isNaN(ulps))
        .map(Math::abs)
        .max()
        .orElse(0);
  }

  /** Whether a turn changes a condition or an integer that a line gives. */
  private static boolean flips(Shares.Turn turn, Line line) {
    OptionalLong before = turn.before().get(line.result().cell()).round();
    OptionalLong after = turn.after().get(line.result().cell()).round();
    return !line.result().type().isFloat()
        && before.isPresent()
        && after.isPresent()
        && !before.equals(after);
  }

  /** Names the first denominator that a turn makes zero or infinite, if there is one. */
  private String denominator(Shares.Turn turn) {
    for (Line line : shares.path) {
      if (line.is(Primitive.FLOAT_DIVIDE) && line.operands.size() == 2) {
        Node divisor = line.operands.get(1);
        if (isExtreme(turn.after().get(divisor.cell()))
            && !isExtreme(turn.before().get(divisor.cell()))) {
          String formula = divisor.line == turn.line() ? "" : " `" + formulas.of(divisor) + "`";
          return " and makes the denominator"
              + formula
              + " of line "
              + line.number()
              + " "
              + run.text(divisor);
        }
      }
    }
    return "";
  }

  private static boolean isExtreme(ExactValue value) {
    Enclosure known = value.enclosure();
    return known.isExact()
        && (Double.isInfinite(known.head()) || known.head() + known.below() == 0);
  }

  private String effect(Shares.Turn turn) {
    double share = shares.of(turn.line()).orElse(Double.NaN);
    return goal.defect(shares.got()).isPresent()
        ? "turns the result from "
            + Digits.of(shares.result(turn.before()))
            + " into "
            + Digits.of(shares.got())
        : "moves the result by " + Ulps.text(share) + " ulp" + wholeError();
  }

  private String wholeError() {
    return " (the whole error is " + Ulps.text(goal.error(shares.got())) + ")";
  }

  /** The last select whose other arm would put the result right, or within a few ulps. */
  private Optional<Blame> otherArm() {
    double good = Math.min(NOTABLE_GAIN, goal.miss(shares.got()) / FAR_BETTER);
    for (int i = shares.path.size() - 1; i >= 0; i--) {
      Line line = shares.path.get(i);
      if (line.isSelect()) {
        ExactValue other = shares.result(shares.withOtherArm(line));
        if (goal.isMetBy(other) || goal.miss(other) < good) {
          String condition = run.text(line.operands.get(0));
          return Optional.of(
              blame(
                  line,
                  "its condition is "
                      + condition
                      + ", and its other arm would lead to "
                      + Digits.of(other)
                      + " in place of "
                      + Digits.of(shares.got())
                      + cause()));
        }
      }
    }
    return Optional.empty();
  }

  private String cause() {
    return specialValue()
        .map(event -> "; line " + event.line().number() + " " + event.action())
        .orElse("");
  }

  /** The first line that makes a NaN or an infinity, if the result suffers from one. */
  private Optional<Event> specialValue() {
    Defect defect = goal.defect(shares.got()).orElse(null);
    Event.Kind kind =
        defect == Defect.NAN ? Event.Kind.NAN : defect == Defect.INFINITY ? Event.Kind.POLE : null;
    return shares.path.stream()
        .flatMap(line -> Event.at(line, shares).stream())
        .filter(event -> event.kind() == kind)
        .findFirst();
  }

  private Blame ofFormula() {
    String instead = Digits.of(shares.got()) + " where " + Digits.of(goal.due()) + " is expected";
    Optional<Event> special = specialValue();
    if (special.isPresent()) {
      return blame(
          special.get().line(), "it " + special.get().action() + ", so the result is " + instead);
    }
    Line line = lastComputing();
    if (line == null) {
      return Blame.nobody("the program returns an argument or a constant, " + instead);
    }
    ExactValue unrounded = shares.result(shares.exact);
    String how =
        !unrounded.type().isFloat()
            ? "gives " + instead
            : goal.defect(unrounded).isPresent()
                ? "gives "
                    + Digits.of(unrounded)
                    + " even with no rounding, where "
                    + Digits.of(goal.due())
                    + " is expected"
                : Double.isNaN(goal.error(unrounded))
                    ? "gives " + instead + ", and no one rounding could be shown to cause that"
                    : "is "
                        + Ulps.text(goal.error(unrounded))
                        + " ulp off even with no rounding"
                        + wholeError();
    return blame(line, "the formula that ends there " + how);
  }

  /** The last line on the path that does more than hand a value on, or else the last at all. */
  private @Nullable Line lastComputing() {
    Line line = run.flow.nodeAt(goal.cell()).line;
    int cell = goal.cell();
    while (line != null) {
      int part = line.outputCells().indexOf(cell);
      int step = line.kernel.outputs().get(part);
      if (line.isSelect()) {
        cell = run.arm(line, true).cell() + part;
      } else if (step < line.inputCells.size()) {
        cell = line.inputCells.get(step);
      } else {
        return line;
      }
      Line earlier = run.flow.nodeAt(cell).line;
      if (earlier == null) {
        return line;
      }
      line = earlier;
    }
    return null;
  }
}
