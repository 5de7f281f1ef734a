package org.ulpgate.interpreter.eval;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.registry.Dialects;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;

/** What a machine works out once for a region: each op's definition, and when values die. */
final class Plan {
  /**
   * One op.
   *
   * @param declared the shape that its first result is declared with
   * @param dynamic whether any of its types leaves a shape open
   * @param dying the region's values that no later op uses
   */
  record Entry(
      Op op, OpDefinition definition, Shape declared, boolean dynamic, List<Value> dying) {}

  private Plan() {}

  static List<Entry> of(Region region) {
    List<Entry> entries = new ArrayList<>();
    Map<Value, Entry> lastUsers = new LinkedHashMap<>();
    for (Op op : region.ops()) {
      boolean dynamic = isDynamic(op.operands()) || isDynamic(op.results());
      Entry entry =
          new Entry(
              op,
              Dialects.of(op),
              firstShape(Value.types(op.results())),
              dynamic,
              new ArrayList<>());
      for (Value defined : entries.isEmpty() ? region.arguments() : List.<Value>of()) {
        lastUsers.put(defined, entry);
      }
      entries.add(entry);
      for (Value used : op.uses()) {
        lastUsers.replace(used, entry);
      }
      for (Value result : op.results()) {
        lastUsers.put(result, entry);
      }
    }
    for (Map.Entry<Value, Entry> last : lastUsers.entrySet()) {
      last.getValue().dying.add(last.getKey());
    }
    return entries;
  }

  static Shape firstShape(List<Type> types) {
    return !types.isEmpty() && types.get(0) instanceof ShapedType type
        ? type.shape()
        : Shape.UNRANKED;
  }

  private static boolean isDynamic(List<Value> values) {
    for (Value value : values) {
      if (value.type() instanceof ShapedType type && !type.shape().isStatic()) {
        return true;
      }
    }
    return false;
  }
}
