package org.ulpgate.conformance.check;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.ulpgate.conformance.check.CheckOption.Scope;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.numerics.format.Decimals;
import org.ulpgate.numerics.measure.Defect;

/**
 * What a check demands and which inputs it tries. Everything that can change a result is here.
 *
 * @param required the properties whose breaks fail a check
 * @param interval limits every argument, and each part of a complex one
 * @param samples the size of a search, in place of the default
 * @param only the one input to try, if any: a bit pattern in hex or a decimal for each part
 */
public record CheckOptions(
    Budget budget,
    MachineModel machine,
    Set<Property> required,
    Optional<Interval> interval,
    Depth depth,
    OptionalLong samples,
    long seed,
    List<String> only) {

  public static final long DEFAULT_SEED = 1;
  public static final long MAX_SAMPLES = 1_000_000_000_000_000L;

  public static final CheckOptions DEFAULT =
      new CheckOptions(
          Budget.DEFAULT,
          MachineModel.IEEE,
          Set.of(),
          Optional.empty(),
          Depth.DEFAULT,
          OptionalLong.empty(),
          DEFAULT_SEED,
          List.of());

  /** How hard to look. */
  public enum Depth {
    /** A search of about a second, or every input if that is as quick. */
    QUICK,
    /** Every input where they total 32 bits or fewer and the oracle keeps up, else a search. */
    DEFAULT,
    /** Every input, or a refusal. */
    EXHAUSTIVE
  }

  /** Refuses with a {@link UsageException} what no check could honour. */
  public CheckOptions {
    required = Set.copyOf(required);
    only = List.copyOf(only);
    requireSize("--max-ulp", budget.maxUlp().orElse(0));
    requireSize("--abs-floor", budget.absFloor());
    if (budget.equalBits() && budget.maxUlp().isPresent()) {
      throw new UsageException("give only one of --equal-bits and --max-ulp");
    }
    if (budget.equalBits() && budget.excessPrecision()) {
      throw new UsageException("give only one of --equal-bits and --excess-precision");
    }
    if (samples.orElse(1) < 1 || samples.orElse(1) > MAX_SAMPLES) {
      throw new UsageException(
          "--samples takes a whole number from 1 to 1e15, not " + samples.getAsLong());
    }
    for (Map.Entry<String, Integer> miss : machine.primitiveUlps().entrySet()) {
      if (!MachineModel.primitiveNames().contains(miss.getKey())) {
        throw new UsageException(
            "--primitive-ulp knows no "
                + miss.getKey()
                + "; it takes "
                + String.join(", ", MachineModel.primitiveNames()));
      }
      requireSize("--primitive-ulp", miss.getValue());
    }
  }

  private static void requireSize(String option, double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw new UsageException(
          option + " must be finite and not negative, not " + Decimals.shortest(value));
    }
  }

  public CheckOptions with(Budget other) {
    return new CheckOptions(other, machine, required, interval, depth, samples, seed, only);
  }

  public CheckOptions with(MachineModel other) {
    return new CheckOptions(budget, other, required, interval, depth, samples, seed, only);
  }

  public CheckOptions withSamples(long count) {
    return new CheckOptions(
        budget, machine, required, interval, depth, OptionalLong.of(count), seed, only);
  }

  public CheckOptions with(Depth other) {
    return new CheckOptions(budget, machine, required, interval, other, samples, seed, only);
  }

  public CheckOptions withSeed(long other) {
    return new CheckOptions(budget, machine, required, interval, depth, samples, other, only);
  }

  /** Allows this error, in place of the default budget. */
  public CheckOptions withMaxUlp(double ulps) {
    return with(budget.withMaxUlp(ulps));
  }

  /** Demands the bits of the source's run, whatever its ops. */
  public CheckOptions withEqualBits() {
    return with(budget.withEqualBits(true));
  }

  /** Lets a lowering skip the narrowing float conversions inside the source. */
  public CheckOptions withExcessPrecision() {
    return with(budget.withExcessPrecision(true));
  }

  /** An unspecified result is allowed unless the options require that there be none. */
  public Budget budgetInForce() {
    Set<Defect> allowed = new HashSet<>(budget.allowed());
    allowed.add(Defect.UNSPECIFIED);
    allowed.removeIf(kind -> kind == Defect.UNSPECIFIED && required.contains(Property.SPECIFIED));
    return budget.withAllowed(allowed);
  }

  /** A result this close to the exact value has no error. */
  public CheckOptions withAbsFloor(double floor) {
    return with(budget.withAbsFloor(floor));
  }

  /** These defects, and no others, are reported but do not fail. */
  public CheckOptions withAllowed(Defect... kinds) {
    return with(budget.withAllowed(Set.copyOf(List.of(kinds))));
  }

  /** A break of one of these properties fails. */
  public CheckOptions withRequired(Property... properties) {
    Set<Property> wanted = Set.copyOf(List.of(properties));
    return new CheckOptions(budget, machine, wanted, interval, depth, samples, seed, only);
  }

  /** Tries only arguments from {@code low} to {@code high}. */
  public CheckOptions withRange(double low, double high) {
    return with(new Interval(low, high));
  }

  CheckOptions with(Interval range) {
    return new CheckOptions(
        budget, machine, required, Optional.of(range), depth, samples, seed, only);
  }

  CheckOptions withoutSamples() {
    return new CheckOptions(
        budget, machine, required, interval, depth, OptionalLong.empty(), seed, only);
  }

  /** Tries one input: a decimal or a hex bit pattern for each part of each argument. */
  public CheckOptions withInput(String... parts) {
    return new CheckOptions(
        budget, machine, required, interval, depth, samples, seed, List.of(parts));
  }

  /** All the options as the command line spells them. Equal options give equal words. */
  public List<String> words() {
    return words(Scope.values());
  }

  /** The words of the options that bear on how a single input is judged. */
  public List<String> judgingWords() {
    return words(Scope.BUDGET, Scope.PRIMITIVES, Scope.MACHINE);
  }

  private List<String> words(Scope... scopes) {
    return Stream.of(scopes)
        .flatMap(scope -> CheckOption.ALL.stream().filter(option -> option.scope() == scope))
        .flatMap(option -> option.words(this))
        .toList();
  }
}
