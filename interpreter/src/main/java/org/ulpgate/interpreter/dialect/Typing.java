package org.ulpgate.interpreter.dialect;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.Limit;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Region;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.Value;

/** What a type rule sees of an op: the types of its operands, and its module. */
public final class Typing {
  private final Op op;
  private final List<Type> operands;
  private final ModuleOp module;
  private int regionsSeen;

  private Typing(Op op, List<Type> operands, ModuleOp module) {
    this.op = op;
    this.operands = operands;
    this.module = module;
  }

  /** Applies an op's rule to operand types, and holds the outcome against the declared results. */
  public static List<Type> check(
      OpDefinition definition, Op op, List<Type> operands, ModuleOp module) {
    Typing typing = new Typing(op, operands, module);
    List<Type> inferred;
    try {
      inferred = definition.rule().infer(typing);
    } catch (ArithmeticException e) {
      throw op.error("has a size that overflows");
    }
    int regions = typing.regionsSeen;
    op.require(regions == op.regions().size(), "takes ", regions, " regions");
    typing.requireCompatible("has the results", Value.types(op.results()), inferred);
    return inferred;
  }

  /** The result types of an op that has none yet, if they follow from its operands. */
  public static List<Type> infer(OpDefinition definition, Op op, ModuleOp module) {
    return definition.rule().infer(new Typing(op, Value.types(op.operands()), module));
  }

  /** The results that another rule gives this op, were it declared with other types. */
  public List<Type> as(OpDefinition definition, List<Type> inputs, List<Type> results) {
    Op other =
        new Op(
            op.name(), values(inputs), values(results), op.attributes(), List.of(), op.location());
    return check(definition, other, inputs, module);
  }

  private static List<Value> values(List<Type> types) {
    return types.stream().map(type -> new Value("", type)).toList();
  }

  public Op op() {
    return op;
  }

  public List<Type> operands() {
    return operands;
  }

  public List<Type> declaredResults() {
    return Value.types(op.results());
  }

  public void requireOperands(int count) {
    op.require(operands.size() == count, "takes ", count, " operands, not ", operands.size());
  }

  public Type operand(int index) {
    op.require(index < operands.size(), "has too few operands");
    return operands.get(index);
  }

  public ShapedType tensor(int index) {
    if (operand(index) instanceof ShapedType type
        && type.container() == ShapedType.Container.TENSOR) {
      return type;
    }
    throw op.error("takes a tensor, not " + operand(index));
  }

  /** An operand that is a scalar, a vector or a tensor. */
  public ShapedType shaped(int index) {
    if (operand(index) instanceof ShapedType type) {
      return type;
    }
    throw op.error("does not take " + operand(index));
  }

  /** An op's one operand. */
  public ShapedType onlyTensor() {
    requireOperands(1);
    return tensor(0);
  }

  /** The shape of an operand, taken to have a given rank if it has none yet. */
  public Shape ranked(int index, int rank) {
    Shape shape = tensor(index).shape();
    op.require(!shape.isRanked() || shape.rank() == rank, "needs rank ", rank, ", not ", shape);
    return shape.isRanked() ? shape : Shape.dynamic(rank);
  }

  /** The element type that the operands share, from one of them on. */
  public ElementType commonElement(int first) {
    ElementType element = tensor(first).element();
    for (int i = first; i < operands.size(); i++) {
      ElementType other = tensor(i).element();
      op.require(other.equals(element), "mixes ", element, " and ", other);
    }
    return element;
  }

  /** The shape that the operands share, but for some that may be scalars instead. */
  public Shape commonShape(Set<Integer> mayBeScalars) {
    Shape shape = Shape.UNRANKED;
    for (int i = 0; i < operands.size(); i++) {
      Shape own = tensor(i).shape();
      shape = own.isScalar() && mayBeScalars.contains(i) ? shape : merge(shape, own);
    }
    return shape;
  }

  public Shape merge(Shape a, Shape b) {
    Optional<Shape> merged = a.merge(b);
    op.require(merged.isPresent(), "mixes the shapes ", a, " and ", b);
    return merged.get();
  }

  /** Requires a scalar tensor of a domain, and returns its element type. */
  public ElementType scalar(int index, Domain domain) {
    ranked(index, 0);
    domain.require(op, tensor(index).element());
    return tensor(index).element();
  }

  /** Requires a list of integers, and returns a shape with one unknown extent for each. */
  public Shape extents(int index) {
    Domain.INTEGER.require(op, tensor(index).element());
    long length = ranked(index, 1).extent(0);
    if (length > module.limits().nesting()) {
      throw module.limits().refusal(Limit.NESTING, op.location(), "rank " + length + " is");
    }
    return length == Shape.DYNAMIC ? Shape.UNRANKED : Shape.dynamic((int) length);
  }

  /** One result, with the element type of the first operand. */
  public List<Type> like(Shape shape) {
    return List.of(ShapedType.tensor(shape, tensor(0).element()));
  }

  /** The next region, as the types of its arguments and of what it yields. */
  public Type.Signature nextRegion() {
    op.require(regionsSeen < op.regions().size(), "has too few regions");
    Region region = op.regions().get(regionsSeen++);
    return new Type.Signature(Value.types(region.arguments()), Value.types(region.results()));
  }

  /** Requires the next region to take and to yield given types. */
  public void requireRegion(List<Type> inputs, List<Type> results) {
    Type.Signature region = nextRegion();
    requireCompatible("has a region that takes", region.inputs(), inputs);
    requireCompatible("has a region that yields", region.results(), results);
  }

  /** The rule of a call of the function that an attribute names. */
  public List<Type> call(String attribute) {
    FuncOp callee = module.function(op.text(attribute), op.location());
    requireCompatible("passes", operands, callee.type().inputs());
    return callee.type().results();
  }

  public void requireCompatible(String what, List<Type> found, List<Type> due) {
    if (!Type.areCompatible(found, due)) {
      throw op.error(
          what + " (" + Type.join(found) + ") where (" + Type.join(due) + ") is expected");
    }
  }

  /** An attribute that lists distinct dimensions of a shape. */
  public static long[] dimensions(Op op, String attribute, Shape shape) {
    long[] dimensions = op.integers(attribute);
    Set<Long> seen = new HashSet<>();
    for (long dimension : dimensions) {
      boolean exists = dimension >= 0 && (!shape.isRanked() || dimension < shape.rank());
      op.require(exists, "names dimension ", dimension, " of shape ", shape);
      op.require(seen.add(dimension), "repeats dimension ", dimension);
    }
    return dimensions;
  }

  /** An attribute that names one dimension of a shape. */
  public static int dimension(Op op, String attribute, Shape shape) {
    dimensions(op, attribute, shape);
    return Math.toIntExact(op.integer(attribute));
  }
}
