package org.ulpgate.interpreter.lowering;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;

/** Collects the ops of a lowering. They all get the location of the op that they replace. */
public final class Builder {
  private final Location location;
  private List<Op> ops = new ArrayList<>();

  Builder(Location location) {
    this.location = location;
  }

  List<Op> ops() {
    return ops;
  }

  public Term op(String name, Type result, Term... operands) {
    return op(name, result, Map.of(), operands);
  }

  public Term op(String name, Type result, Map<String, Attribute> attributes, Term... operands) {
    return add(name, result, attributes, List.of(), operands);
  }

  /** An op with one region, which holds what the body builds and yields the body's value. */
  public Term around(String name, String terminator, Supplier<Term> body, Term... operands) {
    List<Op> outer = ops;
    ops = new ArrayList<>();
    Value yielded = body.get().value();
    ops.add(new Op(terminator, List.of(yielded), List.of(), Map.of(), List.of(), location));
    Region region = new Region(List.of(), ops);
    ops = outer;
    return add(name, yielded.type(), Map.of(), List.of(region), operands);
  }

  private Term add(
      String name,
      Type type,
      Map<String, Attribute> attributes,
      List<Region> regions,
      Term... operands) {
    List<Value> values = new ArrayList<>();
    for (Term operand : operands) {
      values.add(operand.value());
    }
    Value result = new Value("", type);
    ops.add(new Op(name, values, List.of(result), attributes, regions, location));
    return new Term(this, result);
  }
}
