package org.ulpgate.conformance.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.api.Ulpgate;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of the commands that grade inputs, other than those that decide a result. */
final class GradingFlags {
  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Mixin private ThreadsFlag threads = new ThreadsFlag();

  @Mixin private Reports reports = new Reports();

  @Option(names = "--html", paramLabel = "FILE", description = "Also write a page with charts.")
  private @Nullable String html;

  @Option(
      names = {"-v", "--verbose"},
      description = "Show the histogram and every region; in an explanation, every line.")
  private boolean verbose;

  @Option(
      names = "--reference",
      description = "Use no estimate, shortcut or SIMD: the definition alone, far more slowly.")
  private boolean reference;

  boolean isVerbose() {
    return verbose;
  }

  Ulpgate ulpgate() {
    return threads.ulpgate().withReference(reference);
  }

  Reports.Destinations open(List<String> inputs) {
    return reports.open(spec.commandLine(), html, inputs);
  }

  ProgressBar progressBar() {
    return new ProgressBar(spec.commandLine().getErr());
  }
}
