package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.arith.Flags;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.stage.Val.Grid;
import org.ulpgate.interpreter.text.Items;

/** One op of a run, as its rule sees it. */
final class Site {
  /** Gives an op's results. */
  interface Rule {
    List<Val> run(Site site);
  }

  private static final List<String> FAST_MATH =
      List.of("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "fast");

  final SymbolicRun run;
  final Emitter s;
  final Op op;
  final Items items;
  final Rule rule;
  final boolean isTerminator;
  private final List<Type> stated;
  private final Map<Integer, Layout> layouts = new HashMap<>();
  private final Set<String> words;
  private @Nullable Map<String, Attribute> flags;

  Site(SymbolicRun run, Op op) {
    this.run = run;
    this.s = run.scalars;
    this.op = op;
    this.items = Items.of(op);
    this.stated = op.has(Items.ATTRIBUTE) ? items.types() : Value.types(op.results());
    this.words =
        items
            .leaves()
            .filter(Attribute.Opaque.class::isInstance)
            .map(Object::toString)
            .collect(Collectors.toSet());
    this.rule = RuleTable.of(op);
    this.isTerminator = RuleTable.isTerminator(op);
  }

  Val operand(int index) {
    return run.lookUp(op.operands().get(index < 0 ? op.operands().size() + index : index));
  }

  List<Val> operands() {
    List<Val> values = new ArrayList<>();
    op.operands().forEach(operand -> values.add(run.lookUp(operand)));
    return values;
  }

  /** The operands that some items name. */
  List<Val> operands(Items among) {
    return among.operands().stream().map(this::operand).toList();
  }

  Grid grid(int index) {
    return run.grid(operand(index));
  }

  /** One of the types that the op states; a negative index counts from the last. */
  Layout type(int index) {
    return layouts.computeIfAbsent(
        index, same -> run.layout(stated.get(index < 0 ? stated.size() + index : index)));
  }

  Layout.Array array(int index) {
    if (type(index) instanceof Layout.Array array) {
      return array;
    }
    throw op.unsupported("on this type");
  }

  /** Whether a word occurs anywhere in the op. */
  boolean says(String word) {
    return words.contains(word);
  }

  Region region(int index) {
    return op.regions().get(index);
  }

  /** Numbers, operands and affine expressions of them, with commas between. */
  List<Val> values(Items list) {
    return list.split().stream()
        .map(piece -> Affine.evaluate(s, piece.before(":"), this::named))
        .toList();
  }

  private Val named(String word) {
    return operand(Integer.parseInt(word.substring(1)));
  }

  /** Those in the op's so manieth square brackets. */
  List<Val> indices(int bracket) {
    return values(items.groups("[").get(bracket));
  }

  long[] known(List<Val> values) {
    return values.stream().mapToLong(s::known).toArray();
  }

  /** The integers of an attribute in the op's dictionary, or after {@code name =}. */
  long[] integers(String name) {
    if (op.has(name) && op.attribute(name) instanceof Attribute.Sequence list) {
      return list.items().stream()
          .mapToLong(item -> Long.parseLong(item.toString().split(" ", -1)[0]))
          .toArray();
    }
    return op.has(name) ? op.integers(name) : known(values(items.named(name)));
  }

  /** The flags of an llvm op, as the attributes of its twin in arith. */
  Map<String, Attribute> flags() {
    if (flags == null) {
      Set<String> all = new HashSet<>(words);
      for (String attribute : List.of("fastmathFlags", "fastmath", "overflowFlags")) {
        if (op.has(attribute)) {
          Collections.addAll(all, op.attribute(attribute).toString().split("\\W+", -1));
        }
      }
      flags = new HashMap<>();
      for (String set : List.of(Flags.FAST_MATH, Flags.OVERFLOW)) {
        List<String> known = set.equals(Flags.OVERFLOW) ? List.of("nsw", "nuw") : FAST_MATH;
        List<String> given = known.stream().filter(all::contains).toList();
        if (!given.isEmpty()) {
          flags.put(set, Flags.of(set, given));
        }
      }
      if (all.contains("exact")) {
        flags.put(Flags.EXACT, Items.word("unit"));
      }
      if (all.contains("nneg")) {
        flags.put(Flags.NON_NEGATIVE, Items.word("unit"));
      }
    }
    return flags;
  }

  /** A plain op with this one's flags. */
  Val flagged(String name, Val... x) {
    return s.op(name, flags(), null, List.of(x));
  }
}
