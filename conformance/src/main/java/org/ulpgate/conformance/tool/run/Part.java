package org.ulpgate.conformance.tool.run;

import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.numerics.measure.Defect;

/**
 * How far one trial has got. A check has one trial, or for tensors one at each choice of shapes.
 *
 * @param result final if nothing is due; else its verdict is open, and its figures, if any, are
 *     those of the pieces done
 * @param owed how many pieces fell to the shards that this speaks for
 * @param due how many pieces of work the trial has, in all shards together
 * @param patterns how many bit patterns a sweep visits, those outside the range included; 0 if it
 *     is no sweep
 */
public record Part(Result result, long done, long owed, long due, long patterns) {
  /** A result that took no work, so that every shard knows it. */
  static Part settled(Result result) {
    return new Part(result, 0, 0, 0, 0);
  }

  /** A trial that is one piece, and is not done. */
  static Part undone(Result open, Shard shard) {
    return new Part(open, 0, shard.shareOf(1), 1, 0);
  }

  /** Whether all its work fell to other shards. */
  boolean isElsewhere() {
    return owed == 0 && due > 0;
  }

  boolean isComplete() {
    return done == due;
  }

  /** Whether both are of the same trial, as far as they can tell. */
  boolean matches(Part other) {
    return due == other.due && patterns == other.patterns;
  }

  Part plus(Part other) {
    Figures own = result.figures();
    Figures more = other.result.figures();
    Figures both = own == null ? more : more == null ? own : own.plus(more);
    return new Part(
        result.with(result.verdict(), result.message(), both),
        done + other.done,
        owed + other.owed,
        due,
        patterns);
  }

  /** The result of a complete trial. Only here does a sweep come to be called exhaustive. */
  Result whole() {
    Figures figures = result.figures();
    if (figures == null) {
      return result;
    }
    if (patterns > 0) {
      if (figures.inputs() != patterns) {
        throw new IllegalStateException(
            "a sweep saw " + figures.inputs() + " of " + patterns + " inputs");
      }
      long outside = patterns - figures.domain().longValueExact();
      figures =
          figures.covering(Coverage.EXHAUSTIVE, patterns - outside, figures.leftOut() - outside);
    }
    return judged(result, figures);
  }

  /**
   * The result of the pieces done, as a search. It can pass only if none that is owed is missing.
   */
  Result sofar() {
    Figures figures = result.figures();
    if (figures == null) {
      return result;
    }
    // Amid a sweep, inputs outside the range are not told from others that were left out.
    long unknown =
        patterns > 0 && figures.domain().longValueExact() < patterns ? figures.leftOut() : 0;
    Figures tried =
        figures.covering(Coverage.SEARCH, figures.inputs() - unknown, figures.leftOut() - unknown);
    return done == owed || figures.firstFailure().isPresent()
        ? judged(result, tried)
        : result.with(Verdict.UNDECIDED, result.message(), tried);
  }

  /** Gives a result the figures of its inputs, and the verdict that follows from them. */
  static Result judged(Result open, Figures figures) {
    if (figures.firstFailure().isPresent()) {
      return open.with(Verdict.FAIL, open.message(), figures);
    }
    long unspecified =
        figures.defects().stream()
            .filter(
                found ->
                    found.kind() == Defect.UNSPECIFIED && found.cases().example().got().isEmpty())
            .mapToLong(found -> found.cases().count())
            .sum();
    if (figures.leftOut() + unspecified == figures.inputs()) {
      String reason = unspecified == 0 ? "left out" : "left out, or its result is unspecified";
      return open.with(Verdict.UNDECIDED, "every input was " + reason, figures);
    }
    return open.with(
        figures.undecided().isPresent() ? Verdict.UNDECIDED : Verdict.PASS,
        open.message(),
        figures);
  }
}
