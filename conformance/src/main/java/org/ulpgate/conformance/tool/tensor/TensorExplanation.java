package org.ulpgate.conformance.tool.tensor;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.tool.report.Wording;
import org.ulpgate.interpreter.eval.Evaluator;
import org.ulpgate.interpreter.eval.Observer;
import org.ulpgate.interpreter.eval.TensorReading;
import org.ulpgate.interpreter.eval.TensorReading.Envelopes;
import org.ulpgate.interpreter.exact.Envelope;
import org.ulpgate.interpreter.exact.EnvelopeKernel.Narrowing;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.precise.Enclosure;
import org.ulpgate.numerics.precise.Tier;

/**
 * Follows a witness through a lowering on tensors. Each op's run is held against what it would give
 * if nothing were rounded.
 */
public final class TensorExplanation {
  private static final int BRIEF_LINES = 12;

  /** The element of an op's result that is furthest off, relative to the terms that make it. */
  private record Line(
      Op op, Value result, String index, double got, double exact, double error, boolean blank) {
    String name() {
      return op.location() + ": " + result + " = " + op.name();
    }
  }

  private final Deque<Map.Entry<Value, Tensor>> runs = new ArrayDeque<>();
  private final Map<Value, Line> lines = new LinkedHashMap<>();

  private TensorExplanation() {}

  /** For a witness of one result, which has a place. */
  public static String of(
      ModuleOp source, ModuleOp lowered, int output, Witness witness, boolean verbose) {
    Witness.Place place = witness.place().orElseThrow();
    List<Shape> shapes = place.shapes().stream().map(Shape::of).toList();
    List<Tensor> arguments =
        new TensorJudge(source, lowered, shapes, Budget.DEFAULT).tensors(witness.bits());
    try {
      // Conversions that the source has too are no fault, so they are skipped only if that is
      // needed.
      String text = "";
      for (Narrowing narrowing : Narrowing.values()) {
        TensorExplanation trace = new TensorExplanation();
        Observer observer =
            (function, op, result, value) -> trace.runs.add(Map.entry(result, value));
        Tensor got =
            Evaluator.run(lowered, lowered.entry(), arguments, lowered.limits(), observer)
                .results()
                .get(output);
        Optional<Envelopes> own = read(lowered, arguments, narrowing, trace::see, output);
        Optional<Envelopes> due = read(source, arguments, narrowing, null, output);
        if (own.isEmpty() || due.isEmpty()) {
          return "A branch or an index hangs on a rounding here, so the input cannot be followed.\n";
        }
        long[] strides = got.shape().strides();
        int position =
            (int)
                IntStream.range(0, strides.length)
                    .mapToLong(d -> strides[d] * place.index().get(d))
                    .sum();
        Optional<String> formula = trace.otherFormula(got, own.get(), due.get(), position);
        if (formula.isEmpty()) {
          return trace.roundings(got.element(), verbose);
        }
        text = formula.get();
      }
      return text;
    } catch (BadInputException | UnsupportedException e) {
      return e.getMessage() + "\n";
    }
  }

  private static Optional<Envelopes> read(
      ModuleOp module,
      List<Tensor> arguments,
      Narrowing narrowing,
      TensorReading.@Nullable Watcher watcher,
      int output) {
    return TensorReading.of(module, arguments, Tier.DOUBLE_DOUBLE, narrowing, watcher)
        .results()
        .map(results -> results.get(output));
  }

  private void see(Op op, Value result, Envelopes values) {
    Map.Entry<Value, Tensor> run = runs.poll();
    if (run == null || !run.getKey().equals(result) || values.parts().length == 0) {
      return;
    }
    int width = values.type().partCount();
    int worst = 0;
    double largest = 0;
    boolean blank = true;
    for (int i = 0; i < values.parts().length; i++) {
      double got = value(run.getValue(), i);
      double exact = value(values, i);
      Envelope part = values.parts()[i];
      double terms =
          part.unit() == 0 ? 0 : Math.scalb(part.unit(), part.runs().type().format().precision());
      double error =
          got == exact || Double.isNaN(exact)
              ? 0
              : Double.isFinite(got)
                  ? Math.min(1, Math.abs(got - exact) / Math.max(Math.abs(exact), terms))
                  : Double.POSITIVE_INFINITY;
      worst = error > largest ? i : worst;
      largest = error > largest ? error : largest;
      blank &= got == 0;
    }
    String index = Arrays.toString(values.shape().coordinates(worst / width));
    Line line =
        new Line(
            op, result, index, value(run.getValue(), worst), value(values, worst), largest, blank);
    lines.merge(result, line, (a, b) -> b.error > a.error || (a.blank && !b.blank) ? b : a);
  }

  private static double value(Tensor tensor, int part) {
    int width = tensor.element().partCount();
    return value(tensor.element(), tensor.bits(part % width, part / width));
  }

  private static double value(ElementType type, long bits) {
    return type.scalar().isFloat()
        ? type.format().decode(bits)
        : (double) Tensor.scalar(type, bits).integer(0);
  }

  /** NaN if it is not known. */
  private static double value(Envelopes values, int part) {
    ExactValue exact = values.parts()[part].exact();
    if (!exact.type().isFloat()) {
      return exact.round().isPresent()
          ? value(values.type(), exact.round().getAsLong())
          : Double.NaN;
    }
    Enclosure known = exact.enclosure();
    return known.isUnknown() ? Double.NaN : Math.scalb(known.head() + known.below(), known.scale());
  }

  /** The ops at which the error grows, and the one at which it grows most. */
  private String roundings(ElementType type, boolean verbose) {
    StringBuilder text = new StringBuilder();
    // What the result's own type loses in any case is no fault.
    double floor = type.scalar().isFloat() ? Math.scalb(1.0, -type.format().precision()) : 0x1p-53;
    double before = floor;
    double largestGrowth = 0;
    Line blamed = null;
    int shown = 0;
    for (Line line : lines.values()) {
      double growth = line.error / before;
      if (growth > largestGrowth) {
        largestGrowth = growth;
        blamed = line;
      }
      if (line.error > 0 && (verbose || (growth > 1 && shown++ < BRIEF_LINES))) {
        text.append(
            String.format(
                Locale.ROOT,
                "  %s at %s: %s for %s, off by %.1e\n",
                line.name(),
                line.index,
                Decimals.shortest(line.got),
                Decimals.shortest(line.exact),
                line.error));
      }
      before = Math.max(before, line.error);
    }
    if (blamed == null) {
      return text + "No op of the lowering rounds at this input.\n";
    }
    String how =
        Double.isInfinite(blamed.error)
            ? "it overflows, or gives NaN"
            : "the error grows by "
                + Wording.count(
                    Math.max(0, Math.round(Math.log(largestGrowth) / Math.log(2))), "bit");
    return text
        + "The bits go at "
        + blamed.name()
        + ", in element "
        + blamed.index
        + ": "
        + how
        + ".\n";
  }

  /** What to say if most of an element's error is there without any rounding. */
  private Optional<String> otherFormula(
      Tensor got, Envelopes unrounded, Envelopes due, int position) {
    int width = got.element().partCount();
    for (int part = position * width; part < (position + 1) * width; part++) {
      double right = value(due, part);
      double own = value(unrounded, part);
      double error = Math.abs(value(got, part) - right);
      boolean isOff =
          Math.abs(own - right) > (Double.isFinite(error) ? error : Math.abs(right)) / 2;
      if (isOff
          || (Double.isFinite(own) != Double.isFinite(right)
              && due.parts()[part].exact().round().isPresent()
              && unrounded.parts()[part].exact().round().isPresent())) {
        return Optional.of(formula(got.shape().coordinates(position), own, right));
      }
    }
    return Optional.empty();
  }

  /** On a shrunk input, the op that drops a term is the first to turn something into nothing. */
  private String formula(long[] index, double own, double right) {
    Optional<Line> drops =
        lines.values().stream()
            .filter(line -> line.blank && own == 0 && !line.op.operands().isEmpty())
            .filter(
                line ->
                    line.op.operands().stream()
                        .map(lines::get)
                        .anyMatch(x -> x == null || !x.blank))
            .findFirst();
    return "The lowering computes something else: with no rounding, element "
        + Arrays.toString(index)
        + " is "
        + Decimals.shortest(own)
        + ", not "
        + Decimals.shortest(right)
        + ".\n"
        + drops
            .map(line -> "The input is lost at " + line.name() + ", which gives only zeros.\n")
            .or(
                () ->
                    lines.values().stream()
                        .reduce((a, b) -> b)
                        .map(line -> "It comes from " + line.name() + ".\n"))
            .orElse("");
  }
}
