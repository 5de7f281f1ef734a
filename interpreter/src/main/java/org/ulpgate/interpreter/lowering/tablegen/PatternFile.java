package org.ulpgate.interpreter.lowering.tablegen;

import java.util.Comparator;
import java.util.List;
import org.ulpgate.interpreter.ir.BadInputException;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.text.Source;

/** The rewrite patterns of one TableGen file and of those that it includes. */
public final class PatternFile {
  /** What comes of trying one pattern on one element type. */
  public sealed interface Outcome {}

  /** The pattern's source as a program, and what the file's patterns make of it. */
  public record Applied(ModuleOp source, ModuleOp lowered) implements Outcome {}

  /** The pattern is not for the type. */
  public record Excluded() implements Outcome {}

  /** The pattern may be for the type, but cannot be applied; the reason starts with a place. */
  public record Unsupported(String reason) implements Outcome {}

  private final String name;
  private final List<Pattern> patterns;
  private final List<Pattern> byBenefit;

  private PatternFile(Source source, Limits limits) {
    this.name = source.name();
    List<Token> tokens = Lexer.tokens(source, new Includes(limits), 0);
    this.patterns = List.copyOf(Statements.patterns(tokens, limits));
    this.byBenefit =
        patterns.stream()
            .filter(pattern -> pattern.op().isPresent())
            .sorted(Comparator.comparingInt(pattern -> -pattern.benefit()))
            .toList();
  }

  /**
   * Reads TableGen.
   *
   * @throws BadInputException if it is malformed
   */
  public static PatternFile of(Source source) {
    return of(source, Limits.DEFAULT);
  }

  /** As {@link #of(Source)}, within other limits. */
  public static PatternFile of(Source source, Limits limits) {
    return limits.withStack(() -> new PatternFile(source, limits));
  }

  /** In the order of the file, the unsupported ones included. */
  public List<Pattern> patterns() {
    return patterns;
  }

  /** Lowers until no pattern applies. Of several that match, the first of most benefit does. */
  public LoweringSet.Lowered apply(ModuleOp module) {
    return new Application(byBenefit, op -> byBenefit).to(module, name);
  }

  /** Applies one pattern to its own source, and then any of the file's to the result. */
  public Outcome instantiate(Pattern pattern, ElementType type) {
    if (pattern.op().isEmpty()) {
      return new Unsupported(pattern.problem().orElseThrow());
    }
    ModuleOp source;
    try {
      source = Expansion.ofSource(pattern.source(), type);
    } catch (BadInputException e) {
      return new Excluded();
    } catch (UnsupportedException e) {
      return new Unsupported(pattern.problem().orElse(String.valueOf(e.getMessage())));
    }
    List<Value> root = source.entry().body().results();
    Application application =
        new Application(byBenefit, op -> op.results().equals(root) ? List.of(pattern) : List.of());
    LoweringSet.Lowered lowered = application.to(source, name);
    // Upstream's pattern for conj is for complex types, although no constraint says so.
    boolean realConj = pattern.op().get().equals("chlo.conj") && !type.isComplex();
    if (!application.hasMatched() || (realConj && application.wasIllTyped())) {
      return new Excluded();
    }
    return lowered.declined().isEmpty()
        ? new Applied(source, lowered.module())
        : new Unsupported(application.refusal().orElse(lowered.declined().get(0)));
  }
}
