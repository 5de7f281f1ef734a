package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.raised.RaisedOps;
import org.ulpgate.interpreter.stage.Graph.Node;
import org.ulpgate.interpreter.stage.Val.Grid;

/**
 * The state of a run along each way that its inputs may take. A condition that depends on them
 * forks the state, and where the ways meet again their values are joined by selects.
 */
final class Forks {
  /** The current path ends here: its behaviour is undefined, or it has been followed far enough. */
  static final class Ended extends RuntimeException {
    Ended() {
      super(null, null, false, false);
    }
  }

  /** What one path knows. */
  static final class State {
    /** By name, since a use may be read before its definition. */
    Map<String, Val> values = new HashMap<>();

    /** The stores that not every path has made. */
    Map<Memory.Place, Memory.Piece> stores = new HashMap<>();

    /** All that holds on it. Empty for the one path that every input takes. */
    List<Val> conditions = List.of();
  }

  private final SymbolicRun run;
  private final Emitter s;
  private final int maxForks;
  State state = new State();

  /** Where a path forked more often than allowed, and so was not followed. */
  final Set<Node> overruns = new LinkedHashSet<>();

  Forks(SymbolicRun run, int maxForks) {
    this.run = run;
    this.s = run.scalars;
    this.maxForks = maxForks;
  }

  Val reached() {
    return all(state.conditions);
  }

  private Val all(List<Val> conditions) {
    return conditions.stream().reduce(s.bool(true), s::and);
  }

  /** To be thrown where behaviour is undefined. */
  RuntimeException undefined(String problem) {
    if (state.conditions.isEmpty()) {
      return new SymbolicRun.Fault(run.op, run.op.name() + " " + problem);
    }
    s.op(RaisedOps.ASSUME, s.not(reached()));
    return new Ended();
  }

  /** A condition to branch on: a constant if the path settles it. */
  Val settle(Val condition) {
    run.op.require(s.cell(condition).type().isBool(), "needs a condition of i1");
    if (Emitter.isKnown(condition)) {
      return condition;
    }
    s.use(SymbolicRun.unmixed(s.cell(condition)));
    boolean holds = state.conditions.contains(condition);
    return holds || state.conditions.contains(s.not(condition)) ? s.bool(holds) : condition;
  }

  /** A copy of the current state, for the inputs on which a condition holds. */
  State where(Val condition) {
    run.count(state.values.size() / 8 + state.stores.size() / 8);
    State copy = new State();
    copy.values.putAll(state.values);
    copy.stores.putAll(state.stores);
    copy.conditions = Stream.concat(state.conditions.stream(), Stream.of(condition)).toList();
    return copy;
  }

  /** Does work in a state. Null if the path ends there. */
  @Nullable State follow(State start, Runnable work) {
    state = start;
    if (start.conditions.size() > maxForks) {
      overruns.add(SymbolicRun.unmixed(s.cell(reached())).node());
      return null;
    }
    try {
      work.run();
      return state;
    } catch (Ended e) {
      return null;
    }
  }

  /** Goes on in the one state that is left of those that forked from a path. */
  void resume(@Nullable State sole, List<Val> conditions) {
    if (sole == null) {
      throw new Ended();
    }
    state = sole;
    state.conditions = conditions;
    if (conditions.isEmpty()) {
      run.memory.commit(state.stores);
    }
  }

  /** One state for the inputs of both. A value that only one of them has is out of scope. */
  @Nullable State merge(@Nullable State a, @Nullable State b) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    int shared = 0;
    while (shared < Math.min(a.conditions.size(), b.conditions.size())
        && a.conditions.get(shared).equals(b.conditions.get(shared))) {
      shared++;
    }
    Val inA = all(a.conditions.subList(shared, a.conditions.size()));
    Val inB = all(b.conditions.subList(shared, b.conditions.size()));
    State both = new State();
    a.values.forEach(
        (name, value) -> {
          Val other = b.values.get(name);
          if (other != null) {
            both.values.put(name, s.join(inA, value, other));
          }
        });
    both.stores = run.memory.join(inA, a.stores, b.stores);
    both.conditions = new ArrayList<>(a.conditions.subList(0, shared));
    if (!inA.equals(s.not(inB)) && !inB.equals(s.not(inA))) {
      both.conditions.add(s.or(inA, inB));
    }
    return both;
  }

  /** The results of one arm or the other. */
  List<Val> branch(Val condition, Supplier<List<Val>> whenTrue, Supplier<List<Val>> whenFalse) {
    Val taken = settle(condition);
    if (Emitter.isKnown(taken)) {
      return (s.known(taken) != 0 ? whenTrue : whenFalse).get();
    }
    List<Val> before = state.conditions;
    State otherwise = where(s.not(taken));
    State first = follow(where(taken), () -> carry("if", whenTrue.get()));
    State second = follow(otherwise, () -> carry("if", whenFalse.get()));
    resume(merge(first, second), before);
    return carried("if");
  }

  /** Runs a body for as long as a test holds. Both keep their values by {@link #carry}. */
  void loop(Supplier<Val> test, Runnable body) {
    List<Val> before = state.conditions;
    List<State> finished = new ArrayList<>();
    Runnable iteration =
        () -> {
          run.countIteration();
          Val again = settle(test.get());
          if (!Emitter.isKnown(again)) {
            finished.add(where(s.not(again)));
            state = where(again);
          } else if (s.known(again) == 0) {
            finished.add(state);
            throw new Ended();
          }
          body.run();
        };
    for (State going = state; going != null; ) {
      going = follow(going, iteration);
    }
    State merged = null;
    for (int i = finished.size() - 1; i >= 0; i--) {
      merged = merge(finished.get(i), merged);
    }
    resume(merged, before);
  }

  /** Keeps values in the state, under a key that is no value's name, so that they are joined. */
  void carry(String key, List<Val> values) {
    state.values.put(" " + key, Grid.of(values));
  }

  List<Val> carried(String key) {
    if (state.values.get(" " + key) instanceof Grid values) {
      return values.items();
    }
    throw run.op.error("gives different numbers of values on different paths");
  }
}
