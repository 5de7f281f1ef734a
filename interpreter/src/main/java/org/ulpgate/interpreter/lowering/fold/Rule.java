package org.ulpgate.interpreter.lowering.fold;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Value;

/**
 * A pattern and what replaces it. The forms of one rule share a name.
 *
 * <p>A rule sees the constants that it matched only as expressions. So one call of {@link #apply}
 * speaks for all their values: the canonicaliser evaluates the result, and a checker quantifies
 * over it.
 */
public final class Rule {
  /** Builds the value that replaces a match, or declines with null. */
  interface Body {
    @Nullable Value apply(RuleMatch match);
  }

  private final String name;
  private final RulePattern pattern;
  private final Body body;

  Rule(String name, String pattern, Body body) {
    this.name = name;
    this.pattern = RulePattern.parse(pattern);
    this.body = body;
  }

  /** A rule that goes by its pattern. */
  Rule(String pattern, Body body) {
    this(pattern, pattern, body);
  }

  /** Replaces a pattern by one of its own leaves. */
  static Rule keeping(String leaf, String pattern) {
    return new Rule(pattern, match -> match.value(leaf));
  }

  public String name() {
    return name;
  }

  public RulePattern pattern() {
    return pattern;
  }

  /**
   * What the rule makes of an op.
   *
   * @param definitions the op that gives each value, as far as known
   */
  public Optional<Rewrite> apply(Op op, Map<Value, Op> definitions) {
    RuleMatch match = new RuleMatch(op, definitions);
    Value result = match.binds(pattern) ? body.apply(match) : null;
    return result == null ? Optional.empty() : Optional.of(match.finish(result));
  }
}
