package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.Program.TILE;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;
import static org.ulpgate.interpreter.kernel.ScalarType.I32;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Called;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.WorstCases;
import org.ulpgate.conformance.strategy.enumerate.InputSpace;
import org.ulpgate.interpreter.estimate.BlockReading;
import org.ulpgate.interpreter.estimate.Estimates;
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
  private final BlockReading reading;
  private final TileScorer tiles;
  private final @Nullable QuickScorer quickScorer;
  private final @Nullable ConstantBlocks constants;
  private final List<ResultWatch> watches;
  private final Column tileStart = new Column(I32, 1);
  private final Program generator;
  private final boolean fitsPolynomials;
  private final boolean tilesAscend;

  /** The bound in ulps under which a polynomial serves more than a {@link #BLOCK}. */
  private final double straightness;

  /** Set for compiled code, which is given each chunk as a stream. */
  private final Called.@Nullable Tiles calls;

  private long streamStart;
  private Ceiling ceiling = Ceiling.NONE;

  BlockScorer(
      Engine engine,
      Grader grader,
      WorstCases worstCases,
      BlockReading reading,
      Set<Shortcut> shortcuts,
      Function<Column, List<ResultWatch>> watchers) {
    this.grader = grader;
    this.problem = grader.problem();
    this.shortcuts = shortcuts;
    this.domain = new InputSpace(problem.inputTypes());
    this.reading = reading;
    this.constants =
        shortcuts.contains(Shortcut.CONSTANT_BLOCKS) && !problem.hasComplexResult()
            ? new ConstantBlocks(grader, worstCases, domain, reading)
            : null;
    this.tiles = new TileScorer(engine, grader, worstCases);
    this.calls = tiles.lowered() instanceof Called.Tiles called ? called : null;
    this.watches = watchers.apply(tiles.results().get(0));
    this.fitsPolynomials =
        domain.types().equals(List.of(F32))
            && Set.copyOf(problem.source().outputs()).size() == 1
            && problem.outputType(0).isFloat()
            && problem.outputType(0) != F64;
    boolean smoothBlocks = shortcuts.contains(Shortcut.SMOOTH_BLOCKS) && QuickScorer.suits(grader);
    this.quickScorer = smoothBlocks ? new QuickScorer(engine, grader, tiles) : null;
    // A call that has no polynomial over so much, and no estimate either, would go to the oracle.
    this.straightness =
        Estimates.cover(problem.lowered())
                && (!grader.usesOwnRun() || Estimates.cover(problem.sourceRun()))
            ? 0x1p-16
            : 0x1p-20;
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
   * @return finite if the {@link QuickScorer} passed all of it with its leeway
   */
  Ceiling score(long start, long size, Counts counts) {
    watches.forEach(watch -> watch.beginChunk(start));
    ceiling = Ceiling.FLOOR;
    if (quickScorer != null) {
      quickScorer.beginChunk(size == BLOCK);
    }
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
      ceiling = Ceiling.NONE;
      return;
    }
    LocalPolynomial polynomial = fitsPolynomials ? fit(inputs.get(0)) : null;
    QuickScorer quick =
        size >= TILE && inputs.size() == 1 && inputs.get(0).isFiniteOfOneSign()
            ? quickScorer
            : null;
    boolean isStraight =
        quick != null
            && quick.begin(polynomial, inputs.get(0), () -> line(inputs.get(0)))
            && quick.bound() < straightness;
    // Near zero and infinity most functions are all but straight, and one polynomial serves many
    // blocks.
    List<BooleanSupplier> ways =
        size <= BLOCK || isStraight ? ways(inputs, polynomial, size) : List.of();
    long next = start;
    if (!ways.isEmpty()) {
      assume(lowered, source, size);
      next = scoreTiles(start, size, quick, new Fallbacks(ways), counts);
    }
    // Two halvings shrink a truncation error a thousandfold.
    boolean mayBeStraight = polynomial != null && looseness(polynomial) < 250;
    long largestPart =
        size <= BLOCK || mayBeStraight ? Math.max(size / 4, size > BLOCK ? BLOCK : TILE) : BLOCK;
    while (next < start + size) {
      long part = Long.lowestOneBit(next - start | largestPart);
      visit(next, part, counts);
      next += part;
    }
  }

  /** The ways to estimate a block, of which the first is put to use; none if it is better split. */
  private List<BooleanSupplier> ways(
      List<Range> inputs, @Nullable LocalPolynomial polynomial, long size) {
    Estimator estimator = tiles.estimator();
    if (!shortcuts.contains(Shortcut.BLOCK_ORACLE)) {
      return List.of(estimator::usePerLane);
    }
    BooleanSupplier fitted = () -> polynomial != null && estimator.usePolynomial(polynomial);
    BooleanSupplier balls = () -> estimator.isQuickPerLane() && estimator.usePerLane();
    BooleanSupplier constant = () -> estimator.useConstant(reading.over(inputs), false);
    double looseness = polynomial == null ? Double.POSITIVE_INFINITY : looseness(polynomial);
    if (looseness <= 1 && fitted.getAsBoolean()) {
      return List.of(fitted, balls);
    }
    if (estimator.useConstant(reading.over(inputs), true)) {
      return List.of(constant, balls);
    }

    // More than two halvings would cost what they save.
    if (size == BLOCK && looseness < 1000) {
      return List.of();
    }
    if (balls.getAsBoolean()) {
      return List.of(balls, fitted, constant);
    }
    if (fitted.getAsBoolean()) {
      return List.of(fitted, constant);
    }
    return fitsPolynomials && size > TILE ? List.of() : List.of(estimator::usePerLane);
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

  private void assume(List<Range> lowered, List<Range> source, long size) {
    if (shortcuts.contains(Shortcut.RANGES)) {
      tiles.assume(lowered, source, size);
    }
  }

  private @Nullable LocalPolynomial fit(Range x) {
    boolean fits = shortcuts.contains(Shortcut.BLOCK_ORACLE) && x.isFiniteOfOneSign();
    return fits ? reading.polynomial(x).orElse(null) : null;
  }

  private Optional<BlockReading.Line> line(Range x) {
    return shortcuts.contains(Shortcut.BLOCK_ORACLE) ? reading.line(x) : Optional.empty();
  }

  /** A polynomial's bound as a multiple of the loosest that serves. */
  private double looseness(LocalPolynomial polynomial) {
    FloatFormat format = problem.outputType(0).format();
    double least = polynomial.leastSize();
    double bound = Math.scalb(polynomial.bound(), -format.ulpExponent(Math.getExponent(least)));
    return least > polynomial.bound() ? bound / LOOSEST_BOUND : Double.POSITIVE_INFINITY;
  }

  /** Returns where it stopped, which is early if smaller blocks may do better. */
  private long scoreTiles(
      long start, long size, @Nullable QuickScorer quick, Fallbacks fallbacks, Counts counts) {
    int count = (int) Math.min(size, TILE);
    boolean splits = size > TILE && fitsPolynomials && calls == null;
    ConstantBlocks.ByResults same =
        constants == null ? null : constants.new ByResults(domain.ranges(start, size), tiles);
    for (long index = start; index < start + size; index += TILE) {
      if (calls == null) {
        generate(index, size);
        tiles.runLowered(count);
      } else {
        calls.runAt(index - streamStart, count);
      }
      if (same != null && same.tryScore(index, count, counts)) {
        ceiling = Ceiling.NONE;
      } else if (quick != null && quick.tryScore(index, counts)) {
        ceiling = ceiling.max(quick.ceiling());
      } else {
        ceiling = Ceiling.NONE;
        // At an edge such as that of the domain, all tiles but one are better off alone.
        if (splits && tiles.putsOffFilter()) {
          return index;
        }
        int troubles = tiles.prepare(count, tilesAscend);
        while (fallbacks.tryAnother(troubles)) {
          troubles = tiles.screen();
        }
        if (splits && troubles > TILE / 32) {
          return index;
        }
        tiles.finish(counts);
      }
      for (int i = 0; i < watches.size(); i++) {
        watches.get(i).seeTile(index, count, counts);
      }
    }
    return start + size;
  }
}
