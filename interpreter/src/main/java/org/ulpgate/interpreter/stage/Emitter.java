package org.ulpgate.interpreter.stage;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.arith.Predicates;
import org.ulpgate.interpreter.dialect.raised.RaisedOps;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.UnsupportedException;
import org.ulpgate.interpreter.stage.Graph.Node;
import org.ulpgate.interpreter.stage.Val.Cell;
import org.ulpgate.interpreter.stage.Val.Either;
import org.ulpgate.interpreter.stage.Val.Grid;
import org.ulpgate.interpreter.stage.Val.Wide;

/** Computes with the scalars of a run, in ops of the plain table. A bare name is one of arith. */
final class Emitter {
  private final SymbolicRun run;
  private final Graph graph;
  private final WideIntegers wide = new WideIntegers(this);

  /** The ops that may be undefined, which count whether or not their results are used. */
  final Set<Node> hazards = new LinkedHashSet<>();

  Emitter(SymbolicRun run, Graph graph) {
    this.run = run;
    this.graph = graph;
  }

  UnsupportedException unsupported(String form) {
    return run.op.unsupported(form);
  }

  Cell cell(Val value) {
    if (value instanceof Cell cell) {
      return cell;
    }
    throw unsupported("on a value of this kind");
  }

  static boolean isKnown(Val value) {
    return value instanceof Cell cell && cell.isKnown();
  }

  /** An extent, a stride or the like. */
  long known(Val value) {
    if (!isKnown(value)) {
      throw unsupported("with a size or a place that depends on the arguments' values");
    }
    return cell(value).signed();
  }

  static boolean isFloat(Val x) {
    return x instanceof Cell cell && cell.type().scalar().isFloat();
  }

  int width(Val x) {
    return x instanceof Wide w ? w.width() : cell(x).type().width();
  }

  Layout type(Val x) {
    return x instanceof Wide w ? Layout.integer(w.width()) : Layout.of(cell(x).type());
  }

  Val bits(ElementType type, long... parts) {
    return new Cell(graph.constant(type, run.op, parts), Cell.ANYWHERE);
  }

  Val integer(int width, long value) {
    return width > Long.SIZE
        ? wide.constant(width, BigInteger.valueOf(value))
        : bits(ElementType.integer(width), value);
  }

  Val integer(int width, BigInteger value) {
    return width > Long.SIZE ? wide.constant(width, value) : integer(width, value.longValue());
  }

  Val index(long value) {
    return bits(ElementType.I64, value);
  }

  Val bool(boolean value) {
    return integer(1, value ? 1 : 0);
  }

  /** Marks a constant as one that the program's text names. */
  static Val literal(Val constant) {
    if (constant instanceof Cell cell) {
      cell.node().isLiteral = true;
    }
    return constant;
  }

  /** A number in the type of another. */
  Val like(Val x, double value) {
    return isFloat(x)
        ? bits(cell(x).type(), cell(x).type().format().encode(value), 0)
        : integer(width(x), (long) value);
  }

  Val poison(ElementType type) {
    return op("ub.poison", Map.of(), Layout.of(type), List.of());
  }

  Val op(String name, Val... x) {
    return op(name, Map.of(), null, List.of(x));
  }

  Val cast(String name, Val x, Layout to) {
    return op(name, Map.of(), to, List.of(x));
  }

  Val op(String name, Map<String, Attribute> attributes, @Nullable Layout to, List<Val> x) {
    return results(name.contains(".") ? name : "arith." + name, attributes, to, x, null).get(0);
  }

  /**
   * Applies an elementwise op.
   *
   * @param formula given where the op's entry takes only tensors
   */
  List<Val> results(
      String name,
      Map<String, Attribute> attributes,
      @Nullable Layout to,
      List<Val> x,
      @Nullable Elementwise formula) {
    if (name.equals("arith.select") && attributes.isEmpty() && x.size() == 3) {
      return List.of(select(x.get(0), x.get(1), x.get(2)));
    }
    if (name.startsWith("arith.index_cast") && to != null) {
      return List.of(resize(x.get(0), width(to), !name.endsWith("ui")));
    }
    if (to instanceof Layout.WideInteger || x.stream().anyMatch(Wide.class::isInstance)) {
      Op op = new Op(name, List.of(), List.of(), attributes, List.of(), run.op.location());
      return List.of(wide.apply(op, to, x));
    }
    ElementType type = to == null ? null : element(to);
    return apply(
        name, name.equals("arith.addf") ? run.sumFlags(attributes) : attributes, type, x, formula);
  }

  ElementType element(Layout type) {
    if (type instanceof Layout.Scalar scalar) {
      return scalar.type();
    }
    throw unsupported("on a value of this type");
  }

  int width(Layout type) {
    return type instanceof Layout.WideInteger integer ? integer.width() : element(type).width();
  }

  private List<Val> apply(
      String name,
      Map<String, Attribute> attributes,
      @Nullable ElementType to,
      List<Val> x,
      @Nullable Elementwise formula) {
    List<ElementType> types = x.stream().map(operand -> cell(operand).type()).toList();
    // Ops that differ only in stating their result's type are the same op.
    ElementType stated = !types.isEmpty() && types.get(0).equals(to) ? null : to;
    Graph.Meaning meaning =
        graph.meaning(new Graph.Key(name, attributes, types, stated), formula, run.op, run.module);
    boolean guarded =
        meaning.mayTrap()
            && !name.equals(RaisedOps.ASSUME)
            && Graph.evaluate(meaning, x.stream().map(operand -> cell(operand).node()).toList())
                == null;
    List<Node> operands = new ArrayList<>();
    int position = Cell.ANYWHERE;
    for (Val operand : x) {
      // Off its path, an op that may be undefined gets operands for which none is.
      Cell cell =
          cell(
              guarded
                  ? select(run.forks.reached(), operand, like(operand, operands.isEmpty() ? 0 : 3))
                  : operand);
      operands.add(cell.node());
      if (cell.position() != Cell.ANYWHERE) {
        boolean agrees = position == Cell.ANYWHERE || position == cell.position();
        position = agrees ? cell.position() : Cell.MIXED;
      }
    }
    List<Node> nodes = graph.apply(meaning, operands, run.op);
    run.count(nodes.get(0).known == null ? 1 : 0);
    if (nodes.get(0).known != null) {
      run.thresholds.note(name, operands, nodes.get(0).type);
    } else if (meaning.mayTrap()) {
      hazards.add(SymbolicRun.unmixed(new Cell(nodes.get(0), position)).node());
    }
    List<Val> results = new ArrayList<>();
    for (Node node : nodes) {
      results.add(new Cell(node, position));
    }
    return results;
  }

  /** By one of the predicates of cmpi or cmpf. */
  Val compare(String predicate, Val a, Val b) {
    return compare(predicate, Map.of(), a, b);
  }

  Val compare(String predicate, Map<String, Attribute> flags, Val a, Val b) {
    int number = (isFloat(a) ? Predicates.OF_FLOATS : Predicates.OF_INTEGERS).indexOf(predicate);
    run.op.require(number >= 0, "has the unknown predicate '", predicate, "'");
    Map<String, Attribute> attributes = new HashMap<>(flags);
    attributes.put(Predicates.ATTRIBUTE, Attribute.integer(number));
    return op(isFloat(a) ? "cmpf" : "cmpi", attributes, null, List.of(a, b));
  }

  Val isNegative(Val x) {
    return compare("slt", x, like(x, 0));
  }

  Val isNonZero(Val x) {
    return compare("ne", x, like(x, 0));
  }

  Val not(Val x) {
    return op("xori", x, like(x, -1));
  }

  /** Unlike andi, it takes no poison from the second where the first decides. */
  Val and(Val a, Val b) {
    return isKnown(b) && known(b) != 0 ? a : select(a, b, bool(false));
  }

  Val or(Val a, Val b) {
    return isKnown(b) && known(b) == 0 ? a : select(a, bool(true), b);
  }

  /** Between any two values of one type. */
  Val select(Val condition, Val a, Val b) {
    if (isKnown(condition)) {
      return known(condition) != 0 ? a : b;
    }
    if (a instanceof Cell x && b instanceof Cell y && x.type().equals(y.type())) {
      return apply("arith.select", Map.of(), null, List.of(condition, a, b), null).get(0);
    }
    if (a instanceof Wide x && b instanceof Wide y && x.width() == y.width()) {
      return new Wide(x.width(), zip(x.limbs(), y.limbs(), (p, q) -> select(condition, p, q)));
    }
    if (a instanceof Grid x && b instanceof Grid y && x.shape().equals(y.shape())) {
      return new Grid(x.shape(), zip(x.items(), y.items(), (p, q) -> select(condition, p, q)));
    }
    return new Either(condition, a, b);
  }

  /** Where two paths meet: a select whose condition is no poison. */
  @SuppressWarnings("ReferenceEquality") // Comparing large grids by their items would be slow.
  Val join(Val condition, Val a, Val b) {
    if (a == b || (!(a instanceof Grid) && a.equals(b))) {
      return a;
    }
    return a instanceof Grid x && b instanceof Grid y && x.shape().equals(y.shape())
        ? new Grid(x.shape(), zip(x.items(), y.items(), (p, q) -> join(condition, p, q)))
        : select(condition, a, b);
  }

  static List<Val> zip(List<Val> these, List<Val> those, BinaryOperator<Val> f) {
    return IntStream.range(0, these.size())
        .mapToObj(i -> f.apply(these.get(i), those.get(i)))
        .toList();
  }

  /** The entry at an index below their count. */
  Val lookUp(Val index, int count, IntFunction<Val> entry) {
    Val low = resize(index, Integer.SIZE, false);
    return lookUp(low, 0, Integer.highestOneBit(count), count, entry);
  }

  private Val lookUp(Val index, int first, int bit, int count, IntFunction<Val> entry) {
    if (bit == 0) {
      return entry.apply(first);
    }
    Val lower = lookUp(index, first, bit / 2, count, entry);
    return first + bit >= count
        ? lower
        : join(
            isNonZero(op("andi", index, like(index, bit))),
            lookUp(index, first + bit, bit / 2, count, entry),
            lower);
  }

  Val resize(Val x, int width, boolean signed) {
    String name = width < width(x) ? "trunci" : signed ? "extsi" : "extui";
    return width == width(x) ? x : cast(name, x, Layout.integer(width));
  }

  Val shift(String name, Val x, int amount) {
    return amount == 0 ? x : op(name, x, like(x, amount));
  }

  /** The same bits as another scalar type of their width. */
  Val bitcast(Val x, Layout to) {
    return type(x).equals(to) ? x : retype(x, element(to));
  }

  Val retype(Val x, ElementType to) {
    Cell cell = cell(x);
    Node node = cell.node();
    if (node.key != null && node.key.name().equals(RaisedOps.CAST)) {
      return retype(new Cell(node.operands.get(0), cell.position()), to);
    }
    return node.type.equals(to) ? x : apply(RaisedOps.CAST, Map.of(), to, List.of(x), null).get(0);
  }

  Val asInteger(Val x) {
    return bitcast(x, Layout.integer(width(x)));
  }

  Val poisonIf(Val x, Val condition) {
    if (isKnown(condition) && known(condition) == 0) {
      return x;
    }
    return x instanceof Wide w
        ? new Wide(w.width(), w.limbs().stream().map(limb -> poisonIf(limb, condition)).toList())
        : op(RaisedOps.POISON_IF, x, condition);
  }

  /** Behaviour is undefined where this point is reached and a condition fails. */
  void assume(Val condition, String otherwise) {
    if (isKnown(condition) && known(condition) == 0) {
      throw run.forks.undefined(otherwise);
    }
    if (!isKnown(condition)) {
      op(RaisedOps.ASSUME, or(not(run.forks.reached()), condition));
    }
  }

  /** For an operand that must not be poison. */
  void use(Val x) {
    if (cell(x).node().mayBePoison) {
      assume(compare("eq", x, x), "takes poison");
    }
  }
}
