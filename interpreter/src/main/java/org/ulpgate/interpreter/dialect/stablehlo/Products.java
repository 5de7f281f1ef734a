package org.ulpgate.interpreter.dialect.stablehlo;

import static org.ulpgate.interpreter.dialect.stablehlo.Dimensions.join;
import static org.ulpgate.interpreter.dialect.stablehlo.Dimensions.onceRanked;
import static org.ulpgate.interpreter.dialect.stablehlo.Dimensions.others;
import static org.ulpgate.interpreter.dialect.stablehlo.Dimensions.pick;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.ulpgate.interpreter.dialect.Contraction;
import org.ulpgate.interpreter.dialect.Decomposition;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Execution;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.dialect.Typing;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Literals;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;
import org.ulpgate.interpreter.ir.View;
import org.ulpgate.interpreter.text.Cursor;
import org.ulpgate.interpreter.text.Format;
import org.ulpgate.interpreter.text.OpReader;
import org.ulpgate.interpreter.text.Syntax;
import org.ulpgate.interpreter.text.TypeStyle;

/** Matrix products and their generalisations. */
final class Products {
  private static final String NUMBERS = "dot_dimension_numbers";
  private static final String PRECISION = "precision_config";
  private static final List<String> FIELDS =
      List.of(
          "lhs_batching_dimensions",
          "rhs_batching_dimensions",
          "lhs_contracting_dimensions",
          "rhs_contracting_dimensions");

  /** The loops of a product, the result's first, and the loop of each dimension of an operand. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Loops(Shape all, int rank, long[] ofLhs, long[] ofRhs) {
    static Loops of(Op op, Shape lhs, Shape rhs, long[] ofLhs, long[] ofRhs, int rank) {
      return new Loops(
          Contraction.space(op, List.of(lhs, rhs), List.of(ofLhs, ofRhs)), rank, ofLhs, ofRhs);
    }
  }

  private interface Rule {
    Loops of(Op op, Shape lhs, Shape rhs);
  }

  private Products() {}

  static List<OpDefinition> ops() {
    return List.of(
        op("dot_general", Products::parse, Products::general),
        op("dot", Products::parse, Products::dot),
        op(
            "einsum",
            new Format("%* , config = einsum_config:string attr-dict :functional"),
            Products::einsum));
  }

  private static OpDefinition op(String name, Syntax syntax, Rule rule) {
    return OpDefinition.of(
        "stablehlo." + name, syntax, onceRanked(t -> type(t, rule)), e -> multiply(e, rule));
  }

  /** {@code %a, %b, contracting_dims = [1] x [0], precision = [...], algorithm = <...> : type}. */
  private static void parse(OpReader reader) {
    Cursor in = reader.in();
    String prefix = "#" + reader.dialect();
    reader.operands();
    StringJoiner numbers = new StringJoiner(", ", prefix + ".dot<", ">");
    boolean general = false;
    while (in.accept(",")) {
      int start = in.mark();
      String key = in.identifier();
      in.expect("=");
      switch (key) {
        case "batching_dims", "contracting_dims" -> {
          general = true;
          for (int side = 0; side < 2; side++) {
            long[] list = in.integers();
            if (list.length > 0) {
              String field = FIELDS.get(side + (key.startsWith("b") ? 0 : 2));
              numbers.add(field + " = " + Arrays.toString(list));
            }
            if (side == 0) {
              in.expect("x");
            }
          }
        }
        case "precision" -> {
          List<Attribute> cases = new ArrayList<>();
          in.expect("[");
          while (in.hasItem(cases.isEmpty(), "]")) {
            cases.add(Attribute.enumCase(reader.dialect(), "precision", in.identifier()));
          }
          reader.put(PRECISION, new Attribute.Sequence(cases));
        }
        case "algorithm" ->
            reader.put(key, new Attribute.Opaque(prefix + ".dot_algorithm" + in.bracketed('<')));
        default -> throw in.error(start, "a product has no '" + key + "'");
      }
    }
    if (general) {
      reader.put(NUMBERS, new Attribute.Opaque(numbers.toString()));
    }
    reader.attributes();
    TypeStyle.FUNCTIONAL.parse(reader);
  }

  private static Loops general(Op op, Shape lhs, Shape rhs) {
    Fields fields = new Fields(op, NUMBERS, FIELDS);
    return paired(op, lhs, rhs, FIELDS.stream().map(fields::list).toList());
  }

  private static Loops dot(Op op, Shape lhs, Shape rhs) {
    op.require(lhs.rank() <= 2 && rhs.rank() <= 2, "takes vectors and matrices");
    long[] none = {};
    return paired(op, lhs, rhs, List.of(none, none, new long[] {lhs.rank() - 1}, new long[] {0}));
  }

  /** The result has the batch dimensions, then the other ones of each operand. */
  private static Loops paired(Op op, Shape lhs, Shape rhs, List<long[]> lists) {
    int batch = lists.get(0).length;
    int summed = lists.get(2).length;
    op.require(
        batch == lists.get(1).length && summed == lists.get(3).length,
        "needs its dimensions in pairs");
    int rank = lhs.rank() + rhs.rank() - batch - 2 * summed;
    long[][] loops = new long[2][];
    for (int side = 0, next = batch; side < 2; side++) {
      long[] free =
          others(op, (side == 0 ? lhs : rhs).rank(), lists.get(side), lists.get(2 + side));
      loops[side] =
          Dimensions.place(
              join(range(0, batch), range(next, free.length), range(rank, summed)),
              join(lists.get(side), free, lists.get(2 + side)));
      next += free.length;
    }
    return Loops.of(op, lhs, rhs, loops[0], loops[1], rank);
  }

  private static long[] range(int first, int count) {
    return View.trailingDimensions(count, first + count);
  }

  private static Loops einsum(Op op, Shape lhs, Shape rhs) {
    String config = op.text("einsum_config");
    if (!config.matches("[a-zA-Z]*,[a-zA-Z]*->[a-zA-Z]*")) {
      throw op.unsupported("with the configuration " + Literals.quoted(config));
    }
    String[] labels = config.split(",|->", -1);
    List<Integer> loops = (labels[2] + labels[0] + labels[1]).chars().distinct().boxed().toList();
    List<long[]> of =
        Stream.of(labels).map(text -> text.chars().mapToLong(loops::indexOf).toArray()).toList();
    of.forEach(list -> others(op, loops.size(), list));
    op.require(
        of.get(0).length == lhs.rank()
            && of.get(1).length == rhs.rank()
            && (labels[0] + labels[1]).chars().distinct().count() == loops.size(),
        "has labels that do not fit its operands");
    return Loops.of(op, lhs, rhs, of.get(0), of.get(1), labels[2].length());
  }

  private static List<Type> type(Typing typing, Rule rule) {
    Op op = typing.op();
    typing.requireOperands(2);
    requirePrecision(op);
    if (op.has(DotAlgorithm.ATTRIBUTE)) {
      DotAlgorithm.of(op);
      Domain.FLOAT.require(op, typing.tensor(0).element());
      Domain.FLOAT.require(op, typing.tensor(1).element());
    }
    Loops loops = rule.of(op, typing.tensor(0).shape(), typing.tensor(1).shape());
    Shape shape = Shape.of(pick(loops.all.extents(), range(0, loops.rank)));
    return List.of(op.resultType().with(shape));
  }

  /** A precision is a hint to an accelerator. Each runs in the result's type here. */
  static void requirePrecision(Op op) {
    if (op.has(PRECISION)) {
      String each = "(#\\w+<precision |\")(DEFAULT|HIGH|HIGHEST)[>\"]";
      op.require(
          op.attribute(PRECISION).toString().matches("\\[(" + each + "(, " + each + ")?)?]"),
          "needs DEFAULT, HIGH or HIGHEST for each operand as its precision");
    }
  }

  private static List<Datum> multiply(Execution execution, Rule rule) {
    Op op = execution.op();
    if (op.has(DotAlgorithm.ATTRIBUTE)) {
      return execution.decompose(ops -> DotAlgorithm.of(op).build(ops, execution));
    }
    if (hasMixedTypes(op)) {
      return inResultType(execution);
    }
    Loops loops = rule.of(op, execution.shape(0), execution.shape(1));
    View left = View.broadcast(execution.shape(0), loops.all, loops.ofLhs);
    View right = View.broadcast(execution.shape(1), loops.all, loops.ofRhs);
    return List.of(sum(execution, execution.operand(0), left, right, loops.rank));
  }

  /** The sums of the products of a left operand and the op's second one, from zero. */
  static Datum sum(Execution execution, Datum lhs, View left, View right, int rank) {
    Contraction products = new Contraction(execution, lhs, left, execution.operand(1), right, rank);
    ElementType type = execution.op().resultType().element();
    return execution.contract(products, type, Tensor.number(type, 0).reshaped(products.shape()));
  }

  static boolean hasMixedTypes(Op op) {
    ElementType type = op.resultType().element();
    return !Decomposition.type(op.operands().get(0)).element().equals(type)
        || !Decomposition.type(op.operands().get(1)).element().equals(type);
  }

  /** Runs the op on its first two operands converted to the type of its result. */
  static List<Datum> inResultType(Execution execution) {
    Op op = execution.op();
    return execution.decompose(
        ops -> {
          List<Value> operands = new ArrayList<>(ops.arguments());
          for (int i = 0; i < 2; i++) {
            operands.set(i, ops.convert(operands.get(i), op.resultType().element()));
          }
          return ops.add(op.name(), operands, op.signature().results(), op.attributes(), List.of());
        });
  }
}
