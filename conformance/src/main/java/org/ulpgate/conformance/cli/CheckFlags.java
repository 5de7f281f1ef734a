package org.ulpgate.conformance.cli;

import static java.util.stream.Collectors.toSet;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.CheckOption;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.Interval;
import org.ulpgate.conformance.check.UsageException;
import org.ulpgate.conformance.job.Lookup;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** The flags of the options that decide a check's result. */
final class CheckFlags {
  private final Map<String, OptionSpec> flags = new HashMap<>();

  @Spec
  void addTo(CommandSpec spec) {
    for (CheckOption option : CheckOption.ALL) {
      String[] usage = option.usage().split("[ ,]", -1);
      OptionSpec.Builder flag = OptionSpec.builder(usage[0]).description(option.help());
      if (usage.length > 1) {
        flag.paramLabel(usage[1]).type(usage.length > 2 ? String[].class : String.class);
        flag.splitRegex(usage.length > 2 ? "," : "");
      }
      if (!option.usage().isEmpty()) {
        flags.put(usage[0], flag.build());
        spec.addOption(flags.get(usage[0]));
      }
    }
  }

  CheckOptions options() {
    if (Stream.of("--quick", "--exhaustive", "--samples", "--at").flatMap(this::given).count()
        > 1) {
      throw new UsageException("give only one of --quick, --exhaustive, --samples and --at");
    }
    CheckOptions options = CheckOptions.DEFAULT;
    for (CheckOption option : CheckOption.ALL) {
      for (Given given : given(option.flag()).toList()) {
        options = option.read().apply(options, given);
      }
    }
    return options;
  }

  private Stream<Given> given(String name) {
    Object value = flags.containsKey(name) ? flags.get(name).getValue() : null;
    return value == null || value.equals(false)
        ? Stream.empty()
        : Stream.of(
            new Given(
                name, value instanceof String[] all ? List.of(all) : List.of(value.toString())));
  }

  static long count(String text) {
    return new Given("--samples", List.of(text)).count();
  }

  /** What follows a flag on the command line. */
  private record Given(String option, List<String> words) implements CheckOption.Argument {
    private String text() {
      return words.get(0);
    }

    @Override
    public boolean flag() {
      return true;
    }

    @Override
    public double size() {
      return decimal(text()).doubleValue();
    }

    @Override
    public long count() {
      double value = size();
      if (value < 1 || value > (double) CheckOptions.MAX_SAMPLES || value != Math.rint(value)) {
        throw new UsageException(option + " takes a whole number from 1 to 1e15, not " + text());
      }
      return (long) value;
    }

    @Override
    public long whole() {
      try {
        return Long.parseLong(text());
      } catch (NumberFormatException e) {
        throw new UsageException(option + " takes a whole number, not '" + text() + "'");
      }
    }

    @Override
    public <E extends Enum<E>> Set<E> constants(E[] all) {
      return words.stream().map(word -> Lookup.constant(option, word, all)).collect(toSet());
    }

    @Override
    public <E extends Enum<E>> E constant(E[] all) {
      return Lookup.constant(option, text(), all);
    }

    @Override
    public Map<String, Integer> primitiveUlps() {
      Map<String, Integer> misses = new HashMap<>();
      for (String miss : words) {
        String[] halves = miss.strip().toLowerCase(Locale.ROOT).split("=", -1);
        if (halves.length != 2 || !halves[1].matches("[0-9]{1,3}")) {
          throw new UsageException(
              option + " takes NAME=N with a whole N under 1000, not '" + miss + "'");
        }
        misses.merge(halves[0], Integer.parseInt(halves[1]), Math::max);
      }
      return misses;
    }

    @Override
    public Interval interval() {
      String[] ends = text().split(":", -1);
      if (ends.length != 2) {
        throw new UsageException(option + " takes LO:HI, such as -1:1, not '" + text() + "'");
      }
      try {
        return Interval.of(end(ends[0], "-inf"), end(ends[1], "inf"));
      } catch (IllegalArgumentException e) {
        throw new UsageException(option + " " + text() + " is empty: its low end comes first");
      }
    }

    private @Nullable BigDecimal end(String text, String open) {
      String word = text.strip().toLowerCase(Locale.ROOT).replace("+inf", "inf");
      return word.isEmpty() || word.equals(open) ? null : decimal(word.replace("inf", "1e999"));
    }

    private BigDecimal decimal(String text) {
      try {
        return new BigDecimal(text.strip());
      } catch (NumberFormatException e) {
        throw new UsageException(option + " takes a decimal number, not '" + text + "'");
      }
    }
  }
}
