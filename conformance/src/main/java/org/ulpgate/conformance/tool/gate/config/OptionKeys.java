package org.ulpgate.conformance.tool.gate.config;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.CheckOptions.Depth;
import org.ulpgate.conformance.check.Interval;
import org.ulpgate.conformance.result.Property;
import org.ulpgate.interpreter.kernel.MachineModel;
import org.ulpgate.numerics.measure.Defect;

/** The keys that stand for the options of {@code ulpgate check}. */
final class OptionKeys {
  /** Those that may differ from one range of inputs to another. */
  static final List<String> OF_RANGE =
      List.of(
          "range",
          "max_ulp",
          "equal_bits",
          "abs_floor",
          "allow",
          "require",
          "depth",
          "samples",
          "seed");

  static final List<String> OF_MACHINE = List.of("flush", "fma", "primitive_ulp");

  private static final int MAX_MISS = 999;

  private OptionKeys() {}

  /** What the table says, and for the rest what it inherits. */
  static CheckOptions read(Table table, CheckOptions inherited) {
    if (table.has("depth") && table.has("samples")) {
      throw table.require("samples").problem("give 'depth' or 'samples', not both");
    }
    Depth otherwise = table.has("samples") ? Depth.DEFAULT : inherited.depth();
    return new CheckOptions(
        budget(table, inherited.budget()),
        machine(table, inherited.machine()),
        table.get("require").map(list -> set(list, Property.values())).orElse(inherited.required()),
        table.get("range").map(OptionKeys::interval).or(inherited::interval),
        table.get("depth").map(depth -> depth.constant(Depth.values())).orElse(otherwise),
        table
            .get("samples")
            .map(samples -> OptionalLong.of(samples.whole(1, CheckOptions.MAX_SAMPLES)))
            .orElse(table.has("depth") ? OptionalLong.empty() : inherited.samples()),
        table
            .get("seed")
            .map(seed -> seed.whole(Long.MIN_VALUE, Long.MAX_VALUE))
            .orElse(inherited.seed()),
        List.of());
  }

  /**
   * The options for a part of a check's inputs. The check itself still covers every input, so no
   * list of ranges can leave a gap; a range that allowed more than it would mislead.
   */
  static CheckOptions within(Table table, CheckOptions whole) {
    table.allowOnly(OF_RANGE, "[[check.within]]");
    Setting range = table.require("range");
    CheckOptions part = read(table, whole);
    Interval inner = interval(range);
    if (whole
        .interval()
        .filter(
            all ->
                inner.low() < all.low()
                    || inner.high() > all.high()
                    || inner.first().compareTo(all.first()) < 0
                    || inner.last().compareTo(all.last()) > 0)
        .isPresent()) {
      throw range.problem("this reaches outside the range of its check");
    }
    Budget outer = whole.budget();
    refuseIf(
        part.budget().maxUlp().orElse(0) > outer.maxUlp().orElse(Budget.DEFAULT_ULP),
        table.get("max_ulp"));
    refuseIf(
        outer.equalBits() && !part.budget().equalBits(),
        table.get("max_ulp").or(() -> table.get("equal_bits")));
    refuseIf(part.budget().absFloor() > outer.absFloor(), table.get("abs_floor"));
    refuseIf(!outer.allowed().containsAll(part.budget().allowed()), table.get("allow"));
    return part;
  }

  private static void refuseIf(boolean looser, Optional<Setting> setting) {
    if (looser && setting.isPresent()) {
      throw setting
          .get()
          .problem(
              "a range can only tighten its check's budget, which holds for all inputs;"
                  + " give the check the loosest '"
                  + setting.get().key()
                  + "'");
    }
  }

  private static Budget budget(Table table, Budget inherited) {
    boolean equalBits =
        table
            .get("equal_bits")
            .map(Setting::flag)
            .orElse(inherited.equalBits() && !table.has("max_ulp"));
    if (equalBits && table.has("max_ulp")) {
      throw table.require("max_ulp").problem("give 'equal_bits' or 'max_ulp', not both");
    }
    return new Budget(
        table
            .get("max_ulp")
            .map(ulps -> OptionalDouble.of(Math.min(size(ulps), Double.MAX_VALUE)))
            .orElse(equalBits ? OptionalDouble.empty() : inherited.maxUlp()),
        table.get("abs_floor").map(OptionKeys::finiteSize).orElse(inherited.absFloor()),
        table.get("allow").map(list -> set(list, Defect.values())).orElse(inherited.allowed()),
        equalBits);
  }

  private static double size(Setting setting) {
    if (setting.number() < 0) {
      throw setting.takes("a number that is not negative");
    }
    return Math.abs(setting.number());
  }

  private static double finiteSize(Setting setting) {
    if (Double.isInfinite(setting.number())) {
      throw setting.takes("a finite number");
    }
    return size(setting);
  }

  private static MachineModel machine(Table table, MachineModel inherited) {
    return new MachineModel(
        table.get("flush").map(Setting::flag).orElse(inherited.flush()),
        table.get("fma").map(Setting::flag).orElse(inherited.fma()),
        table.get("primitive_ulp").map(OptionKeys::misses).orElse(inherited.primitiveUlps()));
  }

  private static Map<String, Integer> misses(Setting setting) {
    Table table = setting.table();
    table.allowOnly(MachineModel.primitiveNames(), "'primitive_ulp'");
    Map<String, Integer> misses = new HashMap<>();
    table.settings().forEach(miss -> misses.put(miss.key(), (int) miss.whole(0, MAX_MISS)));
    return misses;
  }

  private static Interval interval(Setting range) {
    List<Setting> ends = range.elements();
    if (ends.size() != 2) {
      throw range.takes("[LOW, HIGH], such as [0, inf]");
    }
    BigDecimal low = exactly(ends.get(0));
    BigDecimal high = exactly(ends.get(1));
    double from = low == null ? ends.get(0).number() : low.doubleValue();
    double to = high == null ? ends.get(1).number() : high.doubleValue();
    if (from > to || (low != null && high != null && low.compareTo(high) > 0)) {
      throw range.problem("the range is empty: its low end comes first");
    }
    // Only an infinity on its own side leaves an end open.
    return from == to && low == null ? new Interval(from, to) : Interval.of(low, high);
  }

  /** Null for an infinity. TOML's integers end at 2^63, so a larger one stands in quotes. */
  private static @Nullable BigDecimal exactly(Setting end) {
    if (end.value() instanceof Long
        || (end.value() instanceof String digits && digits.matches("-?[0-9]{1,20}"))) {
      return new BigDecimal(end.value().toString());
    }
    return Double.isInfinite(end.number()) ? null : new BigDecimal(end.number());
  }

  private static <E extends Enum<E>> Set<E> set(Setting list, E[] all) {
    Set<E> constants = new HashSet<>();
    list.elements().forEach(word -> constants.add(word.constant(all)));
    return constants;
  }
}
