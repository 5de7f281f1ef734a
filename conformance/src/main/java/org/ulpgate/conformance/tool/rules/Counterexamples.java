package org.ulpgate.conformance.tool.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.strategy.enumerate.InputSpace;
import org.ulpgate.conformance.strategy.generate.Choices;
import org.ulpgate.conformance.strategy.generate.Inputs;
import org.ulpgate.conformance.strategy.generate.SeededChoices;
import org.ulpgate.conformance.strategy.smt.Proof;
import org.ulpgate.conformance.strategy.smt.Prover;
import org.ulpgate.conformance.strategy.smt.Simplifier;
import org.ulpgate.conformance.tool.rules.RuleResult.Method;
import org.ulpgate.interpreter.compile.SimdEngine;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.Range;
import org.ulpgate.interpreter.kernel.ScalarType;

/** Looks for the smallest input on which a kernel's one output is true. */
final class Counterexamples {
  /** Enough for three operands of i8. */
  private static final int MAX_ENUMERATED_BITS = 24;

  private static final int MAX_PLAIN_BITS = 18;
  private static final int SAMPLES = 1 << 16;
  private static final int SMALL_VALUES = 256;

  private final Kernel violation;
  private final List<ScalarType> types;
  private Method method = Method.EXHAUSTIVE;
  private long @Nullable [] smallest;
  private long count;

  private Counterexamples(Kernel violation) {
    this.violation = violation;
    this.types = violation.inputTypes();
  }

  static Counterexamples of(Kernel violation) {
    Counterexamples hunt = new Counterexamples(violation);
    int bits = new InputSpace(hunt.types).bits();
    if (Simplifier.isFalse(violation)) {
      hunt.method = bits <= MAX_ENUMERATED_BITS ? Method.EXHAUSTIVE : Method.PROVED;
    } else if (bits <= MAX_ENUMERATED_BITS) {
      hunt.enumerate(bits);
    } else {
      hunt.proveOrSearch();
    }
    return hunt;
  }

  Method method() {
    return method;
  }

  long @Nullable [] smallest() {
    return smallest;
  }

  long count() {
    return count;
  }

  private void enumerate(int bits) {
    Engine engine = bits <= MAX_PLAIN_BITS ? Engine.PLAIN : SimdEngine.orPlain();
    List<Column> inputs = Column.tiles(types);
    Column violated = Column.tile(ScalarType.BOOL);
    Program program = engine.compile(violation).bind(inputs, List.of(violated));
    int lanes = Math.min(Program.TILE, 1 << bits);
    for (int start = 0; start < 1 << bits; start += lanes) {
      int shift = 0;
      for (Column column : inputs) {
        long mask = column.type().mask();
        for (int lane = 0; lane < lanes; lane++) {
          column.set(lane, ((start + lane) >>> shift) & mask);
        }
        shift += column.type().width();
      }
      program.run(lanes);
      for (int lane = 0; lane < lanes; lane++) {
        if (violated.get(lane) != 0) {
          long[] input = new long[types.size()];
          Column.gather(inputs, lane, input);
          count++;
          offer(input);
        }
      }
    }
  }

  private void proveOrSearch() {
    Proof proof = Prover.never(violation, Prover.FULL_EFFORT / 10);
    method = proof instanceof Proof.Proved ? Method.PROVED : Method.SEARCH;
    if (proof instanceof Proof.Counterexample found) {
      offer(found.input());
    }
    Inputs inputs = new Inputs(types.stream().map(Range::all).toList());
    Choices choices = new SeededChoices(0, 0);
    long[] input = new long[types.size()];
    for (int i = 0; method == Method.SEARCH && smallest == null && i < SAMPLES; i++) {
      inputs.draw(choices, input);
      tryInput(input);
    }
    if (smallest != null) {
      count = 1;
      shrink(smallest);
    }
  }

  /** Tries each value in turn as a small one, with fewer bits set, and halved. */
  private void shrink(long[] start) {
    for (int i = 0; i < start.length; i++) {
      ScalarType type = types.get(i);
      for (int small = -SMALL_VALUES; small <= SMALL_VALUES; small++) {
        tryWith(start, i, type.fromOrdinal(small));
      }
      for (int bit = 0; bit < type.width(); bit++) {
        tryWith(start, i, start[i] & ~(1L << bit));
      }
      tryWith(start, i, type.fromOrdinal(type.ordinal(start[i]) / 2));
    }
    if (smallest != null && isSmaller(smallest, start)) {
      shrink(smallest);
    }
  }

  private void tryWith(long[] input, int position, long bits) {
    long[] changed = input.clone();
    changed[position] = bits & types.get(position).mask();
    tryInput(changed);
  }

  private void tryInput(long[] input) {
    if (violation.evaluate(input)[0] != 0) {
      offer(input.clone());
    }
  }

  private void offer(long[] input) {
    if (smallest == null || isSmaller(input, smallest)) {
      smallest = input;
    }
  }

  /** Compares the first values that differ: the one nearer to zero is smaller. */
  private boolean isSmaller(long[] a, long[] b) {
    for (int i = 0; i < a.length; i++) {
      if (a[i] != b[i]) {
        return Long.compareUnsigned(rank(types.get(i), a[i]), rank(types.get(i), b[i])) < 0;
      }
    }
    return false;
  }

  private static long rank(ScalarType type, long bits) {
    long ordinal = type.ordinal(bits);
    return (ordinal << 1) ^ (ordinal >> 63);
  }
}
