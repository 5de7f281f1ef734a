package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** The text of a seeded function from two i64 to one, with no poison and no undefined behaviour. */
abstract class RandomProgram {
  private static final int STATEMENTS = 3;

  final Random random;
  final StringBuilder text = new StringBuilder();

  /** The i64 values in scope. */
  List<String> pool = new ArrayList<>(List.of("%a", "%b"));

  private int names;
  private int depth;

  RandomProgram(long seed) {
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  /** Emits something that gives an i64. */
  abstract String statement(boolean mayNest);

  /** An i64 that depends on both. */
  abstract String mix(String a, String b);

  /** Some statements in a scope of their own, and a value that depends on each. */
  String block(String... inScope) {
    List<String> outer = pool;
    pool = new ArrayList<>(outer);
    Collections.addAll(pool, inScope);
    depth++;
    String all = inScope.length > 0 ? inScope[0] : any();
    for (int i = depth == 1 ? STATEMENTS : 1 + random.nextInt(2); i > 0; i--) {
      pool.add(statement(depth < 3));
      all = mix(all, pool.get(pool.size() - 1));
    }
    depth--;
    pool = outer;
    return all;
  }

  String any() {
    return pool.get(random.nextInt(pool.size()));
  }

  String pick(String words) {
    String[] each = words.split(" ", -1);
    return each[random.nextInt(each.length)];
  }

  String fresh() {
    return "%v" + names++;
  }

  /** In a template, $0 is the first argument. */
  void line(String template, Object... arguments) {
    text.append(
            Pattern.compile("\\$(\\d)")
                .matcher(template)
                .replaceAll(found -> arguments[Integer.parseInt(found.group(1))].toString()))
        .append('\n');
  }

  String let(String template, Object... arguments) {
    String name = fresh();
    line(name + " = " + template, arguments);
    return name;
  }
}
