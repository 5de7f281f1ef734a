package org.ulpgate.conformance.tool.gate.config;

import java.util.List;
import java.util.Optional;
import org.ulpgate.conformance.check.Budget;
import org.ulpgate.conformance.check.CheckOption;
import org.ulpgate.conformance.check.CheckOption.Scope;
import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.conformance.check.Interval;

/** The keys that stand for the options of {@code ulpgate check}. */
final class OptionKeys {
  static final List<String> ALL = keys(Scope.values());

  /** Those that may differ from one range of inputs to another. */
  private static final List<String> OF_RANGE = keys(Scope.BUDGET, Scope.INPUTS);

  private OptionKeys() {}

  private static List<String> keys(Scope... scopes) {
    return CheckOption.ALL.stream()
        .filter(option -> !option.key().isEmpty() && List.of(scopes).contains(option.scope()))
        .map(CheckOption::key)
        .toList();
  }

  /** What the table says, and for the rest what it inherits. */
  static CheckOptions read(Table table, CheckOptions inherited) {
    if (table.has("depth") && table.has("samples")) {
      throw table.require("samples").problem("give 'depth' or 'samples', not both");
    }
    boolean equalBits = table.get("equal_bits").map(Setting::flag).orElse(false);
    if (equalBits && table.has("max_ulp")) {
      throw table.require("max_ulp").problem("give 'equal_bits' or 'max_ulp', not both");
    }
    // Either of the two replaces the other where that is inherited.
    CheckOptions options =
        equalBits || table.has("max_ulp")
            ? inherited.with(inherited.budget().withDefaultError())
            : inherited;
    for (CheckOption option : CheckOption.ALL) {
      if (table.has(option.key())) {
        CheckOptions before = options;
        Setting given = table.require(option.key());
        options = given.blamedFor(() -> option.read().apply(before, given));
      }
    }
    return options;
  }

  /**
   * The options for a part of a check's inputs. The check itself still covers every input, so no
   * list of ranges can leave a gap; a range that allowed more than it would mislead.
   */
  static CheckOptions within(Table table, CheckOptions whole) {
    table.allowOnly(OF_RANGE, "[[check.within]]");
    Setting range = table.require("range");
    CheckOptions part = read(table, whole);
    Interval inner = range.interval();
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
}
