package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.Program.TILE;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.spec.Classifier;
import org.ulpgate.conformance.spec.Counts;
import org.ulpgate.conformance.spec.Flaw;
import org.ulpgate.conformance.spec.Grader;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.interpreter.estimate.BlockReading;
import org.ulpgate.interpreter.estimate.StepPolynomial;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.measure.Defect;
import org.ulpgate.numerics.oracle.LocalPolynomial;

/**
 * The sweep's inner loops from f32 to f32. Each passes the lanes that have no defect but a
 * mismatch, a sure rounding and errors under the bars. A few others go to the grader; a tile with
 * more is refused, and goes to the {@link TileScorer}.
 */
public final class QuickScorer {
  /** Of an exact value; see {@link Ceiling}. */
  static final double LEEWAY = 0x1p-50;

  /** Errors beside a tie are ranked so finely that they have less. */
  static final double LINE_LEEWAY = 0x1p-72;

  /** The grader takes about as long for so many lanes as the tile scorer for all. */
  private static final int FEW = 6;

  /** As a number of steps: the lane did not pass. */
  private static final int REFUSED = (int) F32.format().nanBits();

  private static final Flaw MISMATCH = new Flaw(Defect.MISMATCH, false, false, false);

  private final Engine engine;
  private final Classifier classifier;
  private final TileScorer tiles;
  private final double absFloor;
  private final boolean severalOps;
  private final GapKernel gaps;
  private final StepPolynomial polynomial = new StepPolynomial();
  private final Column steps = Column.tile(F32);
  private final StepCounter stepCounter;

  /** The cheapest first. */
  private final List<Loop> loops;

  private final long[] first = new long[1];

  // Of the current block.
  private Supplier<Optional<BlockReading.Line>> line = Optional::empty;

  /**
   * An error up to this keeps a result in range and among evenly spaced floats; negative unless
   * smooth.
   */
  private double room;

  private @Nullable Loop current;
  private int tilesToSkip;
  private int patience;
  private boolean hasOwnRun;

  /** The loop that last had to be resorted to. The next block is likely to need it too. */
  private int preferred;

  private boolean isOriginal;

  private Ceiling ceiling = Ceiling.NONE;

  /** Reads the tile scorer's inputs and results. */
  public QuickScorer(Engine engine, Grader grader, TileScorer tiles) {
    this.engine = engine;
    this.classifier = grader.classifier();
    this.tiles = tiles;
    this.absFloor = grader.budget().absFloor();
    this.severalOps = grader.problem().severalOps();
    this.gaps = new GapKernel(grader);
    this.stepCounter = new StepCounter(engine, steps);
    this.loops =
        List.of(
            new Near(false),
            new Near(true),
            new ByEstimate(LEEWAY),
            new ByEstimate(0),
            new ByLine());
  }

  public static boolean suits(Grader grader) {
    Problem problem = grader.problem();
    return problem.inputTypes().equals(List.of(F32))
        && problem.source().outputTypes().equals(List.of(F32));
  }

  /** Forgets which loop served last. A ceiling is worth some work only for what may be copied. */
  void beginChunk(boolean mayBeCopied) {
    preferred = 0;
    isOriginal = mayBeCopied;
  }

  /**
   * Prepares for a block of finite inputs.
   *
   * @return whether it is smooth: one polynomial gives the exact value, and that keeps one ulp
   */
  public boolean begin(
      @Nullable LocalPolynomial fitted,
      Range inputs,
      Supplier<Optional<BlockReading.Line>> asLine) {
    room = fitted == null ? -1 : room(fitted.widened(LEEWAY), inputs);

    line = asLine;
    current = null;
    tilesToSkip = 0;
    patience = 1;
    return room >= 0;
  }

  private double room(LocalPolynomial fitted, Range inputs) {
    if (!polynomial.load(fitted, inputs)) {
      return -1;
    }
    boolean negative = fitted.highest() < 0;
    double lowest =
        Math.max(classifier.lowest(0), negative ? -polynomial.top() : polynomial.bottom());
    double highest =
        Math.min(classifier.highest(0), negative ? -polynomial.bottom() : polynomial.top());
    double margin = Math.min(fitted.lowest() - lowest, highest - fitted.highest());
    // A result beyond either end is a whole step further.
    return margin < 0 ? -1 : Math.min(0x1p20, margin / polynomial.step() + 0.99);
  }

  /** Of a smooth block, in ulps. Twice that share of its lanes will be in doubt. */
  double bound() {
    return polynomial.bound();
  }

  /**
   * Scores the whole tile that was last run, unless it holds many lanes that need a closer look.
   */
  public boolean tryScore(long start, Counts counts) {
    first[0] = start;
    if (tilesToSkip-- > 0) {
      return false;
    }
    if (current != null && tryScore(current, counts)) {
      return true;
    }
    Loop failed = current;
    boolean resorts = failed != null;
    for (int i = 0; i < loops.size(); i++) {
      Loop loop = loops.get((preferred + i) % loops.size());
      if (!loop.equals(failed) && loop.begin()) {
        loop.readBars();
        if (tryScore(loop, counts)) {
          current = loop;
          preferred = resorts ? loops.indexOf(loop) : preferred;
          patience = 1;
          return true;
        }
        resorts = true;
      }
    }
    // Where defects abound, no loop will pass a tile.
    current = null;
    tilesToSkip = patience - 1;
    patience *= 2;
    return false;
  }

  private boolean tryScore(Loop loop, Counts counts) {
    hasOwnRun = false;
    loop.prepare();
    int refused = loop.run();
    // Bars only rise, so stale ones are safe. Grading some lanes raises them above most others.
    for (int before = Integer.MAX_VALUE; refused > FEW; refused = loop.run()) {
      if (refused >= before - before / 8) {
        return false;
      }
      before = refused;
      int[] lanes = refusedLanes(refused);
      IntStream.of(0, refused / 2, refused - 1).forEach(i -> tiles.rank(lanes[i]));
      loop.readBars();
    }
    int correct = loop.program().tally(1);
    counts.addToBin(0, correct);
    stepCounter.count(
        TILE - correct - refused,
        loop instanceof Near ? loop.ceiling.error() + 0.5 : Double.POSITIVE_INFINITY,
        counts);
    ceiling = refused == 0 ? loop.ceiling : Ceiling.NONE;
    if (classifier.demandsEqualBits() && loop.program().tally(2) > 0) {
      counts.add(MISMATCH, new long[] {first[0] + firstMismatch()}, loop.program().tally(2));
    }
    if (refused > 0) {
      for (int lane : refusedLanes(refused)) {
        tiles.grade(lane, counts);
      }
      loop.readBars();
    }
    return true;
  }

  private int firstMismatch() {
    int lane = 0;
    while (steps.get(lane) == REFUSED
        || tiles.results().get(0).get(lane) == tiles.ownResults().get(0).get(lane)) {
      lane++;
    }
    return lane;
  }

  private int[] refusedLanes(int count) {
    int[] all = (int[]) steps.array();
    int[] lanes = new int[count];
    for (int lane = 0, found = 0; found < count; lane++) {
      if (all[lane] == REFUSED) {
        lanes[found++] = lane;
      }
    }
    return lanes;
  }

  /** Of the last tile that passed. */
  Ceiling ceiling() {
    return ceiling;
  }

  /** One way to screen a tile. */
  private abstract class Loop {
    Ceiling ceiling = Ceiling.NONE;
    boolean needsOwnRun;
    private @Nullable Program compiled;

    /** Prepares for the current block; false if it cannot serve. */
    abstract boolean begin();

    abstract void readBars();

    abstract Program compile();

    /** Fills the columns that it reads beside the inputs and the results. */
    void prepare() {}

    final Program program() {
      if (compiled == null) {
        compiled = compile();
      }
      return compiled;
    }

    /** Returns how many lanes it refused. */
    final int run() {
      if (needsOwnRun && !hasOwnRun) {
        tiles.runSource(TILE);
        hasOwnRun = true;
      }
      program().run(TILE);
      return TILE - program().tally(0);
    }

    final Program compile(
        List<Expr> inputs, List<Column> columns, Expr isPlain, Expr apart, Expr differs) {
      Expr counted = select(isPlain, apart, apart.likeBits(REFUSED));
      Kernel kernel =
          Kernel.of(
              inputs,
              List.of(counted),
              Stream.of(isPlain, counted.eq(apart.like(0)), isPlain.and(differs))
                  .limit(classifier.demandsEqualBits() ? 3 : 2)
                  .toList());
      return engine.compileWithAnyNaN(kernel).bind(columns, List.of(steps));
    }
  }

  /**
   * For results in the binade of a smooth block, where the error is a difference of bit patterns
   * less a fraction. A NaN, an infinity or the wrong sign is very many steps off.
   */
  private final class Near extends Loop {
    private final List<Column> bars = Stream.generate(() -> new Column(F32, 1)).limit(3).toList();

    /** With the source's own run, an excess is at most the steps between the two results. */
    Near(boolean withOwnRun) {
      needsOwnRun = withOwnRun;
    }

    @Override
    boolean begin() {
      return room >= 0 && (needsOwnRun ? classifier.usesOwnRun() : !classifier.demandsEqualBits());
    }

    @Override
    void readBars() {
      double ofExcess = tiles.thresholds().ofExcess(first);
      double ofError = tiles.thresholds().ofError(first);
      double ofBoth = allowed(Math.min(ofError, ofExcess));
      double error = needsOwnRun && classifier.excusesOwnRun() ? allowed(ofError) : ofBoth;
      // Of one op, or with a floor, only the source's very result is excused. It must be in the
      // room too.
      double apart = Math.floor(severalOps && absFloor == 0 ? ofExcess : Math.min(ofExcess, 0));
      error = needsOwnRun ? Math.min(error, Math.max(ofBoth, room / 2)) : error;
      apart = Math.min(apart, Math.floor(room - error));
      ceiling =
          new Ceiling(error, needsOwnRun ? Math.max(ofBoth, apart) : error, needsOwnRun, false);
      bars.get(0).set(0, FloatFormat.F32.encode((error - polynomial.bound()) * (1 - 0x1p-22)));
      bars.get(1).set(0, FloatFormat.F32.encode((ofBoth - polynomial.bound()) * (1 - 0x1p-22)));
      bars.get(2).set(0, FloatFormat.F32.encode(apart));
    }

    /**
     * Under the floor every error is 0, which matters only while 0 could still become the worst.
     */
    private double allowed(double bar) {
      return Math.min(room, bar < 0 ? bar : Math.max(bar, absFloor / polynomial.step()));
    }

    @Override
    Program compile() {
      Expr x = Expr.input(F32);
      Expr got = Expr.input(F32);
      Expr own = Expr.input(F32);
      List<Expr> bar = bars.stream().map(column -> Expr.uniform(F32)).toList();
      StepPolynomial.Steps due = polynomial.at(x);
      Expr apart = GapKernel.stepsBetween(got.asInteger(), due.nearest());
      Expr error = apart.sub(due.fraction()).abs();
      Expr isPlain = error.le(bar.get(0)).and(due.isSure());
      Expr fromOwn = GapKernel.stepsBetween(got.asInteger(), own.asInteger()).abs();
      Expr isExcused = fromOwn.le(bar.get(2));
      if (needsOwnRun) {
        // Where equal bits are demanded, a mismatch must be with a number.
        isPlain =
            isPlain.and(
                isExcused.or(
                    error
                        .le(bar.get(1))
                        .and(classifier.demandsEqualBits() ? own.isFinite() : isPlain)));
      }
      return compile(
          polynomial.inputsWith(x, got, own, bar.get(0), bar.get(1), bar.get(2)),
          polynomial.columnsWith(
              tiles.inputs().get(0),
              tiles.results().get(0),
              tiles.ownResults().get(0),
              bars.get(0),
              bars.get(1),
              bars.get(2)),
          isPlain,
          apart,
          fromOwn.gt(x.like(0)));
    }
  }

  /** With a {@link GapKernel}. */
  private abstract class ByGaps extends Loop {
    boolean hasLeeway;

    @Override
    final void readBars() {
      double ofError = tiles.thresholds().ofError(first);
      double ofExcess = tiles.thresholds().ofExcess(first);
      gaps.setBars(ofError, ofExcess);
      // An excess is never above its error.
      needsOwnRun =
          classifier.demandsEqualBits() || (classifier.excusesOwnRun() && ofExcess < ofError);
      ceiling =
          hasLeeway && absFloor == 0
              ? new Ceiling(
                  ofError, Math.min(ofError, ofExcess), needsOwnRun, this instanceof ByLine)
              : Ceiling.NONE;
    }

    final Program compile(List<Expr> inputs, List<Column> columns, GapKernel.Target exact) {

      return compile(
          Stream.concat(inputs.stream(), gaps.inputs().stream()).toList(),
          Stream.concat(
                  columns.stream(),
                  gaps.columns(tiles.results().get(0), tiles.ownResults().get(0)).stream())
              .toList(),
          gaps.isPlain(exact),
          gaps.steps(exact),
          gaps.isMismatch());
    }
  }

  /** Any tail under the line's grain rounds as a fixed one of its sign does. */
  private final class ByLine extends ByGaps {
    private final List<Column> uniforms =
        Stream.generate(() -> new Column(F64, 1)).limit(5).toList();

    @Override
    boolean begin() {
      BlockReading.Line found = line.get().orElse(null);
      if (found == null) {
        return false;
      }
      double low = found.tail().lower();
      double high = found.tail().upper();
      double nudge = Math.min(found.grain(), found.leastUlp()) / 16;
      uniforms.get(0).setDouble(0, found.slope());
      uniforms.get(1).setDouble(0, found.intercept());
      // The ends of an enclosure are open.
      uniforms.get(2).setDouble(0, low < 0 ? -nudge : high > 0 ? nudge : 0);
      uniforms.get(3).setDouble(0, high > 0 ? nudge : low < 0 ? -nudge : 0);
      uniforms.get(4).setDouble(0, Math.max(-low, high));
      hasLeeway = true;
      return Math.max(-low, high) < nudge;
    }

    @Override
    Program compile() {
      List<Expr> all = new ArrayList<>(Stream.generate(() -> Expr.uniform(F64)).limit(5).toList());
      all.add(Expr.input(F32));
      Expr head = all.get(5).convert(F64).fma(all.get(0), all.get(1));
      return compile(
          all,
          Stream.concat(uniforms.stream(), tiles.inputs().stream()).toList(),
          new GapKernel.Target(
              head,
              head.abs().fma(head.like(LINE_LEEWAY), all.get(4)),
              head.add(all.get(2)),
              head.add(all.get(3))));
    }
  }

  private final class ByEstimate extends ByGaps {
    private final Column leeway = new Column(F64, 1);

    ByEstimate(double share) {
      leeway.setDouble(0, share);
      hasLeeway = share > 0;
    }

    @Override
    boolean begin() {
      return (isOriginal || !hasLeeway) && tiles.estimator().isQuick();
    }

    @Override
    void prepare() {

      tiles.estimator().run(TILE);
    }

    @Override
    Program compile() {
      Expr head = Expr.input(F64);
      Expr radius = Expr.input(F64);
      Expr share = Expr.uniform(F64);
      // An estimate that is only a rounding has no bound here.
      Expr wider =
          head.abs().fma(share, select(radius.lt(head.like(0)), head.like(Double.NaN), radius));
      return compile(
          List.of(share, head, radius),
          List.of(leeway, tiles.estimator().heads.get(0), tiles.estimator().radii.get(0)),
          new GapKernel.Target(
              head, wider, ErrorKernel.end(head, wider, -1), ErrorKernel.end(head, wider, 1)));
    }
  }
}
