package org.ulpgate.conformance.tool.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.result.Witness;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.strategy.enumerate.InputSpace;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.eval.Signatures;
import org.ulpgate.interpreter.eval.UnrolledFunction;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.npy.Npy;

/**
 * Checks a pair on generated tensors. At each of some shapes, both programs are unrolled into
 * kernels over all elements, and those are searched like any others. A pair that has sums, or
 * cannot be unrolled, goes to {@link WholeTensors}.
 */
final class TensorCheck {
  /** In plain-evaluator steps, for all shapes together: a few seconds. */
  private static final long DEFAULT_WORK = 150_000_000;

  private static final int STEPS_TO_SCORE_AN_OUTPUT = 250;
  private static final int MIN_SAMPLES = 128;
  private static final int MAX_SHAPES = 20;

  /** Both programs at shapes that the source takes. */
  private record Unrolled(List<Shape> shapes, UnrolledFunction source, UnrolledFunction lowered) {
    /** The part of either side that gives one result. */
    ScalarFunction only(UnrolledFunction side, int output) {
      List<Shape> results = source.resultShapes();
      int start = (int) results.stream().limit(output).mapToLong(Shape::count).sum();
      return side.elements().only(start, start + (int) results.get(output).count());
    }
  }

  private final Pair pair;
  private final Effort effort;
  private final FailureWatch watch;
  private final List<Shape> sourceShapes;
  private final List<Shape> loweredShapes;
  private final List<Part> faults = new ArrayList<>();
  private CheckOptions options;

  TensorCheck(Pair pair, CheckOptions options, Effort effort, FailureWatch watch) {
    this.pair = pair;
    this.options = options;
    this.effort = effort;
    this.watch = watch;
    this.sourceShapes = shapes(pair.source().entry().type().inputs());
    this.loweredShapes = shapes(pair.lowered().entry().type().inputs());
  }

  /**
   * For an elementwise pair, whose values are checked apart: the first failure of shapes, if any.
   */
  List<Part> shapeFaults() {
    if (fitsLowered(sourceShapes) && !(isStatic(sourceShapes) && isStatic(loweredShapes))) {
      try {
        unroll(Extents.choices(sourceShapes));
      } catch (UnsupportedException tooLarge) {
        // Tracing has shown that each takes arguments of one shape.
      }
    }
    return faults;
  }

  /** A part for each choice of shapes and each result. */
  List<Part> run(String whyNotElementwise, Shard shard) {
    if (!fitsLowered(sourceShapes)) {
      return pair.settled(
          Verdict.UNSUPPORTED,
          whyNotElementwise + "; give a source of the same shapes to check it on tensors");
    }
    boolean dynamic = !isStatic(sourceShapes);
    if (dynamic && options.depth() == CheckOptions.Depth.EXHAUSTIVE) {
      throw new UsageException(
          "no check is exhaustive over dynamic shapes unless it is elementwise");
    }
    List<List<Shape>> choices = namesFiles() ? List.of(readOnly()) : Extents.choices(sourceShapes);
    List<Unrolled> all;
    try {
      all = unroll(choices);
    } catch (UnsupportedException tooLarge) {
      if (WholeTensors.needsKernels(options)) {
        throw tooLarge;
      }
      return onTensors(
          choices.stream().filter(this::fitsLowered).limit(MAX_SHAPES).toList(),
          shard,
          WholeTensors.Review.NONE);
    }
    if (!faults.isEmpty()) {
      return faults;
    }
    if (all.stream().anyMatch(both -> WholeTensors.suits(both.source.elements(), options))) {
      return onTensors(
          all.stream().map(Unrolled::shapes).toList(),
          shard,
          (choice, part) -> tryThresholds(all.get(choice), all.size(), part));
    }
    List<Part> parts = new ArrayList<>();
    for (Unrolled both : all) {
      boolean otherShapes =
          dynamic
              && !options.only().isEmpty()
              && options.only().size() != both.source.elements().kernel().inputCount();
      List<Integer> outputs =
          otherShapes ? List.of() : pair.outputs(both.source.resultShapes().size());
      for (int output : outputs) {
        if (both.source.resultShapes().get(output).count() > 0) {
          parts.add(
              search(
                  both,
                  output,
                  all.size() * outputs.size(),
                  dynamic,
                  shard.after(parts.size()),
                  watch));
        }
      }
    }
    return orUndecided(parts);
  }

  private static boolean hasThresholds(Unrolled both) {
    return both.lowered.elements().kernel().steps().stream()
        .anyMatch(step -> step.primitive() == Primitive.SELECT);
  }

  /**
   * Only a search on kernels can aim at a lowering's thresholds. What it finds is graded on whole
   * tensors, and takes the place of a pass if it fails there too.
   */
  private Part tryThresholds(Unrolled both, int among, Part part) {
    int output = Objects.requireNonNullElse(part.result().output(), 0);
    if (part.result().verdict() != Verdict.PASS
        || !options.only().isEmpty()
        || !hasThresholds(both)
        || both.source.resultShapes().get(output).count() == 0) {
      return part;
    }
    if (watch.hasStopped()) {
      return part.unfinished();
    }
    Part aimed = search(both, output, among, true, Shard.WHOLE, FailureWatch.NONE);
    Optional<Witness> found =
        Optional.ofNullable(aimed.decided(true).figures()).flatMap(Figures::firstFailure);
    if (found.isPresent()) {
      CheckOptions there =
          options.withInput(
              found.get().input().stream()
                  .flatMap(value -> value.hex().stream())
                  .toArray(String[]::new));
      for (Part graded :
          new WholeTensors(pair.only(output), there, effort, watch)
              .run(List.of(both.shapes), Shard.WHOLE, WholeTensors.Review.NONE)) {
        if (graded.result().verdict() == Verdict.FAIL) {
          return graded;
        }
      }
    }
    return aimed.work().isComplete() ? part : part.unfinished();
  }

  private List<Part> onTensors(List<List<Shape>> choices, Shard shard, WholeTensors.Review review) {
    return orUndecided(new WholeTensors(pair, options, effort, watch).run(choices, shard, review));
  }

  private List<Part> orUndecided(List<Part> parts) {
    return parts.isEmpty()
        ? pair.settled(Verdict.UNDECIDED, "the source has no result at any shapes tried")
        : parts;
  }

  /** Of the pair's one result, at each choice of shapes that a check tries. */
  Map<String, Gradable> arenas() {
    Map<String, Gradable> arenas = new LinkedHashMap<>();
    int output = pair.outputs(1).get(0);
    for (Unrolled both : unroll(Extents.choices(sourceShapes))) {
      if (both.source.resultShapes().get(output).count() > 0) {
        ScalarFunction source = both.only(both.source, output);
        ScalarFunction lowered = both.only(both.lowered, output);
        arenas.put(where(both.shapes), Gradable.of(source, lowered, options, both.shapes));
      }
    }
    return arenas;
  }

  private static List<Shape> shapes(List<Type> types) {
    List<Shape> shapes = new ArrayList<>();
    for (Type type : types) {
      if (type instanceof Type.Tuple tuple) {
        shapes.addAll(shapes(tuple.members()));
      } else if (type instanceof ShapedType shaped) {
        shapes.add(shaped.shape());
      }
    }
    return shapes;
  }

  private static boolean isStatic(List<Shape> shapes) {
    return shapes.stream().allMatch(Shape::isStatic);
  }

  private boolean fitsLowered(List<Shape> shapes) {
    return IntStream.range(0, shapes.size())
        .allMatch(i -> shapes.get(i).merge(loweredShapes.get(i)).isPresent());
  }

  private boolean namesFiles() {
    return options.only().stream().anyMatch(word -> word.toLowerCase(Locale.ROOT).endsWith(".npy"));
  }

  /** Makes the elements of the files the one input to try, and gives their shapes. */
  private List<Shape> readOnly() {
    List<ShapedType> types = Signatures.parameters(pair.source().entry(), options.only().size());
    List<Shape> shapes = new ArrayList<>();
    List<String> words = new ArrayList<>();
    for (ShapedType type : types) {
      String file = options.only().get(shapes.size());
      Tensor tensor = Npy.read(Path.of(file), type.element(), pair.source().limits());
      if (type.shape().merge(tensor.shape()).isEmpty()) {
        throw new BadInputException(Location.of(file), "holds " + tensor.type() + ", not " + type);
      }
      shapes.add(tensor.shape());
      for (int i = 0; i < tensor.count(); i++) {
        LongStream.of(tensor.bitsAt(i)).forEach(bits -> words.add("0x" + Long.toHexString(bits)));
      }
    }
    options = options.withInput(words.toArray(String[]::new));
    return shapes;
  }

  /** Passes over the shapes that the source refuses, and stops at the first fault. */
  private List<Unrolled> unroll(List<List<Shape>> choices) {
    List<Unrolled> all = new ArrayList<>();
    for (List<Shape> shapes : choices) {
      try {
        if (all.size() < MAX_SHAPES && faults.isEmpty()) {
          unrollAt(shapes).ifPresent(all::add);
        }
      } catch (UnsupportedException e) {
        // Larger extents are a bonus once some have been tried.
        if (all.isEmpty()) {
          throw e;
        }
      }
    }
    return all;
  }

  private Optional<Unrolled> unrollAt(List<Shape> shapes) {
    UnrolledFunction source;
    try {
      source = UnrolledFunction.of(pair.source(), pair.source().entry(), shapes);
    } catch (BadInputException refused) {
      return Optional.empty();
    }
    String fault =
        "only the source takes them: the lowered program takes " + Type.join(loweredShapes);
    try {
      if (fitsLowered(shapes)) {
        UnrolledFunction lowered =
            UnrolledFunction.of(pair.lowered(), pair.lowered().entry(), shapes);
        if (source.resultShapes().equals(lowered.resultShapes())) {
          return Optional.of(new Unrolled(shapes, source, lowered));
        }
        fault =
            "the results have shapes "
                + Type.join(lowered.resultShapes())
                + ", not "
                + Type.join(source.resultShapes());
      }
    } catch (BadInputException e) {
      fault = "only the source runs: " + e.getMessage();
    }
    faults.addAll(pair.settled(Verdict.FAIL, where(shapes) + ", " + fault));
    return Optional.empty();
  }

  private static String where(List<Shape> shapes) {
    return "on tensors of shapes " + Type.join(shapes);
  }

  private Part search(
      Unrolled both, int output, int among, boolean dynamic, Shard shard, FailureWatch watcher) {
    List<Shape> results = both.source.resultShapes();
    ScalarFunction source = both.only(both.source, output);
    ScalarFunction lowered = both.only(both.lowered, output);
    // One element of few bits, such as a lookup in a table, is checked as an elementwise pair is.
    boolean isScalar =
        !dynamic
            && results.get(output).count() == 1
            && new InputSpace(source.kernel().inputTypes()).isEnumerable();
    Trial trial =
        new Trial(
            source,
            lowered,
            isScalar ? options : options.withSamples(samples(source, lowered, among)),
            new Trial.Tensors(both.shapes, results.get(output)));
    // Compiling a loop for every element would take longer than the search.
    Effort share = effort.oneOf(among, isScalar ? effort.engine() : Engine.PLAIN);
    Result open = pair.open(output, results.size(), source, lowered, where(both.shapes));
    TrialRun run = new TrialRun(trial, open, share, shard, watcher);
    return watcher.run(open, dynamic && !source.arguments().isEmpty() ? run::search : run::run);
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
