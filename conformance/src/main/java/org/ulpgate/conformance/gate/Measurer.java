package org.ulpgate.conformance.gate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.gate.baseline.Measurement;
import org.ulpgate.conformance.gate.config.Candidate;
import org.ulpgate.conformance.gate.config.GateCheck;
import org.ulpgate.conformance.gate.config.Once;
import org.ulpgate.conformance.job.ReplayCommand;
import org.ulpgate.conformance.result.Coverage;
import org.ulpgate.conformance.result.Figures;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.score.Effort;
import org.ulpgate.conformance.shard.ResultCodec;
import org.ulpgate.interpreter.ir.BadInputException;

/** Gets the result of one check, from the cache where it can. */
final class Measurer {
  private final GateCheck check;
  private final Candidate candidate;
  private final Setup setup;
  private final Cache cache;
  private final List<String> unfitInputs = new ArrayList<>();
  private boolean isCached = true;

  /** Asking for it loads the SIMD compiler. */
  private final Supplier<Effort> effort;

  Measurer(GateCheck check, Setup setup, Cache cache) {
    this.check = check;
    this.candidate = check.candidate();
    this.setup = setup;
    this.cache = cache;
    this.effort = new Once<>(() -> setup.ulpgate().withListener(setup.listener()).effort());
  }

  /** Whether nothing has been measured anew so far. */
  boolean isCached() {
    return isCached;
  }

  /** Parses the programs, unless a cached result shows that they parse. */
  void prepare() {
    if (cache.get(key("result", check.options())).isEmpty()) {
      var unused = candidate.job();
    }
  }

  /**
   * A search is led by the lowering and sized by its cost, so after an edit it may miss what it
   * found before. It is therefore run to the recorded size, and on the recorded inputs.
   */
  Result measure(Optional<Measurement> recorded) {
    CheckOptions options = check.options();
    Result result = usable(() -> result(options));
    Figures figures = result.figures();
    if (figures == null || figures.coverage() != Coverage.SEARCH || recorded.isEmpty()) {
      return result;
    }
    Measurement before = recorded.get();
    if (before.isSearchAt(options)
        && figures.inputs() < before.inputs()
        && options.samples().isEmpty()) {
      result = Retries.merge(usable(() -> result(options.withSamples(before.inputs()))), result);
    }
    List<List<String>> inputs = new ArrayList<>(before.recordedInputs());
    inputs.removeAll(Measurement.of(figures, options).recordedInputs());
    for (List<String> input : inputs) {
      try {
        result = Retries.merge(result, result(options.withInput(input.toArray(String[]::new))));
      } catch (UsageException e) {
        unfitInputs.add(String.join(",", input));
      }
    }
    return result;
  }

  /** The recorded inputs that the programs no longer take. */
  List<String> unfitInputs() {
    return unfitInputs;
  }

  private <T> T usable(Supplier<T> work) {
    try {
      return work.get();
    } catch (UsageException e) {
      throw new BadInputException(check.at(), check.name() + ": " + e.getMessage());
    }
  }

  private Result result(CheckOptions options) {
    String key = key("result", options);
    Optional<Result> cached = cache.get(key).flatMap(Measurer::decoded);
    if (cached.isPresent()) {
      return cached.get();
    }
    Result result = setup.limits().withStack(() -> candidate.job().check(options, effort.get()));
    isCached = false;
    if (setup.listener().isStopped()) {
      throw new CancellationException("the gate was stopped");
    }
    // Why there is no proof may lie with this machine: it may be unable to load the solver.
    if (result.figures() == null || result.figures().whyNotProved().isEmpty()) {
      cache.put(key, ResultCodec.encode(List.of(result)));
    }
    return result;
  }

  private static Optional<Result> decoded(byte[] bytes) {
    try {
      return ResultCodec.decode(bytes).stream().findFirst();
    } catch (IOException damaged) {
      return Optional.empty();
    }
  }

  Culprit culprit(Result result, List<String> input) {
    String key = key("culprit at " + input, check.options());
    Optional<byte[]> cached = cache.get(key);
    if (cached.isPresent()) {
      return Culprit.decode(cached.get());
    }
    Culprit culprit = Culprit.find(candidate.job(), check.options(), result, input);
    cache.put(key, culprit.encoded());
    return culprit;
  }

  private String key(String what, CheckOptions options) {
    List<String> parts = new ArrayList<>(List.of(what, String.join(" ", options.words())));
    parts.add(String.join(" ", ReplayCommand.flagsOf(setup.limits())));
    parts.addAll(candidate.identity());
    return Cache.key(parts);
  }
}
