package org.ulpgate.interpreter.lowering.pass;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.lowering.ComplexToReal;
import org.ulpgate.interpreter.lowering.ComplexValues;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.fold.Canonicalizer;

/** The table of passes. */
public final class Passes {
  private static final String RESCALE = "include-apply-rescale";
  private static final String HALVES = "use-32-bit";

  private static final List<Entry> TABLE =
      List.of(
          new Entry(
              "canonicalize",
              List.of(),
              (on, classic) -> module -> Canonicalizer.canonicalize(module, classic)),
          new Entry("complex-to-real", List.of(), (on, classic) -> Passes::complexToReal),
          new Entry(
              "tosa-to-arith",
              List.of(RESCALE, HALVES),
              (on, classic) ->
                  TosaToArith.lowerings(on.contains(RESCALE), on.contains(HALVES))::apply));

  private Passes() {}

  /** A rewrite of a whole module. */
  public interface Pass {
    LoweringSet.Lowered apply(ModuleOp module);
  }

  private interface Maker {
    Pass make(Set<String> optionsOn, boolean classic);
  }

  private record Entry(String name, List<String> options, Maker maker) {}

  /**
   * A pass from its name and options: {@code name=a=true b}, or {@code name{a=true b}}.
   *
   * @param classic whether a pass that has mended its source's faults should keep them
   * @throws IllegalArgumentException with a message for the user, if there is no such pass or
   *     option
   */
  public static Pass parse(String spelling, boolean classic) {
    String[] halves = spelling.strip().split("[={\\s]", 2);
    for (Entry entry : TABLE) {
      if (entry.name.equalsIgnoreCase(halves[0])) {
        return entry.maker.make(optionsOn(entry, halves.length > 1 ? halves[1] : ""), classic);
      }
    }
    throw new IllegalArgumentException(
        "there is no pass "
            + halves[0]
            + "; there are: "
            + Type.join(TABLE.stream().map(Entry::name).toList()));
  }

  /** A set of lowerings as a pass, which also names each op that keeps a complex value alive. */
  public static Pass of(LoweringSet set) {
    return module -> {
      LoweringSet.Lowered lowered = set.apply(module);
      return new LoweringSet.Lowered(lowered.module(), lowered.rewritten(), left(lowered, false));
    };
  }

  /** Runs passes in turn, each on whatever the one before it left. */
  public static LoweringSet.Lowered run(List<Pass> pipeline, ModuleOp module) {
    ModuleOp current = module;
    int rewritten = 0;
    List<String> declined = new ArrayList<>();
    for (Pass pass : pipeline) {
      LoweringSet.Lowered lowered = pass.apply(current);
      current = lowered.module();
      rewritten += lowered.rewritten();
      declined.addAll(lowered.declined());
    }
    return new LoweringSet.Lowered(current, rewritten, declined);
  }

  private static List<String> left(LoweringSet.Lowered lowered, boolean strict) {
    List<String> left = new ArrayList<>(lowered.declined());
    left.addAll(ComplexValues.keptAlive(lowered.module(), strict));
    return left;
  }

  private static Set<String> optionsOn(Entry entry, String text) {
    Set<String> on = new HashSet<>();
    for (String option : text.toLowerCase(Locale.ROOT).split("[{},\\s]+", -1)) {
      String[] halves = option.split("=", 2);
      if (!option.isEmpty() && !entry.options.contains(halves[0])) {
        String known = entry.options.isEmpty() ? "none" : Type.join(entry.options);
        throw new IllegalArgumentException(
            entry.name + " has no option " + halves[0] + "; it has " + known);
      }
      switch (halves.length > 1 ? halves[1] : "true") {
        case "true", "1" -> on.add(halves[0]);
        case "false", "0" -> on.remove(halves[0]);
        default ->
            throw new IllegalArgumentException(halves[0] + " is true or false, not " + halves[1]);
      }
    }
    return on;
  }

  /** All or nothing: no complex, real or imag may be left. */
  private static LoweringSet.Lowered complexToReal(ModuleOp module) {
    LoweringSet.Lowered lowered =
        new LoweringSet("complex-to-real", ComplexToReal.table()).apply(module);
    List<String> left = left(lowered, true);
    return left.isEmpty() ? lowered : new LoweringSet.Lowered(module, 0, left);
  }
}
