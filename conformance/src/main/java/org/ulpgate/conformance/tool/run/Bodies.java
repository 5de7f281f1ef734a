package org.ulpgate.conformance.tool.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.interpreter.stage.Raised;

/** Checks a pair with loops, memory or low-level ops as the plain pairs that it is raised to. */
public final class Bodies {
  private Bodies() {}

  private static Pair plain(Pair pair, Raised.Body body) {
    return new Pair(
        pair.name(), pair.lowering(), body.source(), body.lowered(), pair.output(), pair.isExact());
  }

  /** The one plain pair that says all about a pair, if there is one. */
  public static Optional<Pair> sole(Pair pair) {
    if (!pair.isStaged()) {
      return Optional.of(pair);
    }
    try {
      Raised raised = Raised.of(pair.source(), pair.lowered());
      return raised.bodies().size() == 1 && raised.bounds().isEmpty()
          ? Optional.of(plain(pair, raised.bodies().get(0)))
          : Optional.empty();
    } catch (UnsupportedException e) {
      return Optional.empty();
    }
  }

  /** The plain pair that a result's figures are of. */
  static Pair behind(Pair pair, Result result) {
    return pair.isStaged()
        ? plain(pair, Raised.of(pair.source(), pair.lowered()).bodies().get(result.body()))
        : pair;
  }

  static List<Part> measure(Pair pair, Checker checker, Shard shard) {
    Raised raised = Raised.of(pair.source(), pair.lowered());
    Checker share = checker.oneOf(raised.bodies().size() + raised.bounds().size());
    boolean isBounded = true;
    for (Raised.Body bound : raised.bounds()) {
      Pair test = new Pair(pair.name(), null, bound.source(), bound.lowered());
      List<Part> parts = share.unwatched().plain(test, Shard.WHOLE);
      // Its verdict is not asked, since the options may allow a mismatch.
      Findings findings = new Findings(parts, MachineModel.IEEE);
      Figures figures = findings.result().figures();
      if (figures == null || !findings.isComplete()) {
        return pair.settled(Verdict.UNDECIDED, findings.result().message());
      }
      if (!figures.defects().isEmpty()) {
        return pair.settled(Verdict.UNSUPPORTED, bound.note());
      }
      isBounded &= figures.coverage() != Coverage.SEARCH;
    }
    List<Part> parts = new ArrayList<>();
    for (int index = 0; index < raised.bodies().size(); index++) {
      Raised.Body body = raised.bodies().get(index);
      for (Part part : share.plain(plain(pair, body), shard.after(parts.size()))) {
        parts.add(noted(part, index, body.note(), body.isComplete() && isBounded));
      }
    }
    return parts.isEmpty()
        ? pair.settled(Verdict.UNDECIDED, "the source has no result at any shapes tried")
        : parts;
  }

  /** Trying every input of a body that stands for less than the whole is only a search. */
  private static Part noted(Part part, int body, String note, boolean isComplete) {
    Result result = part.result().ofBody(body);
    Measured proof = part.proof();
    String message =
        Stream.of(note, result.message())
            .filter(each -> each != null && !each.isEmpty())
            .collect(Collectors.joining("; "));
    return new Part(
        result.with(result.verdict(), message.isEmpty() ? null : message, result.figures()),
        isComplete ? part.work() : part.work().asSearch(),
        part.measured(),
        isComplete || proof == null ? proof : proof.withProof(Optional.empty(), Optional.empty()));
  }
}
