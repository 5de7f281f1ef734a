package org.ulpgate.conformance.accel;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Engine;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Program;
import org.ulpgate.interpreter.kernel.ScalarType;

/** Counts the lanes of a whole tile by key, with one quick pass for every few keys that it has. */
final class KeyCounter {
  private static final int KEYS_PER_PASS = 4;

  /** No lane has this key. */
  private static final int NONE = Integer.MAX_VALUE;

  /** Hears how many lanes have a key. */
  interface Sink {
    void accept(int key, int lanes);
  }

  private final int[] keys;
  private final List<Column> wanted =
      Stream.generate(() -> new Column(ScalarType.I32, 1)).limit(KEYS_PER_PASS).toList();
  private final Program matches;

  /** The keys met so far. Each moves forward when it is met again. */
  private int[] known = {};

  KeyCounter(Engine engine, Column keys) {
    this.keys = (int[]) keys.array();
    Expr key = Expr.input(ScalarType.I32);
    List<Expr> sought = wanted.stream().map(column -> Expr.uniform(ScalarType.I32)).toList();
    Kernel kernel =
        Kernel.of(
            Stream.concat(sought.stream(), Stream.of(key)).toList(),
            List.of(),
            sought.stream().map(key::eq).toList());
    this.matches =
        engine
            .compile(kernel)
            .bind(Stream.concat(wanted.stream(), Stream.of(keys)).toList(), List.of());
  }

  /** Tells of each key that is not negative, given how many lanes have one. */
  void count(int lanes, Sink sink) {
    int left = lanes;
    int met = 0;
    for (int first = 0; left > 0; first += KEYS_PER_PASS) {
      if (first == known.length) {
        learn();
      }
      for (int i = 0; i < KEYS_PER_PASS; i++) {
        wanted.get(i).set(0, known[first + i]);
      }
      matches.run(Program.TILE);
      for (int i = 0; i < KEYS_PER_PASS; i++) {
        int key = known[first + i];
        if (matches.tally(i) > 0) {
          sink.accept(key, matches.tally(i));
          left -= matches.tally(i);
          System.arraycopy(known, met, known, met + 1, first + i - met);
          known[met++] = key;
        }
      }
    }
  }

  /** Appends the tile's new keys, in whole passes. */
  private void learn() {
    Set<Integer> old = Arrays.stream(known).boxed().collect(Collectors.toSet());
    int[] fresh = Arrays.stream(keys).filter(key -> key >= 0 && old.add(key)).toArray();
    int length = known.length;
    known = Arrays.copyOf(known, length + (fresh.length / KEYS_PER_PASS + 1) * KEYS_PER_PASS);
    Arrays.fill(known, length, known.length, NONE);
    System.arraycopy(fresh, 0, known, length, fresh.length);
  }

  /** The first lane from some lane on whose key lies between two; {@link Program#TILE} if none. */
  int find(int from, int least, int most) {
    int lane = from;
    while (lane < keys.length && (keys[lane] < least || keys[lane] > most)) {
      lane++;
    }
    return lane;
  }
}
