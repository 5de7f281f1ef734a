package org.ulpgate.conformance.accel;

import static org.ulpgate.interpreter.kernel.Expr.select;
import static org.ulpgate.interpreter.kernel.Program.TILE;
import static org.ulpgate.interpreter.kernel.ScalarType.F32;
import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ulpgate.interpreter.estimate.BlockReading;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Program;

/** Screens a tile with a {@link GapKernel}. */
abstract class GapLoop extends QuickLoop {
  private final GapKernel gaps;
  private final boolean hasLeeway;

  private GapLoop(Shared shared, boolean hasLeeway) {
    super(shared);
    this.gaps = new GapKernel(shared.grader());
    this.hasLeeway = hasLeeway;
  }

  @Override
  final void readBars(long[] first) {
    double ofError = tiles.thresholds().ofError(first);
    double ofExcess = tiles.thresholds().ofExcess(first);
    gaps.setBars(ofError, ofExcess);
    // An excess is never above its error.
    needsOwnRun =
        classifier.demandsEqualBits() || (classifier.excusesOwnRun() && ofExcess < ofError);
    ceiling =
        hasLeeway && absFloor == 0
            ? new Ceiling(ofError, Math.min(ofError, ofExcess), needsOwnRun, this instanceof ByLine)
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

  /** Any tail under the line's grain rounds as a fixed one of its sign does. */
  static final class ByLine extends GapLoop {
    private final List<Column> uniforms =
        Stream.generate(() -> new Column(F64, 1)).limit(5).toList();

    ByLine(Shared shared) {
      super(shared, true);
    }

    @Override
    boolean begin() {
      BlockReading.Line found = block.line.get().orElse(null);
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
              head.abs().fma(head.like(Ceiling.LINE_LEEWAY), all.get(4)),
              head.add(all.get(2)),
              head.add(all.get(3))));
    }
  }

  /** By whatever way the {@link Estimator} has in use, widened by a share. */
  static final class ByEstimate extends GapLoop {
    private final Column leeway = new Column(F64, 1);

    ByEstimate(Shared shared, double share) {
      super(shared, share > 0);
      leeway.setDouble(0, share);
    }

    @Override
    boolean begin() {
      return (block.isOriginal || leeway.getDouble(0) == 0) && tiles.estimator().isQuick();
    }

    @Override
    void prepare() {
      super.prepare();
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
