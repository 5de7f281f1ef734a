package org.ulpgate.conformance.cli;

import static java.util.stream.Collectors.toSet;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.CheckOptions.Depth;
import org.ulpgate.conformance.check.Interval;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.numerics.measure.Defect;
import picocli.CommandLine.Option;

/** The options that decide a check's result. */
final class CheckFlags {
  @Option(
      names = "--max-ulp",
      paramLabel = "N",
      description = "The error allowed (default: equal bits for exactly specified ops, else 4).")
  private @Nullable String maxUlp;

  @Option(
      names = "--equal-bits",
      description = "Demand the bits of the source's run, whatever its ops.")
  private boolean equalBits;

  @Option(
      names = "--abs-floor",
      paramLabel = "X",
      description = "A result within X of the exact value counts as having no error.")
  private @Nullable String absFloor;

  @Option(
      names = "--allow",
      paramLabel = "KIND",
      split = ",",
      description =
          "A defect to accept: nan, infinity, zero_sign, range, mismatch, poison, undefined or fast_math.")
  private List<String> allowed = new ArrayList<>();

  @Option(
      names = "--require",
      paramLabel = "PROPERTY",
      split = ",",
      description =
          "Fail on a break of monotonicity or symmetry, or on a result that is not specified.")
  private List<String> required = new ArrayList<>();

  @Option(
      names = "--range",
      paramLabel = "LO:HI",
      description = "Try only arguments from LO to HI; an end may be left out.")
  private @Nullable String range;

  @Option(names = "--flush", description = "On a machine where subnormal numbers are zero.")
  private boolean flush;

  @Option(names = "--fma", description = "On a machine that fuses multiply-adds.")
  private boolean fma;

  @Option(
      names = "--primitive-ulp",
      paramLabel = "NAME=N",
      split = ",",
      description = "On a machine whose primitive may be N steps off, as in exp=2,log=1.")
  private List<String> primitiveUlps = new ArrayList<>();

  @Option(names = "--quick", description = "Search for about a second.")
  private boolean quick;

  @Option(names = "--exhaustive", description = "Try every input, or refuse.")
  private boolean exhaustive;

  @Option(names = "--samples", paramLabel = "N", description = "Search this many inputs.")
  private @Nullable String samples;

  @Option(names = "--seed", paramLabel = "N", description = "The seed of a search (default: 1).")
  private long seed = CheckOptions.DEFAULT_SEED;

  @Option(
      names = "--at",
      paramLabel = "X",
      split = ",",
      description =
          "Try one input: decimals, hex bit patterns as reports print them, or .npy files.")
  private List<String> at = new ArrayList<>();

  CheckOptions options() {
    if (Stream.of(quick, exhaustive, samples != null, !at.isEmpty()).filter(given -> given).count()
        > 1) {
      throw new UsageException("give only one of --quick, --exhaustive, --samples and --at");
    }
    Budget budget =
        new Budget(
            maxUlp == null
                ? OptionalDouble.empty()
                : OptionalDouble.of(number("--max-ulp", maxUlp)),
            absFloor == null ? 0 : number("--abs-floor", absFloor),
            constants("--allow", allowed, Defect.values()),
            equalBits);
    return new CheckOptions(
        budget,
        new MachineModel(flush, fma, misses()),
        constants("--require", required, Property.values()),
        Optional.ofNullable(range).map(CheckFlags::interval),
        quick ? Depth.QUICK : exhaustive ? Depth.EXHAUSTIVE : Depth.DEFAULT,
        samples == null ? OptionalLong.empty() : OptionalLong.of(count(samples)),
        seed,
        List.copyOf(at));
  }

  private Map<String, Integer> misses() {
    Map<String, Integer> misses = new HashMap<>();
    for (String miss : primitiveUlps) {
      String[] halves = miss.strip().toLowerCase(Locale.ROOT).split("=", -1);
      if (halves.length != 2 || !halves[1].matches("[0-9]{1,3}")) {
        throw new UsageException(
            "--primitive-ulp takes NAME=N with a whole N under 1000, not '" + miss + "'");
      }
      misses.merge(halves[0], Integer.parseInt(halves[1]), Math::max);
    }
    return misses;
  }

  private static double number(String option, String text) {
    return decimal(option, text).doubleValue();
  }

  private static BigDecimal decimal(String option, String text) {
    try {
      return new BigDecimal(text.strip());
    } catch (NumberFormatException e) {
      throw new UsageException(option + " takes a decimal number, not '" + text + "'");
    }
  }

  static long count(String text) {
    double value = number("--samples", text);
    if (value < 1 || value > (double) CheckOptions.MAX_SAMPLES || value != Math.rint(value)) {
      throw new UsageException("--samples takes a whole number from 1 to 1e15, not " + text);
    }
    return (long) value;
  }

  private static Interval interval(String text) {
    String[] ends = text.split(":", -1);
    if (ends.length != 2) {
      throw new UsageException("--range takes LO:HI, such as -1:1, not '" + text + "'");
    }
    try {
      return Interval.of(end(ends[0], "-inf"), end(ends[1], "inf"));
    } catch (IllegalArgumentException e) {
      throw new UsageException("--range " + text + " is empty: its low end comes first");
    }
  }

  private static @Nullable BigDecimal end(String text, String open) {
    String word = text.strip().toLowerCase(Locale.ROOT).replace("+inf", "inf");
    return word.isEmpty() || word.equals(open)
        ? null
        : decimal("--range", word.replace("inf", "1e999"));
  }

  private static <E extends Enum<E>> Set<E> constants(String option, List<String> words, E[] all) {
    return words.stream().map(word -> Lookup.constant(option, word, all)).collect(toSet());
  }
}
