package org.ulpgate.conformance.tool.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.backend.Backend;
import org.ulpgate.conformance.backend.BackendException;
import org.ulpgate.conformance.backend.Session;
import org.ulpgate.conformance.backend.Signature;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.result.Shard;
import org.ulpgate.conformance.result.Verdict;
import org.ulpgate.conformance.spec.Problem;
import org.ulpgate.conformance.spec.Problem.Status;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.interpreter.eval.ScalarFunction;
import org.ulpgate.interpreter.kernel.Expr;

/** A source, and the compiled code that is to compute it. */
public record Compiled(Reference source, Backend backend) implements Target {

  /** The types that the back end takes and gives. */
  public Signature signature() {
    ScalarFunction function = source.function();
    return new Signature(function.arguments(), function.results());
  }

  /** A part for each result; or the one failure, if a library's function breaks down. */
  List<Part> measure(CheckOptions given, Effort effort, Shard shard, FailureWatch watch) {
    CheckOptions options = source.options(given);
    Result open = source.result(backend.name());
    int count = source.function().results().size();
    Effort share = effort.oneOf(count, effort.engine());
    List<Part> parts = new ArrayList<>();
    try {
      while (parts.size() < count && !effort.progress().isStopped()) {
        int output = parts.size();
        Result own = open.ofOutput(count > 1 ? output : null, List.of());
        parts.add(
            watch.run(
                own,
                () -> {
                  try (Session session = new Session(backend, signature(), effort.threads())) {
                    Problem problem =
                        source
                            .problem(output, options)
                            .withResultsFrom(session, source.function().kernel().inputCount());
                    Trial trial = source.trial(output, problem, options);
                    return new TrialRun(trial, own, share, shard.after(output), watch).run();
                  }
                }));
      }
    } catch (BackendException | CancellationException e) {
      // Ctrl-C reaches the back end too.
      if (!effort.progress().isStopped()) {
        if (e instanceof BackendException fault
            && backend.isLibrary()
            && fault.input().isPresent()) {
          return List.of(undefinedAt(fault.input().get(), e.getMessage(), options, effort));
        }
        throw e;
      }
    }
    if (parts.size() < count) {
      // With the back end gone, the one failure that was replayed is all that is left of a trial.
      Optional<Result> failure =
          watch
              .first()
              .filter(first -> Objects.requireNonNullElse(first.output(), 0) == parts.size());
      parts.add(Part.undone(failure.orElse(open), Shard.WHOLE));
    }
    return parts;
  }

  /** As for a lowering with undefined behaviour at the one input. No option allows it. */
  private Part undefinedAt(
      long[] input, @Nullable String message, CheckOptions options, Effort effort) {
    ScalarFunction function = source.function().only(0, 1);
    List<Expr> inputs = function.kernel().freshInputs();
    CheckOptions there =
        options
            .with(options.budget().withAllowed(Set.of()))
            .withInput(Arrays.stream(input).mapToObj("0x%x"::formatted).toArray(String[]::new));
    Problem undefined =
        new Problem(
            function.kernel(),
            function.kernel(),
            Problem.withStatus(inputs, function.kernel().inline(inputs), Status.UNDEFINED.code()),
            source.problem(0, options).parts(),
            function.exact(),
            false);
    Result open = source.result(backend.name()).with(Verdict.UNDECIDED, message, null);
    Part tried =
        new TrialRun(
                source.trial(0, undefined, there), open, effort, Shard.WHOLE, FailureWatch.NONE)
            .search();
    return new Part(open, Part.settled(open).work(), tried.measured()).endingTheCheck();
  }
}
