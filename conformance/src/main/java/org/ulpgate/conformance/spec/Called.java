package org.ulpgate.conformance.spec;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;

/** Calls compiled code, and passes its results through the problem's lowered kernel. */
public record Called(Problem problem, CompiledCode code) implements Implementation {
  @Override
  public long[] evaluate(long... input) {
    return problem.lowered().evaluate(problem.withResults(input));
  }

  @Override
  public Engine.Compiled compile(Engine engine) {
    return (inputs, outputs) -> new Tiles(engine, inputs, outputs);
  }

  @Override
  public Optional<Kernel> kernel() {
    return Optional.empty();
  }

  /** One thread's calls. */
  public final class Tiles implements Program {
    private final List<Column> columns;
    private final CompiledCode.Runner runner;
    private final Program judged;

    private Tiles(Engine engine, List<Column> inputs, List<Column> outputs) {
      List<ScalarType> types = problem.lowered().inputTypes();
      List<Column> results = Column.tiles(types.subList(inputs.size(), types.size()));
      this.columns = Stream.concat(inputs.stream(), results.stream()).toList();
      this.runner = code.bind(engine, inputs, results, problem.isLeftOut());
      this.judged = engine.compile(problem.lowered()).bind(columns, outputs);
    }

    /** The inputs, then the code's results. */
    public List<Column> columns() {
      return columns;
    }

    public CompiledCode.Runner runner() {
      return runner;
    }

    @Override
    public void run(int count) {
      runner.run(count);
      judged.run(count);
    }

    /** Like {@link #run}, for the tile at a place of the runner's stream. */
    public void runAt(long place, int count) {
      runner.load(place);
      judged.run(count);
    }

    @Override
    public int tally(int index) {
      return judged.tally(index);
    }

    @Override
    public void assume(List<Range> ranges, long lanes) {
      judged.assume(ranges, lanes);
    }
  }
}
