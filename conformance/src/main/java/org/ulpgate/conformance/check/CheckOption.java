package org.ulpgate.conformance.check;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ulpgate.conformance.check.CheckOptions.Depth;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.measure.Defect;

/**
 * How one of the {@link CheckOptions} is spelled. The command line, its help, gate files and replay
 * commands all follow {@link #ALL}.
 *
 * @param usage the flag and the label of its value, which ends in a comma if it is a list; empty if
 *     only a gate file has the option
 * @param key in a gate file; empty if only the command line has the option
 * @param values for each time that the flag is to be printed, its value; true for a bare flag
 */
public record CheckOption(
    String usage,
    String key,
    Scope scope,
    String help,
    BiFunction<CheckOptions, Argument, CheckOptions> read,
    Function<CheckOptions, Stream<?>> values) {

  /** What an option bears on, in the order in which options are printed. */
  public enum Scope {
    BUDGET,
    PRIMITIVES,
    MACHINE,
    INPUTS
  }

  /** What a user gave for an option. Each way to read it refuses other kinds of value. */
  public interface Argument {
    boolean flag();

    /** A number that is not negative. */
    double size();

    long count();

    long whole();

    List<String> words();

    <E extends Enum<E>> E constant(E[] all);

    <E extends Enum<E>> Set<E> constants(E[] all);

    Interval interval();

    /** By how many steps each primitive may be off. */
    Map<String, Integer> primitiveUlps();
  }

  /** In the order of the help. */
  public static final List<CheckOption> ALL =
      List.of(
          new CheckOption(
              "--max-ulp N",
              "max_ulp",
              Scope.BUDGET,
              "The error allowed (default: equal bits for exactly specified ops, else 4).",
              (o, given) -> o.withMaxUlp(given.size()),
              o -> o.budget().maxUlp().stream().mapToObj(Decimals::shortest)),
          new CheckOption(
              "--equal-bits",
              "equal_bits",
              Scope.BUDGET,
              "Demand the bits of the source's run, whatever its ops.",
              (o, given) -> o.with(o.budget().withEqualBits(given.flag())),
              o -> Stream.of(o.budget().equalBits())),
          new CheckOption(
              "--abs-floor X",
              "abs_floor",
              Scope.BUDGET,
              "A result within X of the exact value counts as having no error.",
              (o, given) -> o.withAbsFloor(given.size()),
              o -> Stream.of(o.budget().absFloor()).filter(x -> x > 0).map(Decimals::shortest)),
          new CheckOption(
              "--allow KIND,",
              "allow",
              Scope.BUDGET,
              "A defect to accept: nan, infinity, zero_sign, range, mismatch, poison, undefined or fast_math.",
              (o, given) -> o.with(o.budget().withAllowed(given.constants(Defect.values()))),
              o -> o.budget().allowed().stream().sorted().map(Defect::label)),
          new CheckOption(
              "--require PROPERTY,",
              "require",
              Scope.BUDGET,
              "Fail on a break of monotonicity or symmetry, or on a result that is not specified."
                  + " With proof, a pass that is only searched is undecided.",
              (o, given) ->
                  o.withRequired(given.constants(Property.values()).toArray(Property[]::new)),
              o -> o.required().stream().sorted().map(Property::label)),
          new CheckOption(
              "--range LO:HI",
              "range",
              Scope.INPUTS,
              "Try only arguments from LO to HI; an end may be left out.",
              (o, given) -> o.with(given.interval()),
              o -> o.interval().stream()),
          new CheckOption(
              "--flush",
              "flush",
              Scope.MACHINE,
              "On a machine where subnormal numbers are zero.",
              (o, given) ->
                  o.with(
                      new MachineModel(
                          given.flag(), o.machine().fma(), o.machine().primitiveUlps())),
              o -> Stream.of(o.machine().flush())),
          new CheckOption(
              "--fma",
              "fma",
              Scope.MACHINE,
              "On a machine that fuses multiply-adds.",
              (o, given) ->
                  o.with(
                      new MachineModel(
                          o.machine().flush(), given.flag(), o.machine().primitiveUlps())),
              o -> Stream.of(o.machine().fma())),
          new CheckOption(
              "--excess-precision",
              "excess_precision",
              Scope.MACHINE,
              "Narrowing float conversions inside the source may be skipped.",
              (o, given) -> o.with(o.budget().withExcessPrecision(given.flag())),
              o -> Stream.of(o.budget().excessPrecision())),
          new CheckOption(
              "--primitive-ulp NAME=N,",
              "primitive_ulp",
              Scope.PRIMITIVES,
              "On a machine whose primitive may be N steps off, as in exp=2,log=1.",
              (o, given) ->
                  o.with(
                      new MachineModel(
                          o.machine().flush(), o.machine().fma(), given.primitiveUlps())),
              o -> o.machine().primitiveUlps().entrySet().stream()),
          new CheckOption(
              "--quick",
              "",
              Scope.INPUTS,
              "Search for about a second.",
              (o, given) -> given.flag() ? o.with(Depth.QUICK) : o,
              o -> Stream.of(o.depth() == Depth.QUICK)),
          new CheckOption(
              "--exhaustive",
              "",
              Scope.INPUTS,
              "Try every input in the range, or refuse if they are over 2^32.",
              (o, given) -> given.flag() ? o.with(Depth.EXHAUSTIVE) : o,
              o -> Stream.of(o.depth() == Depth.EXHAUSTIVE)),
          new CheckOption(
              "",
              "depth",
              Scope.INPUTS,
              "",
              (o, given) -> o.withoutSamples().with(given.constant(Depth.values())),
              o -> Stream.empty()),
          new CheckOption(
              "--samples N",
              "samples",
              Scope.INPUTS,
              "Search this many inputs.",
              (o, given) -> o.with(Depth.DEFAULT).withSamples(given.count()),
              o -> o.samples().stream().boxed()),
          new CheckOption(
              "--seed N",
              "seed",
              Scope.INPUTS,
              "The seed of a search (default: 1).",
              (o, given) -> o.withSeed(given.whole()),
              o -> Stream.of(o.seed()).filter(seed -> seed != CheckOptions.DEFAULT_SEED)),
          new CheckOption(
              "--at X,",
              "",
              Scope.INPUTS,
              "Try one input: decimals, hex bit patterns as reports print them, or .npy files.",
              (o, given) -> o.withInput(given.words().toArray(String[]::new)),
              o -> Stream.of(String.join(",", o.only())).filter(parts -> !o.only().isEmpty())));

  public String flag() {
    return usage.split(" ", -1)[0];
  }

  /** The words that ask for this option's part of the options. */
  Stream<String> words(CheckOptions options) {
    return values.apply(options).flatMap(this::spelled);
  }

  private Stream<String> spelled(Object value) {
    if (value instanceof Boolean given) {
      return given ? Stream.of(flag()) : Stream.empty();
    }
    // A range often starts with a minus sign, and must not be taken for a flag.
    return value instanceof Interval
        ? Stream.of(flag() + "=" + value)
        : Stream.of(flag(), value.toString());
  }
}
