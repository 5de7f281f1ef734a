package org.ulpgate.interpreter.eval;

import static org.ulpgate.interpreter.kernel.Expr.select;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Element.Freedom;
import org.ulpgate.interpreter.dialect.arith.Flags;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.Step;
import org.ulpgate.numerics.format.FloatFormat;

/**
 * The runs of a function under the choices that specs leave open: the sign of a zero, the sign and
 * payload of a NaN whose bits are read, and the order of a sum. Each choice travels through the
 * later steps. Every kernel here gives the outputs of {@link Behaviour#flat}.
 */
public final class Behaviours {
  /** Of more choices than this, each pair is made in all four ways, but not each combination. */
  private static final int MAX_FULLY_COMBINED = 4;

  /** For all runs of one kind together. Only a large tensor comes near it. */
  private static final int MAX_STEPS = 1_000_000;

  private static final int RESULT = -1;

  /**
   * A sign that may be flipped.
   *
   * @param operand the one that the step sees flipped, or {@link #RESULT}
   */
  private record Choice(int step, int operand, boolean ofNaN) {}

  private final Kernel kernel;

  /** The step of each part of the results, of each one's poison, and of undefined behaviour. */
  private final List<Integer> outputs;

  /** By step, the step of the condition under which it has a freedom. */
  private final Map<Integer, Integer> openZeros = new TreeMap<>();

  private final Map<Integer, Integer> unspecified = new HashMap<>();
  private final BitSet signlessZeros = new BitSet();
  private final BitSet unorderedSums = new BitSet();

  /** Whether a product is fused depends on all the function's results, {@code whole}. */
  Behaviours(Listing listing, Expr undefined, List<Expr> whole, boolean fused) {
    List<Expr> wanted = new ArrayList<>(whole);

    List<Consumer<Iterator<Integer>>> marks = new ArrayList<>();
    for (Listing.Entry entry : listing.entries()) {
      boolean nsz = Flags.permits(entry.op(), "nsz");
      boolean reassoc = entry.permits("reassoc");
      for (Element result : entry.results()) {
        for (Expr part :
            nsz || reassoc || !result.open().isEmpty() ? result.parts() : List.<Expr>of()) {
          Collections.addAll(
              wanted, result.where(Freedom.ZERO_SIGN), result.where(Freedom.UNSPECIFIED), part);
          marks.add(steps -> mark(steps.next(), steps.next(), steps.next(), nsz, reassoc));
        }
      }
    }
    wanted.addAll(Element.flatten(listing.outputs()));
    listing
        .outputs()
        .forEach(result -> result.parts().forEach(part -> wanted.add(result.poison())));
    wanted.add(undefined);
    List<Expr> inputs = Element.flatten(listing.inputs());
    List<Expr> values =
        fused
            ? MachineModel.fuse(Kernel.of(inputs, wanted).folded(), whole.size()).inline(inputs)
            : wanted;
    // In this order, each condition comes before the step that it speaks of.
    this.kernel = Kernel.of(inputs, values.subList(whole.size(), values.size()));
    this.outputs = kernel.outputs().subList(3 * marks.size(), kernel.outputs().size());
    Iterator<Integer> marked = kernel.outputs().iterator();
    marks.forEach(mark -> mark.accept(marked));
  }

  private void mark(int openZero, int open, int step, boolean nsz, boolean reassoc) {
    if (kernel.step(openZero).arity() > 0) {
      openZeros.put(step, openZero);
    }
    if (kernel.step(open).arity() > 0 || kernel.step(open).operation().constant() != 0) {
      unspecified.put(step, open);
    }
    signlessZeros.set(step, nsz && kernel.step(step).type().isFloat());
    Primitive primitive = kernel.step(step).primitive();
    unorderedSums.set(
        step,
        reassoc && (primitive == Primitive.FLOAT_ADD || primitive == Primitive.FLOAT_SUBTRACT));
  }

  /** The run that the interpreter makes. */
  public Kernel usual() {
    List<Expr> inputs = kernel.freshInputs();
    return finish(inputs, kernel.interpret(inputs, (step, x) -> Expr.of(step.operation(), x)));
  }

  /**
   * The other runs.
   *
   * @param isLive holds wherever one of them can differ from the usual run
   */
  public record Others(List<Kernel> runs, Kernel isLive) {}

  /** With {@code nsz}, the zeros of the ops that have this flag are open too. */
  public Others others(boolean nsz) {
    NanBits nans = NanBits.in(kernel, outputs);
    List<Choice> choices = zeroChoices(nsz);
    nans.read().forEach(step -> choices.add(new Choice(step, RESULT, true)));
    List<Expr> inputs = kernel.freshInputs();
    if (choices.isEmpty()) {
      return new Others(List.of(), Kernel.of(inputs, List.of(Conditions.NEVER)));
    }
    Set<Kernel> runs = new LinkedHashSet<>();
    for (NanBits.Payload payload : nans.payloads()) {
      boolean isUsual = payload == NanBits.Payload.CANONICAL;
      for (List<Choice> flipped :
          isUsual ? combinations(choices) : List.of(List.<Choice>of(), choices)) {
        runs.add(finish(inputs, run(inputs, Set.copyOf(flipped), payload, nsz)));
      }
    }
    List<Expr> usual = run(inputs, Set.of(), NanBits.Payload.CANONICAL, nsz);
    Expr live = Conditions.NEVER;
    for (Choice choice : choices) {
      Expr value = usual.get(choice.step);
      live =
          Conditions.or(
              live,
              choice.ofNaN
                  ? value.isNaN()
                  : choice.operand == RESULT
                      ? isOpenZero(choice.step, value, usual, nsz)
                      : isZero(usual.get(kernel.step(choice.step).operand(choice.operand))));
    }
    return new Others(runs.stream().skip(1).toList(), Kernel.of(inputs, List.of(live)));
  }

  /** The value of every step. */
  private List<Expr> run(
      List<Expr> inputs, Set<Choice> flipped, NanBits.Payload payload, boolean nsz) {
    List<Expr> values = new ArrayList<>(inputs);
    // Only the steps that read a NaN's bits take these, so that runs share all the others.
    List<Expr> withNaNs = new ArrayList<>(inputs);
    for (int i = inputs.size(); i < kernel.steps().size(); i++) {
      Step step = kernel.step(i);
      List<Expr> operands = new ArrayList<>();
      List<Expr> inFull = new ArrayList<>();
      for (int k = 0; k < step.arity(); k++) {
        inFull.add(withNaNs.get(step.operand(k)));
        Expr x = NanBits.reads(step, k) ? inFull.get(k) : values.get(step.operand(k));
        operands.add(flipped.contains(new Choice(i, k, false)) ? select(isZero(x), x.neg(), x) : x);
      }
      Expr value = Expr.of(step.operation(), operands);
      Expr full = NanBits.of(value, inFull, payload, flipped.contains(new Choice(i, RESULT, true)));
      if (flipped.contains(new Choice(i, RESULT, false))) {
        Expr isOpen = isOpenZero(i, value, values, nsz);
        full = select(isOpen, value.neg(), full);
        value = select(isOpen, value.neg(), value);
      }
      values.add(value);
      withNaNs.add(full);
    }
    return values;
  }

  private Expr isOpenZero(int step, Expr value, List<Expr> values, boolean nsz) {
    return nsz && signlessZeros.get(step)
        ? isZero(value)
        : values.get(Objects.requireNonNull(openZeros.get(step)));
  }

  private Kernel finish(List<Expr> inputs, List<Expr> values) {
    int parts = outputs.size() / 2;
    List<Expr> conditions = new ArrayList<>(Kernel.pick(values, outputs.subList(parts, 2 * parts)));
    conditions.addAll(Kernel.pick(whereUnspecified(values), outputs.subList(0, parts)));
    conditions.add(values.get(outputs.get(2 * parts)));
    List<Expr> flat = Kernel.pick(values, outputs.subList(0, parts));
    flat.addAll(Conditions.kernel(inputs, conditions).inline(inputs));
    return Kernel.of(inputs, flat);
  }

  /** For each step, where it depends on an unspecified value that no select has passed over. */
  private List<Expr> whereUnspecified(List<Expr> values) {
    List<Expr> open = new ArrayList<>();
    for (Step step : kernel.steps()) {
      Integer own = unspecified.get(open.size());
      Expr where = own == null ? Conditions.NEVER : values.get(own);
      for (int k = 0; k < step.arity(); k++) {
        Expr inherited = open.get(step.operand(k));
        if (step.primitive() == Primitive.SELECT && k > 0 && !Conditions.isNever(inherited)) {
          Expr condition = values.get(step.operand(0));
          inherited = inherited.and(k == 1 ? condition : condition.not());
        }
        where = Conditions.or(where, inherited);
      }
      open.add(where);
    }
    return open;
  }

  /** Runs in which each sum that has no order is as high or as low as some order could make it. */
  public List<Kernel> reordered() {
    List<Kernel> runs = new ArrayList<>();
    List<Integer> sums = UnorderedSums.of(kernel, outputs, unorderedSums);
    for (List<Integer> raised : sums.isEmpty() ? List.<List<Integer>>of() : combinations(sums)) {
      List<Expr> inputs = kernel.freshInputs();
      runs.add(finish(inputs, UnorderedSums.run(kernel, inputs, unorderedSums, sums, raised)));
    }
    return runs;
  }

  /** Subsets, the empty one first. */
  private <T> List<List<T>> combinations(List<T> items) {
    int count = items.size();
    List<IntPredicate> subsets = new ArrayList<>();
    if (count <= MAX_FULLY_COMBINED) {
      IntStream.range(0, 1 << count).forEach(set -> subsets.add(i -> (set >> i & 1) != 0));
    } else {
      // Any two positions differ in some binary digit.
      subsets.addAll(List.of(i -> false, i -> true));
      for (int digit = 1; digit < count; digit *= 2) {
        int mask = digit;
        subsets.addAll(List.of(i -> (i & mask) != 0, i -> (i & mask) == 0));
      }
    }
    return subsets.stream()
        .limit(Math.max(2, MAX_STEPS / kernel.steps().size()))
        .map(subset -> IntStream.range(0, count).filter(subset).mapToObj(items::get).toList())
        .toList();
  }

  /** Only those whose sign can reach a result. */
  private List<Choice> zeroChoices(boolean nsz) {
    List<Choice> choices = new ArrayList<>();
    BitSet needed = new BitSet();
    BitSet signed = new BitSet();
    outputs.forEach(needed::set);
    outputs.forEach(signed::set);
    for (int i = needed.length() - 1; i >= 0; i = needed.previousSetBit(i - 1)) {
      Step step = kernel.step(i);
      boolean signless = nsz && signlessZeros.get(i);
      if (signed.get(i) && (signless || openZeros.containsKey(i))) {
        choices.add(new Choice(i, RESULT, false));
      }
      for (int k = 0; k < step.arity(); k++) {
        needed.set(step.operand(k));
        if (readsSign(step, k) && signless) {
          choices.add(new Choice(i, k, false));
        } else if (readsSign(step, k)
            || (signed.get(i)
                && !signless
                && step.type().isFloat()
                && step.primitive() != Primitive.ABS)) {
          signed.set(step.operand(k));
        }
      }
    }
    return choices;
  }

  /** Whether the sign of a zero operand can change more than the sign of a zero result. */
  private static boolean readsSign(Step step, int operand) {
    return switch (step.primitive()) {
      case BITCAST -> step.operation().operandType().isFloat();
      case FLOAT_DIVIDE, COPY_SIGN -> operand == 1;
      case CALL ->
          step.arity() > 1
              || Double.isInfinite(
                  FloatFormat.F32.decode(step.operation().function().round(FloatFormat.F32, -0.0)));
      default -> false;
    };
  }

  private static Expr isZero(Expr x) {
    return x.eq(x.like(0));
  }
}
