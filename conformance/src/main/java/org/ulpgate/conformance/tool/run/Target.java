package org.ulpgate.conformance.tool.run;

import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.lowering.LoweringSet;

/** Something to check: a {@link Pair}, {@link Compiled} code, or the reason why there is none. */
public sealed interface Target permits Pair, Compiled, Target.Declined {

  /** A lowering that does not apply. Its result is already known. */
  record Declined(Result result) implements Target {}

  /** That of its result, but for the machine. */
  default String title() {
    if (this instanceof Compiled code) {
      return code.source().result(code.backend().name()).title();
    }
    return (this instanceof Pair pair
            ? pair.result(Verdict.UNDECIDED, null)
            : ((Declined) this).result())
        .title();
  }

  /** One op and what a set of lowerings makes of it. */
  static Target lowering(String op, ElementType type, LoweringSet lowerings) {
    ModuleOp source = Modules.ofOneOp(op, type);
    LoweringSet.Lowered lowered = lowerings.apply(source);
    if (lowered.declined().isEmpty() && lowered.rewritten() > 0) {
      return new Pair(op, lowerings.name(), source, lowered.module());
    }
    String reason =
        lowered.declined().isEmpty()
            ? lowerings.name() + " has no lowering of " + op + " for " + type.shortName()
            : lowered.declined().get(0);
    // A module of one op has the op's name as its place.
    String place = op + ": ";
    String message = reason.startsWith(place) ? reason.substring(place.length()) : reason;
    return new Declined(
        new Result(op, type.shortName(), lowerings.name(), Verdict.UNSUPPORTED, message, null));
  }
}
