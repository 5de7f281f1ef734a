package org.ulpgate.conformance.spec;

import static org.ulpgate.interpreter.kernel.Conditions.NEVER;
import static org.ulpgate.interpreter.kernel.Conditions.and;
import static org.ulpgate.interpreter.kernel.Conditions.or;
import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.spec.Problem.Part;
import org.ulpgate.conformance.spec.Problem.Status;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.raised.RaisedOps;
import org.ulpgate.interpreter.eval.Behaviour;
import org.ulpgate.interpreter.eval.Behaviours;
import org.ulpgate.interpreter.eval.FastMath;
import org.ulpgate.interpreter.eval.Listing;
import org.ulpgate.interpreter.eval.OnMachine;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.measure.Defect;

/**
 * Folds what two functions leave open into the kernel that is judged. Where the source may give
 * several results, each is right; where the lowering may, each must be.
 */
public final class Refinement {
  /** Other runs with more steps than this would slow a search down, so the grader makes them. */
  private static final int MAX_INLINED_STEPS = 2000;

  private static final int MAX_SAMPLED_INPUTS = 8;

  private final ScalarFunction source;
  private final Budget budget;
  private final boolean exactlySpecified;
  private final List<Expr> inputs;
  private final OnMachine machine;
  private final Behaviours sourceBehaviours;
  private final Behaviours loweredBehaviours;

  /** All that each side may do, the usual run first. */
  private final List<Behaviour> own = new ArrayList<>();

  private final List<Behaviour> got = new ArrayList<>();
  private final List<Kernel> readings = new ArrayList<>();

  /** Holds wherever a side has a choice, so that a sweep can skip the other runs elsewhere. */
  private final Expr isLive;

  private final boolean inlinesRuns;

  private Refinement(
      ScalarFunction source, ScalarFunction lowered, CheckOptions options, boolean inFull) {
    MachineModel model = options.machine();
    this.source = source;
    this.budget = options.budgetInForce();
    this.exactlySpecified = source.exact() && !FastMath.relaxes(source);
    this.inputs = source.kernel().freshInputs();
    this.machine = new OnMachine(model, source.kernel(), lowered.kernel(), inputs);
    this.sourceBehaviours = source.behaviours(model.fma());
    this.loweredBehaviours = lowered.behaviours(model.fma());
    Behaviours.Others permitted = sourceBehaviours.others(true);
    Behaviours.Others possible = loweredBehaviours.others(false);
    own.add(machine.ofSource(sourceBehaviours.usual()));
    readings.add(kernel(machine.repeated(source.kernel().inline(inputs))));
    for (Kernel run : permitted.runs()) {
      own.add(machine.ofSource(run));
      readings.add(kernel(machine.repeated(Behaviour.of(run.inline(inputs)).values())));
    }
    got.add(machine.ofLowered(loweredBehaviours.usual()));
    possible.runs().forEach(run -> got.add(machine.ofLowered(run)));
    this.inlinesRuns =
        inFull
            || inputs.stream().mapToInt(x -> x.type().width()).sum() <= Integer.SIZE
            || possible.runs().stream().mapToInt(run -> run.steps().size()).sum()
                <= MAX_INLINED_STEPS;
    boolean samples =
        !inlinesRuns && inputs.size() <= MAX_SAMPLED_INPUTS && options.only().isEmpty();
    Expr isTried = samples ? isSampled() : Expr.bool(true);
    this.isLive =
        or(machine.holds(permitted.isLive()), and(machine.holds(possible.isLive()), isTried));
  }

  /**
   * The inputs of only zeros, infinities and NaNs, and one in 256 of the rest, by Fibonacci
   * hashing.
   */
  private Expr isSampled() {
    Expr isSpecial = Expr.bool(true);
    Expr hash = Expr.bits(ScalarType.I64, 1);
    for (Expr x : inputs) {
      isSpecial =
          x.type().isFloat() ? and(isSpecial, x.eq(x.like(0)).or(x.isFinite().not())) : isSpecial;
      hash = hash.add(x.asInteger().resize(ScalarType.I64)).mul(hash.likeBits(0x9e3779b97f4a7c15L));
    }
    return or(isSpecial, hash.ltUnsigned(hash.likeBits(1L << 56)));
  }

  public static Problem of(ScalarFunction source, ScalarFunction lowered) {
    return of(source, lowered, CheckOptions.DEFAULT, source.kernel().inputCount());
  }

  /** Only the first so many inputs are arguments; the rest are results that a machine has given. */
  public static Problem of(
      ScalarFunction source, ScalarFunction lowered, CheckOptions options, int arguments) {
    return new Refinement(source, lowered, options, false).problem(lowered, arguments);
  }

  /** With the open choices made at every input, whatever that costs, as a proof needs them. */
  public static Problem inFull(
      ScalarFunction source, ScalarFunction lowered, CheckOptions options) {
    return new Refinement(source, lowered, options, true)
        .problem(lowered, source.kernel().inputCount());
  }

  private Problem problem(ScalarFunction lowered, int arguments) {
    boolean triesNsz = !allows(Defect.FAST_MATH) && FastMath.mayOnlyFlipZeros(source, lowered);
    return problem(machine.isLeftOut(arguments), triesNsz);
  }

  /** For a module that is known to be elementwise, such as one of a single op. */
  public static ScalarFunction elementwise(ModuleOp module) {
    try {
      return ScalarFunction.of(module, module.entry());
    } catch (ScalarFunction.NotElementwiseException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private Problem problem(Expr leftOut, boolean triesNsz) {
    List<Part> parts = new ArrayList<>();
    for (ElementType result : machine.repeated(source.results())) {
      parts.addAll(result.isComplex() ? List.of(Part.REAL, Part.IMAGINARY) : List.of(Part.WHOLE));
    }
    boolean isOneElement = parts.size() == source.results().get(0).partCount();
    Behaviour permitted = own.stream().reduce(Behaviour::or).orElseThrow();
    Behaviour possible = got.stream().reduce(Behaviour::or).orElseThrow();
    Behaviours.Others flagged = triesNsz ? loweredBehaviours.others(true) : null;
    List<Behaviour> underNsz =
        flagged == null ? List.of() : flagged.runs().stream().map(machine::ofLowered).toList();

    // Frozen poison is any value, but no longer poison.
    boolean freezes =
        source.listing().entries().stream()
            .anyMatch(entry -> entry.op().name().equals(RaisedOps.FREEZE));

    // In the order of their precedence, the last first.
    Map<Status, Expr> where = new LinkedHashMap<>();
    List<List<Expr>> runs = got.stream().<List<Expr>>map(run -> new ArrayList<>()).toList();
    List<Expr> judged = new ArrayList<>();
    Expr allPoison = Expr.bool(true);
    for (int i = 0; i < parts.size(); i++) {
      Expr due = own.get(0).values().get(i);
      Expr isFree = or(permitted.poison().get(i), permitted.unspecified().get(i));
      Expr isVoid = isOneElement ? NEVER : or(isFree, possible.poison().get(i));
      List<Expr> values = new ArrayList<>();
      for (int run = 0; run < got.size(); run++) {
        values.add(when(isVoid, due, got.get(run).values().get(i)));
        runs.get(run).add(values.get(run));
      }
      Representative chosen = represent(i, values, parts.get(i));
      judged.add(chosen.value);
      where.merge(Status.OPEN, chosen.isNotEnough, Conditions::or);

      // An unspecified value in the lowering must not hide that today's value is wrong.
      Expr relies = possible.unspecified().get(i);
      relies =
          isOneElement && allows(Defect.UNSPECIFIED) ? and(relies, isOwnRun(got.get(0))) : relies;
      where.merge(Status.UNSPECIFIED, or(permitted.unspecified().get(i), relies), Conditions::or);

      Expr changes = NEVER;
      for (Behaviour run : underNsz) {
        Expr value = run.values().get(i);
        changes = or(changes, isAmong(value, got, i).or(isAmong(value, own, i)).not());
      }
      where.merge(Status.FAST_MATH, unless(isFree, changes), Conditions::or);
      Expr mayBePoison = freezes ? permitted.poison().get(i) : isFree;
      where.merge(Status.POISON, unless(mayBePoison, possible.poison().get(i)), Conditions::or);
      allPoison = and(allPoison, permitted.poison().get(i));
    }
    where.put(Status.LEFT_OUT, allPoison);

    Expr status = Status.DEFINED.code();
    for (Map.Entry<Status, Expr> entry : where.entrySet()) {
      status = when(entry.getValue(), entry.getKey().code(), status);
    }
    // Poison may become any value, but not undefined behaviour.
    status = when(possible.undefined(), Status.UNDEFINED.code(), status);
    status = when(or(leftOut, permitted.undefined()), Status.LEFT_OUT.code(), status);
    boolean hasChoice = !Conditions.isNever(isLive);
    return new Problem(
        readings.get(0),
        kernel(inAnyOrder(judged)),
        status.isConstant() ? kernel(judged) : Problem.withStatus(inputs, judged, status),
        parts,
        exactlySpecified,
        source.computingOps() > 1,
        new Problem.Open(
            hasChoice ? readings : List.of(),
            hasChoice ? own.stream().map(run -> kernel(run.values()).folded()).toList() : List.of(),
            hasChoice ? runs.stream().map(run -> kernel(run).folded()).toList() : List.of(),
            anyInfinity()),
        null);
  }

  /** One value that is as wrong as any that the lowering may give, unless that takes the grader. */
  private record Representative(Expr value, Expr isNotEnough) {}

  private Representative represent(int output, List<Expr> values, Part part) {
    Expr due = own.get(0).values().get(output);
    if (Conditions.isNever(isLive) || !inlinesRuns) {
      return new Representative(values.get(0), isLive);
    }
    Expr value = due;
    Expr deviates = NEVER;
    Expr several = NEVER;
    for (Expr other : values) {
      Expr isOwn = isAmong(other, own, output);
      several = or(several, and(deviates, isOwn.or(other.isSame(value)).not()));
      value = select(or(deviates, isOwn), value, other);
      deviates = or(deviates, isOwn.not());
    }
    boolean equalBits = budget.demandsEqualBits(exactlySpecified);
    if (equalBits && Set.of(Defect.UNSPECIFIED).containsAll(budget.allowed())) {
      several = NEVER;
    } else if (due.type().isFloat() && part == Part.WHOLE && source.computingOps() == 1) {
      // Every number is as wrong as another for the NaN of a single op.
      several = unless(due.isNaN(), several);
    }
    for (Behaviour run : own.subList(1, equalBits ? 1 : own.size())) {
      Expr other = run.values().get(output);
      several = or(several, deviates.and(other.isSame(due).or(other.eq(due)).not()));
    }
    return new Representative(select(isLive, value, values.get(0)), and(isLive, several));
  }

  /**
   * The source's own run, with its sums in the order that comes nearest to what the lowering gave.
   */
  private List<Expr> inAnyOrder(List<Expr> results) {
    List<Behaviour> ends =
        budget.equalBits()
            ? List.of()
            : sourceBehaviours.reordered().stream().map(machine::ofSource).toList();
    List<Expr> nearest = new ArrayList<>(own.get(0).values());
    for (int i = 0; i < nearest.size() && !ends.isEmpty(); i++) {
      Expr due = nearest.get(i);
      Expr result = results.get(i);
      Expr low = due;
      Expr high = due;
      for (Behaviour end : ends) {
        low = low.min(end.values().get(i));
        high = high.max(end.values().get(i));
      }
      Expr clamped = result.max(low).min(high);
      Expr isKept = clamped.eq(due).or(low.eq(low).not());
      if (due.type().isFloat()) {
        // Only a sum that may overflow both ways can be NaN.
        isKept = isKept.or(result.isNaN().and(low.isInfinite().and(high.isInfinite()).not()));
      }
      nearest.set(i, select(isKept, due, clamped));
    }
    return nearest;
  }

  private @Nullable Kernel anyInfinity() {
    IdentityHashMap<Expr, Expr> open = new IdentityHashMap<>();
    for (Listing.Entry entry : source.listing().entries()) {
      for (Element result : entry.results()) {
        result.parts().forEach(part -> open.put(part, result.where(Element.Freedom.ANY_INFINITY)));
      }
    }
    List<Expr> conditions =
        Element.flatten(source.listing().outputs()).stream()
            .map(part -> open.getOrDefault(part, NEVER))
            .toList();
    return conditions.stream().allMatch(Conditions::isNever)
        ? null
        : Kernel.of(Element.flatten(source.listing().inputs()), machine.repeated(conditions));
  }

  private boolean allows(Defect defect) {
    return budget.allowed().contains(defect);
  }

  private Kernel kernel(List<Expr> outputs) {
    return Kernel.of(inputs, outputs);
  }

  private Expr isOwnRun(Behaviour run) {
    return IntStream.range(0, run.values().size())
        .mapToObj(i -> isAmong(run.values().get(i), own, i))
        .reduce(Expr::and)
        .orElseThrow();
  }

  private static Expr isAmong(Expr value, List<Behaviour> runs, int output) {
    return runs.stream()
        .map(run -> value.isSame(run.values().get(output)))
        .reduce(Expr::or)
        .orElseThrow();
  }

  private static Expr when(Expr condition, Expr value, Expr otherwise) {
    return Conditions.isNever(condition) ? otherwise : select(condition, value, otherwise);
  }

  private static Expr unless(Expr exception, Expr condition) {
    return Conditions.isNever(exception) ? condition : and(exception.not(), condition);
  }
}
