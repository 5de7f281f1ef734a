package org.ulpgate.conformance.job;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.result.Result;
import org.ulpgate.conformance.strategy.Effort;
import org.ulpgate.conformance.tool.run.Checker;
import org.ulpgate.conformance.tool.run.Compiled;
import org.ulpgate.conformance.tool.run.Pair;
import org.ulpgate.conformance.tool.run.Target;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.Limits;

/**
 * One check to run.
 *
 * @param operands the words that ask {@code ulpgate check} for it alone; none if no words can
 */
public record Job(List<String> operands, Target target) {
  /** One whose result is known without a check. */
  public static Job known(List<String> operands, Result result) {
    return new Job(operands, new Target.Declined(result));
  }

  /** The name of its result. */
  public String name() {
    if (target instanceof Compiled code) {
      return code.source().name();
    }
    return target instanceof Pair pair ? pair.name() : ((Target.Declined) target).result().name();
  }

  /** The result, with a replay command if it fails. */
  public Result check(CheckOptions options, Effort effort) {
    return replay(options).addTo(new Checker(options, effort).check(target));
  }

  /** With the flags that a replay needs to get past the default limits. */
  public Job under(Limits limits) {
    List<String> words = new ArrayList<>(operands);
    words.addAll(ReplayCommand.flagsOf(limits));
    return new Job(words, target);
  }

  public ReplayCommand replay(CheckOptions options) {
    return ReplayCommand.of("check", operands, options);
  }

  /** The same for two jobs only if they check the same programs under the same names. */
  public String digest() {
    if (target instanceof Compiled code) {
      return Digest.of(
          List.of(
              code.source().name(),
              Modules.print(code.source().module()),
              code.backend().name(),
              code.backend().fingerprint(code.signature()).orElse("")));
    }
    if (target instanceof Pair pair) {
      return Digest.of(
          List.of(
              pair.name(),
              pair.isExact() ? "exact" : String.valueOf(pair.lowering()),
              Modules.print(pair.source()),
              Modules.print(pair.lowered())));
    }
    Result known = ((Target.Declined) target).result();
    return Digest.of(
        Stream.of(known.name(), known.type(), known.lowering(), known.verdict(), known.message())
            .map(String::valueOf)
            .toList());
  }
}
