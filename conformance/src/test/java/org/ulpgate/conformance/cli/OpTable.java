package org.ulpgate.conformance.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ulpgate.conformance.job.Lookup;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.dialect.registry.Modules;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.builtin.LoweringSets;
import org.ulpgate.numerics.format.FloatFormat;

/** What {@code ulpgate list} shows. It tries every lowering in every type, which takes seconds. */
final class OpTable {
  private OpTable() {}

  record Row(String op, String types, String lowerings) {
    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%-34s %-26s %s", op, types, lowerings).stripTrailing();
    }
  }

  static String text(List<Row> rows) {
    List<String> lines = new ArrayList<>(List.of(new Row("OP", "TYPES", "LOWERINGS").toString()));
    rows.forEach(row -> lines.add(row.toString()));
    lines.add("");
    lines.addAll(legend());
    return String.join("\n", lines) + "\n";
  }

  static List<Row> rows() {
    List<LoweringSet> sets = LoweringSets.NAMES.stream().map(Lookup::lowerings).toList();
    return Dialects.elementwise().stream().map(op -> row(op, sets)).toList();
  }

  /** What the names of the families of types stand for. */
  static List<String> legend() {
    List<String> floats = Stream.of(FloatFormat.values()).map(String::valueOf).toList();
    return List.of(
        "float: " + String.join(" ", floats),
        "int, uint: i2 to i64, ui2 to ui64; complex: c64 c128");
  }

  private static Row row(OpDefinition op, List<LoweringSet> sets) {
    List<ElementType> types = Modules.typesOf(op);
    List<String> lowerings = new ArrayList<>();
    for (LoweringSet set : sets) {
      List<ElementType> lowered = types.stream().filter(type -> lowers(set, op, type)).toList();
      if (!lowered.isEmpty()) {
        lowerings.add(set.name() + (lowered.equals(types) ? "" : " (" + brief(lowered) + ")"));
      }
    }
    return new Row(op.name(), brief(types), String.join(", ", lowerings));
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
