package org.ulpgate.conformance.check;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.conformance.score.Budget;
import org.ulpgate.interpreter.kernel.MachineModel;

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
}
