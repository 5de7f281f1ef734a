package org.ulpgate.conformance.spec;

import java.util.Optional;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Kernel;

/** The side of a problem that is judged. It gives the results, then the status if there is one. */
public interface Implementation {
  long[] evaluate(long... input);

  /** For tiles of inputs. */
  Engine.Compiled compile(Engine engine);

  /** Present if the implementation can be read as well as run. */
  Optional<Kernel> kernel();

  /** A lowered program, or results that a back end gave and that follow the arguments as inputs. */
  record Lowered(Kernel program) implements Implementation {
    @Override
    public long[] evaluate(long... input) {
      return program.evaluate(input);
    }

    @Override
    public Engine.Compiled compile(Engine engine) {
      return engine.compile(program);
    }

    @Override
    public Optional<Kernel> kernel() {
      return Optional.of(program);
    }
  }
}
