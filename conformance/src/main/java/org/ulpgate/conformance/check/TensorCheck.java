package org.ulpgate.conformance.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.score.Effort;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.eval.UnrolledFunction;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.kernel.Engine;

/**
 * Checks a pair that is not elementwise on generated tensors. At each of a few shapes, both
 * programs are unrolled into kernels over all elements, and those are searched like any others.
 */
final class TensorCheck {
  /** In plain-evaluator steps, for all shapes together: a few seconds. */
  private static final long DEFAULT_WORK = 150_000_000;

  private static final int STEPS_TO_SCORE_AN_OUTPUT = 250;
  private static final int MIN_SAMPLES = 64;

  private final Pair pair;
  private final CheckOptions options;
  private final Effort effort;

  TensorCheck(Pair pair, CheckOptions options, Effort effort) {
    this.pair = pair;
    this.options = options;
    this.effort = effort;
  }

  /** A part for each choice of shapes. */
  List<Part> run(String whyNotElementwise, Shard shard) {
    Optional<List<Shape>> declared = declaredShapes();
    if (declared.isEmpty()) {
      return pair.settled(
          Verdict.UNSUPPORTED,
          whyNotElementwise + "; give a source of the same shapes to check it on tensors");
    }
    boolean dynamic = !declared.get().stream().allMatch(Shape::isStatic);
    if (dynamic && options.depth() == CheckOptions.Depth.EXHAUSTIVE) {
      throw new UsageException(
          "no check is exhaustive over dynamic shapes unless it is elementwise");
    }
    List<List<Shape>> choices = choices(declared.get());
    List<Part> parts = new ArrayList<>();
    for (List<Shape> shapes : choices) {
      at(shapes, choices.size(), dynamic, shard.after(parts.size())).ifPresent(parts::add);
    }
    return parts.isEmpty()
        ? pair.settled(Verdict.UNDECIDED, "the source has no result at any shapes tried")
        : parts;
  }

  /** What both programs say of each argument's shape, if they agree. */
  private Optional<List<Shape>> declaredShapes() {
    List<Shape> source = flattened(pair.source().entry().type().inputs());
    List<Shape> lowered = flattened(pair.lowered().entry().type().inputs());
    List<Shape> merged = new ArrayList<>();
    for (int i = 0; i < source.size(); i++) {
      source.get(i).merge(lowered.get(i)).ifPresent(merged::add);
    }
    return merged.size() == source.size() ? Optional.of(merged) : Optional.empty();
  }

  private static List<Shape> flattened(List<Type> types) {
    List<Shape> shapes = new ArrayList<>();
    for (Type type : types) {
      if (type instanceof Type.Tuple tuple) {
        shapes.addAll(flattened(tuple.members()));
      } else if (type instanceof ShapedType shaped) {
        shapes.add(shaped.shape());
      }
    }
    return shapes;
  }

  /** Open extents all equal, then differing by dimension, then 1 in each argument in turn. */
  private static List<List<Shape>> choices(List<Shape> declared) {
    List<IntBinaryOperator> extents = new ArrayList<>();
    extents.add((argument, fromLast) -> 3);
    extents.add((argument, fromLast) -> 2 + fromLast % 3);
    extents.add((argument, fromLast) -> 1);
    for (int i = 0; i < declared.size(); i++) {
      int shrunk = i;
      extents.add((argument, fromLast) -> argument == shrunk ? 1 : 2 + fromLast % 3);
    }
    // A dynamic extent may have to equal a static one.
    declared.stream()
        .filter(Shape::isRanked)
        .flatMapToLong(shape -> Arrays.stream(shape.extents()))
        .filter(extent -> extent > 1)
        .distinct()
        .forEach(
            extent ->
                extents.add((argument, fromLast) -> (int) Math.min(extent, Integer.MAX_VALUE)));
    return extents.stream().map(extent -> filledIn(declared, extent)).distinct().toList();
  }

  private static List<Shape> filledIn(List<Shape> declared, IntBinaryOperator extent) {
    List<Shape> shapes = new ArrayList<>();
    for (Shape shape : declared) {
      long[] extents = (shape.isRanked() ? shape : Shape.dynamic(2)).extents();
      for (int d = 0; d < extents.length; d++) {
        extents[d] =
            extents[d] == Shape.DYNAMIC
                ? extent.applyAsInt(shapes.size(), extents.length - 1 - d)
                : extents[d];
      }
      shapes.add(Shape.of(extents));
    }
    return shapes;
  }

  /** Empty where the source refuses the shapes, or has nothing to say at them. */
  private Optional<Part> at(List<Shape> shapes, int among, boolean dynamic, Shard shard) {
    String where = "on tensors of shapes " + Type.join(shapes);
    UnrolledFunction source;
    UnrolledFunction lowered;
    try {
      source = UnrolledFunction.of(pair.source(), pair.source().entry(), shapes);
    } catch (BadInputException refused) {
      return Optional.empty();
    }
    try {
      lowered = UnrolledFunction.of(pair.lowered(), pair.lowered().entry(), shapes);
    } catch (BadInputException e) {
      return Optional.of(
          Part.settled(
              pair.result(Verdict.FAIL, where + ", only the source runs: " + e.getMessage())));
    }
    if (!source.resultShapes().equals(lowered.resultShapes())) {
      String shapesGiven =
          Type.join(lowered.resultShapes()) + ", not " + Type.join(source.resultShapes());
      return Optional.of(
          Part.settled(
              pair.result(Verdict.FAIL, where + ", the results have shapes " + shapesGiven)));
    }
    ScalarFunction exact = source.elements();
    boolean otherShapes =
        dynamic
            && !options.only().isEmpty()
            && options.only().size() != exact.kernel().inputCount();
    if (exact.results().isEmpty() || otherShapes) {
      return Optional.empty();
    }
    Trial trial =
        new Trial(
            exact,
            lowered.elements(),
            options.withSamples(samples(exact, lowered.elements(), among)));
    // Compiling a loop for every element would take longer than the search.
    Effort plain = new Effort(Engine.PLAIN, effort.threads(), effort.progress().oneOf(among));
    Result open = pair.result(Verdict.UNDECIDED, where + ", their elements numbered in turn");
    return Optional.of(dynamic ? trial.search(open, plain, shard) : trial.run(open, plain, shard));
  }

  private long samples(ScalarFunction source, ScalarFunction lowered, int among) {
    long steps =
        10L * source.kernel().steps().size()
            + lowered.kernel().steps().size()
            + (long) STEPS_TO_SCORE_AN_OUTPUT * source.kernel().outputs().size();
    long work = options.depth() == CheckOptions.Depth.QUICK ? DEFAULT_WORK / 10 : DEFAULT_WORK;
    return options.samples().orElse(Math.max(MIN_SAMPLES, work / among / steps));
  }
}
