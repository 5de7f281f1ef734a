package org.ulpgate.interpreter.lowering;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Location;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;

/** Collects the ops of a lowering. They all get the location of the op that they replace. */
public final class Builder {
  private final Location location;
  private final Map<Value, Op> producers;
  private List<Op> ops = new ArrayList<>();
  private boolean hasFma;

  Builder(Location location, Map<Value, Op> producers) {
    this.location = location;
    this.producers = producers;
  }

  List<Op> ops() {
    return ops;
  }

  /** From here on, {@link Term#mulAdd} is one op. */
  public void useFma() {
    hasFma = true;
  }

  public boolean hasFma() {
    return hasFma;
  }

  /** The op that gives a value from before this lowering, unless it is an argument. */
  public @Nullable Op producer(Term term) {
    return producers.get(term.value());
  }

  /** An op that was made elsewhere, and keeps its own location. */
  public void adopt(Op op) {
    ops.add(op);
  }

  /**
   * Leaves only what a result needs of the elementwise ops built so far, each of them once.
   *
   * @param model an operand of the lowered op, which gives constants their shape
   */
  public Term tidied(Term result, Term model) {
    Tidying tidying = new Tidying(model.value());
    ops.forEach(tidying::add);
    Value value = tidying.standIn(result.value());
    ops = tidying.neededFor(value);
    return new Term(this, value);
  }

  /** An op with several results. */
  public List<Term> results(String name, List<Type> types, Term... operands) {
    return add(name, types, Map.of(), List.of(), operands);
  }

  public Term op(String name, Type result, Term... operands) {
    return op(name, result, Map.of(), operands);
  }

  public Term op(String name, Type result, Map<String, Attribute> attributes, Term... operands) {
    return add(name, List.of(result), attributes, List.of(), operands).get(0);
  }

  /** An op with one region, which holds what the body builds and yields the body's value. */
  public Term around(String name, String terminator, Supplier<Term> body, Term... operands) {
    List<Op> outer = ops;
    ops = new ArrayList<>();
    Value yielded = body.get().value();
    ops.add(new Op(terminator, List.of(yielded), List.of(), Map.of(), List.of(), location));
    Region region = new Region(List.of(), ops);
    ops = outer;
    return add(name, List.of(yielded.type()), Map.of(), List.of(region), operands).get(0);
  }

  private List<Term> add(
      String name,
      List<Type> types,
      Map<String, Attribute> attributes,
      List<Region> regions,
      Term... operands) {
    List<Value> values = new ArrayList<>();
    for (Term operand : operands) {
      values.add(operand.value());
    }
    List<Value> results = new ArrayList<>();
    List<Term> terms = new ArrayList<>();
    for (Type type : types) {
      Value result = new Value("", type);
      results.add(result);
      terms.add(new Term(this, result));
    }
    ops.add(new Op(name, values, results, attributes, regions, location));
    return terms;
  }
}
