package org.ulpgate.conformance.tool.run;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.strategy.Effort;

/** Tells of the first failure of one check while the check goes on, or ends the check there. */
public final class FailureWatch {
  /** For work whose failures nobody waits for, or that are not those of the check. */
  static final FailureWatch NONE = new FailureWatch(failure -> {}, false, true);

  private final Consumer<Result> listener;
  private final boolean stops;
  private volatile boolean isOver;
  private @Nullable Result first;

  /** The listener gets a failing result, whose figures are of as little as one input. */
  public FailureWatch(Consumer<Result> listener, boolean stops) {
    this(listener, stops, false);
  }

  private FailureWatch(Consumer<Result> listener, boolean stops, boolean isOver) {
    this.listener = listener;
    this.stops = stops;
    this.isOver = isOver;
  }

  Optional<Result> first() {
    return Optional.ofNullable(first);
  }

  boolean hasStopped() {
    return stops && isOver;
  }

  /** The same effort, which also stops when the watch does. */
  Effort over(Effort effort) {
    return effort.until(this::hasStopped);
  }

  /** Asks for a failure, unless there has been one. */
  void poll(Supplier<Optional<Result>> soFar) {
    if (!isOver) {
      soFar.get().filter(result -> result.verdict() == Verdict.FAIL).ifPresent(this::tell);
    }
  }

  private void tell(Result failure) {
    first = failure;
    isOver = true;
    listener.accept(failure);
  }

  /** Looks at a part that is over, since its failure may have come after the last poll. */
  Part seen(Part part) {
    poll(() -> Optional.of(part.decided(false)));
    return part;
  }

  /** Does a part of the check, unless the check has ended. */
  Part run(Result open, Supplier<Part> work) {
    return hasStopped()
        ? Part.undone(open.with(Verdict.UNDECIDED, "not checked", null), Shard.WHOLE)
        : seen(work.get());
  }

  /** All parts of the check; if it was cut short, the failing ones say that they ended it. */
  List<Part> close(List<Part> parts) {
    boolean isCutShort =
        hasStopped() && parts.stream().anyMatch(part -> part.work().done() < part.work().owed());
    return parts.stream()
        .map(
            part ->
                isCutShort && part.decided(false).verdict() == Verdict.FAIL
                    ? part.endingTheCheck()
                    : part)
        .toList();
  }
}
