package org.ulpgate.conformance.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.numerics.format.FloatFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code ulpgate list}. */
@Command(
    name = "list",
    description = "Shows the ops that can be checked by name, their types and their lowerings.")
final class ListCommand implements Callable<Integer> {
  private static final String ROW = "%-34s %-26s %s";

  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    List<LoweringSet> sets = LoweringSet.NAMES.stream().map(Names::lowerings).toList();
    out.println(String.format(Locale.ROOT, ROW, "OP", "TYPES", "LOWERINGS"));
    for (OpDefinition op : Dialects.elementwise()) {
      List<ElementType> types = Modules.typesOf(op);
      List<String> lowerings = new ArrayList<>();
      for (LoweringSet set : sets) {
        List<ElementType> lowered = types.stream().filter(type -> lowers(set, op, type)).toList();
        if (!lowered.isEmpty()) {
          lowerings.add(set.name() + (lowered.equals(types) ? "" : " (" + brief(lowered) + ")"));
        }
      }
      out.println(
          String.format(Locale.ROOT, ROW, op.name(), brief(types), String.join(", ", lowerings))
              .stripTrailing());
    }
    out.println();
    out.println(
        "float: "
            + String.join(
                " ", List.of(FloatFormat.values()).stream().map(String::valueOf).toList()));
    out.println("int, uint: i2 to i64, ui2 to ui64; complex: c64 c128");
    return ExitStatus.PASSED;
  }

  private static boolean lowers(LoweringSet set, OpDefinition op, ElementType type) {
    if (!set.table().containsKey(op.name())) {
      return false;
    }
    LoweringSet.Lowered lowered = set.apply(Modules.ofOneOp(op.name(), type));
    return lowered.rewritten() > 0 && lowered.declined().isEmpty();
  }

  private static String brief(List<ElementType> types) {
    List<String> words = new ArrayList<>();
    family(words, types, "i1", 1, ElementType::isBool);
    family(words, types, "int", 6, type -> type.isInteger() && !type.isUnsigned());
    family(words, types, "uint", 6, type -> type.isInteger() && type.isUnsigned());
    family(words, types, "float", FloatFormat.values().length, ElementType::isFloat);
    family(words, types, "complex", 2, ElementType::isComplex);
    return String.join(" ", words);
  }

  /** A family's name if all its members are there, else those that are. */
  private static void family(
      List<String> words,
      List<ElementType> types,
      String name,
      int size,
      Predicate<ElementType> isMember) {
    List<String> members = types.stream().filter(isMember).map(ElementType::shortName).toList();
    words.addAll(members.size() == size ? List.of(name) : members);
  }
}
