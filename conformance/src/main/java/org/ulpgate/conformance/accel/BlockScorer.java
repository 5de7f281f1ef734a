package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.Program.TILE;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Called;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.enumerate.InputSpace;
import org.ulpgate.interpreter.estimate.JetReading;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.Ranges;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.oracle.LocalPolynomial;

/** Scores blocks of neighbouring inputs for one thread, each in the cheapest sound way. */
final class BlockScorer {
  /** Over this many neighbouring floats, most functions are a polynomial to 2^-16 ulp. */
  static final int BLOCK = 1 << 16;

  /** A polynomial that may be off by more ulps than this leaves too many lanes in doubt. */
  private static final double LOOSEST_BOUND = 0x1p-14;

  private final Grader grader;
  private final Problem problem;
  private final Set<Shortcut> shortcuts;
  private final InputSpace domain;
  private final JetReading series;
  private final TileScorer tiles;
  private final @Nullable SmoothScorer smooth;
  private final @Nullable ConstantBlocks constants;
  private final List<ResultWatch> watches;
  private final Column tileStart = new Column(I32, 1);
  private final Program generator;
  private final boolean fitsPolynomials;
  private final boolean tilesAscend;

  /** Set for compiled code, which is given each chunk as a stream. */
  private final Called.@Nullable Tiles calls;

  private long streamStart;
  private double ceiling;

  BlockScorer(
      Engine engine,
      Grader grader,
      WorstCases worstCases,
      Set<Shortcut> shortcuts,
      Function<Column, List<ResultWatch>> watchers) {
    this.grader = grader;
    this.problem = grader.problem();
    this.shortcuts = shortcuts;
    this.domain = new InputSpace(problem.inputTypes());
    this.series = new JetReading(problem.source());
    this.constants =
        shortcuts.contains(Shortcut.CONSTANT_BLOCKS) && !problem.hasComplexResult()
            ? new ConstantBlocks(grader, worstCases, domain)
            : null;
    this.tiles = new TileScorer(engine, grader, worstCases);
    this.calls = tiles.lowered() instanceof Called.Tiles called ? called : null;
    this.watches = watchers.apply(tiles.results().get(0));
    this.fitsPolynomials =
        domain.types().equals(List.of(F32))
            && Set.copyOf(problem.source().outputs()).size() == 1
            && problem.outputType(0).isFloat()
            && problem.outputType(0) != F64;
    boolean smoothBlocks = shortcuts.contains(Shortcut.SMOOTH_BLOCKS) && SmoothScorer.suits(grader);
    this.smooth = smoothBlocks ? new SmoothScorer(engine, grader, tiles) : null;
    List<ScalarType> types = domain.types();
    this.tilesAscend = !types.isEmpty() && types.get(types.size() - 1).mask() >= TILE;
    Column offsets = Column.tile(I32);
    for (int lane = 0; lane < TILE; lane++) {
      offsets.set(lane, lane);
    }
    this.generator =
        engine.compile(domain.generator()).bind(List.of(tileStart, offsets), tiles.inputs());
  }

  /**
   * Scores a block whose size is a power of two that divides its start.
   *
   * @return a bound on its errors if the {@link SmoothScorer} passed all of it, else infinity
   */
  double score(long start, long size, Counts counts) {
    watches.forEach(watch -> watch.beginChunk(start));
    ceiling = 0;
    if (calls != null) {
      streamStart = start;
      calls.runner().stream(size, place -> generate(start + place, size));
    }
    visit(start, size, counts);
    return ceiling;
  }

  private void visit(long start, long size, Counts counts) {
    List<Range> inputs = domain.ranges(start, size);
    List<Range> all = withResults(inputs, start, size);
    List<Range> lowered = shortcuts.isEmpty() ? List.of() : Ranges.of(problem.lowered(), all);
    boolean boundsSource = grader.usesOwnRun() && !shortcuts.isEmpty();
    List<Range> source = boundsSource ? Ranges.of(problem.sourceRun(), all) : List.of();
    OptionalLong constant =
        constants == null
            ? OptionalLong.empty()
            : constants.byRanges(start, size, inputs, lowered, source, counts);
    if (constant.isPresent()) {
      watches.forEach(watch -> watch.seeConstant(start, size, constant.getAsLong(), counts));
      ceiling = Double.POSITIVE_INFINITY;
      return;
    }
    if (size > BLOCK) {
      if (beginNearlyStraight(inputs.get(0))) {
        assume(lowered, source, size);
        scoreTiles(start, size, smooth, counts);
      } else {
        split(start, size, size / BLOCK, counts);
      }
      return;
    }
    Optional<LocalPolynomial> polynomial = Optional.empty();
    Estimator estimator = tiles.estimator();
    estimator.usePerLane();
    if (shortcuts.contains(Shortcut.BLOCK_ORACLE)) {
      polynomial = fit(inputs.get(0));
      double looseness = polynomial.map(this::looseness).orElse(Double.POSITIVE_INFINITY);
      if (looseness <= 1) {
        estimator.usePolynomial(polynomial.orElseThrow());
      } else if (!estimator.useIfTight(grader.exact().over(inputs))
          && isWorthSplitting(size, looseness)) {
        split(start, size, 4, counts);
        return;
      } else {
        polynomial = Optional.empty();
      }
    }
    assume(lowered, source, size);
    boolean isSmooth =
        smooth != null && polynomial.isPresent() && smooth.begin(polynomial.get(), inputs.get(0));
    scoreTiles(start, size, isSmooth ? smooth : null, counts);
  }

  /** Of compiled code, nothing is known but what it gave for these very inputs. */
  private List<Range> withResults(List<Range> inputs, long start, long size) {
    return calls == null
        ? inputs
        : Stream.concat(inputs.stream(), calls.runner().ranges(start - streamStart, size).stream())
            .toList();
  }

  private void generate(long index, long size) {
    tileStart.set(0, index);
    generator.run((int) Math.min(size, TILE));
  }

  /** Near zero most functions are all but straight, and one polynomial serves a large block. */
  private boolean beginNearlyStraight(Range x) {
    if (smooth == null || !shortcuts.contains(Shortcut.BLOCK_ORACLE)) {
      return false;
    }
    LocalPolynomial polynomial = fit(x).orElse(null);
    if (polynomial == null || !smooth.begin(polynomial, x) || !smooth.isSeldomInDoubt()) {
      return false;
    }
    tiles.estimator().usePolynomial(polynomial);
    return true;
  }

  private void assume(List<Range> lowered, List<Range> source, long size) {
    if (shortcuts.contains(Shortcut.RANGES)) {
      tiles.assume(lowered, source, size);
    }
  }

  private void split(long start, long size, long parts, Counts counts) {
    for (long part = 0; part < parts; part++) {
      visit(start + part * (size / parts), size / parts, counts);
    }
  }

  private Optional<LocalPolynomial> fit(Range x) {
    return fitsPolynomials && x.isFiniteOfOneSign()
        ? series.polynomial(x.lowValue(), x.highValue())
        : Optional.empty();
  }

  /** A polynomial's bound as a multiple of the loosest that serves. */
  private double looseness(LocalPolynomial polynomial) {
    FloatFormat format = problem.outputType(0).format();
    double least = polynomial.leastSize();
    double bound = Math.scalb(polynomial.bound(), -format.ulpExponent(Math.getExponent(least)));
    return least > 0 ? bound / LOOSEST_BOUND : Double.POSITIVE_INFINITY;
  }

  private boolean isWorthSplitting(long size, double looseness) {
    if (size < 4 * TILE || !fitsPolynomials) {
      return false;
    }
    // Two halvings shrink a truncation error a thousandfold; more would cost what they save.
    return !tiles.estimator().isQuickPerLane() || (size == BLOCK && looseness < 1000);
  }

  private void scoreTiles(long start, long size, @Nullable SmoothScorer quick, Counts counts) {
    int count = (int) Math.min(size, TILE);

    boolean wentLaneByLane = false;
    for (long index = start; index < start + size; index += TILE) {
      if (calls == null) {
        generate(index, size);
        tiles.runLowered(count);
      } else {
        calls.runAt(index - streamStart, count);
      }
      for (int i = 0; i < watches.size(); i++) {
        watches.get(i).seeTile(index, count, counts);
      }

      if (quick != null && quick.tryScore(index, counts)) {
        ceiling = Math.max(ceiling, quick.ceiling());
        continue;
      }
      ceiling = Double.POSITIVE_INFINITY;
      if (!wentLaneByLane
          || constants == null
          || !constants.byResults(index, count, tiles.results(), counts)) {
        wentLaneByLane = !tiles.score(count, tilesAscend, counts);
      }
    }
  }
}
