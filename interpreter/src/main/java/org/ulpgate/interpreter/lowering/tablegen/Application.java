package org.ulpgate.interpreter.lowering.tablegen;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.lowering.Builder;
import org.ulpgate.interpreter.lowering.Lowering;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.ShapeLowerings;
import org.ulpgate.interpreter.lowering.Term;

/** One application of a file's patterns to a module. It stops patterns that would never end. */
final class Application implements Lowering {
  /** Of the ops built for one op of the module. */
  private static final int MAX_OPS = 100_000;

  private static final int MAX_DEPTH = 100;

  /** A pattern as it was applied to operands of some types. */
  private record Use(Pattern pattern, List<Type> types) {}

  private final List<Pattern> byBenefit;
  private final Function<Op, List<Pattern>> forModuleOp;

  /** For each value built, the uses that led to it. */
  private final Map<Value, List<Use>> origins = new HashMap<>();

  private int built;
  private boolean matched;
  private boolean illTyped;
  private @Nullable String refusal;

  /** {@code forModuleOp} gives the patterns to try on an op that the module came with. */
  Application(List<Pattern> byBenefit, Function<Op, List<Pattern>> forModuleOp) {
    this.byBenefit = byBenefit;
    this.forModuleOp = forModuleOp;
  }

  LoweringSet.Lowered to(ModuleOp module, String name) {
    Map<String, Lowering> table = new HashMap<>();
    for (Pattern pattern : byBenefit) {
      table.put(NamedOp.of(pattern.source()).definition().name(), this);
    }
    table.put("chlo.constant_like", ShapeLowerings::constantLike);
    return new LoweringSet(name, table).apply(module);
  }

  /** Whether the source of any pattern matched. */
  boolean hasMatched() {
    return matched;
  }

  /** Why the first pattern that matched in vain could not be applied. */
  Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }

  boolean wasIllTyped() {
    return illTyped;
  }

  @Override
  public @Nullable Term apply(Op op, Builder builder, List<Term> operands) {
    List<Use> origin = origins.getOrDefault(op.results().get(0), List.of());
    built = origin.isEmpty() ? 0 : built;
    for (Pattern pattern : origin.isEmpty() ? forModuleOp.apply(op) : byBenefit) {
      Optional<Match> match = Match.of(pattern, op, builder, operands);
      if (match.isPresent()) {
        matched = true;
        Use use = new Use(pattern, Value.types(op.operands()));
        requireUsable(use, origin);
        List<Use> uses = Stream.concat(origin.stream(), Stream.of(use)).toList();
        return expand(pattern, new Expansion(match.get()), op, builder, uses);
      }
    }
    return null;
  }

  private void requireUsable(Use use, List<Use> origin) {
    Pattern pattern = use.pattern();
    if (pattern.problem().isPresent()) {
      throw refuse(pattern.problem().get());
    }
    if (origin.contains(use)) {
      throw refuse(pattern.location() + ": the pattern applies to its own result without end");
    }
    if (built > MAX_OPS || origin.size() >= MAX_DEPTH) {
      String limit = built > MAX_OPS ? MAX_OPS + " ops" : MAX_DEPTH + " levels";
      throw refuse(pattern.location() + ": the patterns expand past the limit of " + limit);
    }
  }

  private Declined refuse(String reason) {
    refusal = refusal == null ? reason : refusal;
    return new Declined(reason);
  }

  private Term expand(
      Pattern pattern, Expansion expansion, Op op, Builder builder, List<Use> uses) {
    Value value;
    try {
      value = expansion.replacement(pattern.results(), op.results().get(0).type());
    } catch (BadInputException | UnsupportedException e) {
      illTyped |= e instanceof BadInputException;
      throw refuse(String.valueOf(e.getMessage()));
    }
    for (Op made : expansion.ops) {
      builder.adopt(made);
      origins.put(made.results().get(0), uses);
    }
    built += expansion.ops.size();
    return new Term(builder, value);
  }
}
