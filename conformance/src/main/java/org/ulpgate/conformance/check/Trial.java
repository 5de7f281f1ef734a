package org.ulpgate.conformance.check;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.ulpgate.conformance.check.CheckOptions.Depth;
import org.ulpgate.conformance.check.Interval.Members;
import org.ulpgate.conformance.proof.Proof;
import org.ulpgate.conformance.proof.Prover;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.score.Budget;
import org.ulpgate.conformance.score.Counts;
import org.ulpgate.conformance.score.Effort;
import org.ulpgate.conformance.score.Grade;
import org.ulpgate.conformance.score.Judge;
import org.ulpgate.conformance.score.Score;
import org.ulpgate.conformance.score.Shape;
import org.ulpgate.conformance.score.Subject;
import org.ulpgate.conformance.search.Plan;
import org.ulpgate.conformance.search.Search;
import org.ulpgate.conformance.sweep.Domain;
import org.ulpgate.conformance.sweep.Shortcut;
import org.ulpgate.conformance.sweep.Sweep;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Range;

/** Measures a pair of kernels: picks the inputs, scores them and sums up. */
final class Trial {
  /** A domain this small is swept as quickly as it is searched. */
  private static final int SMALL_DOMAIN_BITS = 20;

  private final CheckOptions options;
  private final List<Slot> arguments;
  private final List<Slot> results;
  private final List<Members> members = new ArrayList<>();
  private final Subject subject;
  private final Judge judge;
  private final Domain domain;
  private final long began = System.nanoTime();

  Trial(ScalarFunction source, ScalarFunction lowered, CheckOptions options) {
    this(source, OnMachine.apply(Subjects.of(source, lowered), options.machine()), options);
  }

  /** The subject's inputs start with the source's; a {@link Recording} has more. */
  Trial(ScalarFunction source, Subject whole, CheckOptions options) {
    int copies = whole.outputCount() / source.kernel().outputs().size();
    this.options = options;
    this.arguments = Slot.of(source.arguments());
    this.results =
        Collections.nCopies(copies, Slot.of(source.results())).stream()
            .flatMap(List::stream)
            .toList();
    for (Slot slot : options.interval().isPresent() ? arguments : List.<Slot>of()) {
      Members inside =
          options
              .interval()
              .get()
              .in(slot.type(), slot.unsigned())
              .orElseThrow(() -> new UsageException("the range holds no value of " + slot.type()));
      members.addAll(Collections.nCopies(slot.width(), inside));
    }
    this.subject = members.isEmpty() ? whole : whole.onlyWhere(this::isInside);
    this.judge = new Judge(subject, options.budget());
    this.domain = new Domain(source.kernel().inputTypes());
  }

  Judge judge() {
    return judge;
  }

  Expr isInside(List<Expr> inputs) {
    Expr inside = Expr.bool(true);
    for (int i = 0; i < members.size(); i++) {
      inside = inside.and(members.get(i).include(inputs.get(i)));
    }
    return inside;
  }

  Figures run(Effort effort) {
    if (options.only().isEmpty() && isExhaustive()) {
      Score score = new Sweep(judge, effort, EnumSet.allOf(Shortcut.class)).run();
      return figures(Coverage.EXHAUSTIVE, score, Optional.empty(), effort.engine());
    }
    return isUnhurried() && Prover.applies(subject) ? searchThenProve(effort) : search(effort);
  }

  /** Claims nothing of the inputs that it does not try. */
  Figures search(Effort effort) {
    return options.only().isEmpty()
        ? figures(
            Coverage.SEARCH,
            search(effort, options.depth() == Depth.QUICK),
            Optional.empty(),
            effort.engine())
        : figures(Coverage.SEARCH, scoreOne(), Optional.empty(), Engine.PLAIN);
  }

  /** Most wrong rewrites fall to a short search, long before a solver has loaded. */
  private Figures searchThenProve(Effort effort) {
    Score score = search(effort, true);
    Figures searched = figures(Coverage.SEARCH, score, Optional.empty(), effort.engine());
    if (!searched.defects().isEmpty()) {
      return searched;
    }
    Proof proof = Prover.attempt(subject);
    if (proof instanceof Proof.Counterexample found) {
      add(found.input(), score);
      return figures(Coverage.SEARCH, score, Optional.empty(), effort.engine());
    }
    return proof instanceof Proof.Unknown unknown
        ? figures(
            Coverage.SEARCH, search(effort, false), Optional.of(unknown.reason()), effort.engine())
        : figures(Coverage.PROVED, score, Optional.empty(), effort.engine());
  }

  Figures figures(Coverage coverage, Score score, Optional<String> whyNotProved, Engine engine) {
    Counts counts = score.counts();
    BigInteger size =
        members.isEmpty()
            ? BigInteger.ONE.shiftLeft(domain.bits())
            : members.stream().map(Members::count).reduce(BigInteger.ONE, BigInteger::multiply);
    long outside = coverage == Coverage.EXHAUSTIVE ? counts.inputs() - size.longValueExact() : 0;
    Summary summary = new Summary(judge, score, arguments, results);
    Budget budget = options.budget();
    return new Figures(
        coverage,
        size,
        counts.inputs() - outside,
        counts.leftOut() - outside,
        coverage == Coverage.SEARCH
                && options.only().isEmpty()
                && domain.types().equals(subject.inputTypes())
            ? OptionalLong.of(options.seed())
            : OptionalLong.empty(),
        budget.demandsEqualBits(subject)
            ? OptionalDouble.empty()
            : OptionalDouble.of(budget.limit(subject)),
        budget.absFloor(),
        summary.leading(score.leaders().worst()),
        summary.leading(score.leaders().overBudget()),
        summary.normwise(),
        counts.histogram(),
        summary.regions(),
        summary.defects(),
        summary.undecided(),
        summary.breaks(options),
        whyNotProved,
        engine != Engine.PLAIN,
        (System.nanoTime() - began) * 1e-9);
  }

  private boolean isUnhurried() {
    return options.depth() == Depth.DEFAULT
        && options.samples().isEmpty()
        && options.only().isEmpty();
  }

  private boolean isExhaustive() {
    if (options.depth() == Depth.EXHAUSTIVE && !domain.isEnumerable()) {
      throw new UsageException(
          "an exhaustive check takes inputs of at most "
              + Domain.MAX_BITS
              + " bits in all, and these have "
              + domain.bits());
    }

    return options.depth() == Depth.EXHAUSTIVE
        || domain.bits() <= SMALL_DOMAIN_BITS
        || (isUnhurried() && domain.isEnumerable() && !Plan.hasSlowOracle(subject));
  }

  private Score search(Effort effort, boolean quick) {
    Plan plan =
        options.samples().isPresent()
            ? new Plan(options.seed(), options.samples().getAsLong())
            : Plan.of(subject, options.seed(), quick);
    List<Range> ranges =
        members.isEmpty()
            ? domain.types().stream().map(Range::all).toList()
            : members.stream().map(Members::hull).toList();
    return new Search(judge, effort, plan, ranges).run();
  }

  /** The one input that the options name. */
  long[] only() {
    return Slot.parse(arguments, options.only());
  }

  private Score scoreOne() {
    long[] input = only();
    Score score = Score.empty(judge);
    add(input, score);
    new Shape(subject).probe(input[0], score.counts());
    return score;
  }

  private void add(long[] input, Score score) {
    Grade grade = judge.grade(input);
    score.counts().add(input, grade);
    score.leaders().offer(input, grade);
  }
}
