package org.ulpgate.interpreter.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.ulpgate.interpreter.ir.Datum;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.numerics.oracle.ComplexFunction;
import org.ulpgate.numerics.oracle.RealFunction;

/**
 * An elementwise op as a recipe over the kernel's primitives. The recipe is all its meaning, and
 * also gives the element types of its results.
 *
 * @param strict whether poison in any operand makes all results poison; if not, the recipe says
 */
public record Elementwise(
    int arity, Domain domain, Exactness exactness, Recipe recipe, boolean strict)
    implements OpDefinition.TypeRule, OpDefinition.Meaning {
  /** Takes poison from its condition and from the arm that it chooses. */
  public static final Elementwise SELECT =
      new Elementwise(3, Domain.ANY, Exactness.EXACT, Elementwise::select, false);

  public Elementwise(int arity, Domain domain, Exactness exactness, Recipe recipe) {
    this(arity, domain, exactness, recipe, true);
  }

  /** Builds the results from the operands; the op is there for its attributes. */
  public interface Recipe {
    List<Element> apply(Op op, List<Element> operands);
  }

  /** Whether a spec fixes every bit of the result, so that a lowering must match it exactly. */
  public enum Exactness {
    EXACT,
    EXACT_IF_REAL,
    EXACT_IF_INTEGER,
    APPROXIMATE;

    public boolean holdsFor(ElementType type) {
      return switch (this) {
        case EXACT -> true;
        case EXACT_IF_REAL -> !type.isComplex();
        case EXACT_IF_INTEGER -> !type.scalar().isFloat();
        case APPROXIMATE -> false;
      };
    }
  }

  public static Elementwise unary(Domain domain, Exactness exactness, UnaryOperator<Element> f) {
    return new Elementwise(1, domain, exactness, (op, x) -> List.of(f.apply(x.get(0))));
  }

  public static Elementwise binary(Domain domain, Exactness exactness, BinaryOperator<Element> f) {
    return new Elementwise(2, domain, exactness, (op, x) -> List.of(f.apply(x.get(0), x.get(1))));
  }

  /** An exactly specified op that is one primitive. */
  public static Elementwise primitive(int arity, Domain domain, Primitive primitive) {
    Recipe recipe =
        (op, x) -> {
          Element first = x.get(0);
          return List.of(first.with(Expr.of(primitive, first.type().scalar(), arguments(x))));
        };
    return new Elementwise(arity, domain, Exactness.EXACT, recipe);
  }

  /** A correctly rounded function of floats. */
  public static Elementwise function(RealFunction real) {
    Recipe recipe = (op, x) -> List.of(call(real, x));
    return new Elementwise(real.arity(), Domain.FLOAT, Exactness.APPROXIMATE, recipe);
  }

  /** A correctly rounded function of floats or of complex numbers. */
  public static Elementwise function(RealFunction real, ComplexFunction complex) {
    Recipe recipe = (op, x) -> List.of(x.get(0).isComplex() ? call(complex, x) : call(real, x));
    return new Elementwise(real.arity(), Domain.FLOAT_OR_COMPLEX, Exactness.APPROXIMATE, recipe);
  }

  public static Element call(RealFunction function, List<Element> operands) {
    return Element.of(operands.get(0).type().part(), Expr.call(function, arguments(operands)));
  }

  public static Element call(ComplexFunction function, List<Element> operands) {
    Expr[] arguments = arguments(operands);
    return operands
        .get(0)
        .with(Expr.call(function.real(), arguments), Expr.call(function.imag(), arguments));
  }

  private static Expr[] arguments(List<Element> operands) {
    return Element.flatten(operands).toArray(new Expr[0]);
  }

  private static List<Element> select(Op op, List<Element> x) {
    Element condition = x.get(0);
    op.require(condition.type().isBool(), "needs a condition of i1, not ", condition.type());
    return List.of(
        Element.select(condition.value(), x.get(1), x.get(2)).poisonIf(condition.poison()));
  }

  public boolean isExactFor(List<Element> operands) {
    return operands.isEmpty() || exactness.holdsFor(operands.get(operands.size() - 1).type());
  }

  /** The same formula for other element types. */
  public Elementwise on(Domain other) {
    return new Elementwise(arity, other, exactness, recipe, strict);
  }

  public Elementwise with(Recipe other) {
    return new Elementwise(arity, domain, exactness, other, strict);
  }

  /** The results of the recipe, with the poison that they take from the operands. */
  public List<Element> apply(Op op, List<Element> operands) {
    Expr inherited = Conditions.NEVER;
    for (int i = 0; strict && i < operands.size(); i++) {
      inherited = Conditions.or(inherited, operands.get(i).poison());
    }
    List<Element> results = new ArrayList<>();
    for (Element result : recipe.apply(op, operands)) {
      results.add(result.poisonIf(inherited));
    }
    return results;
  }

  /** The rule for operands that are tensors of one shape and one element type. */
  @Override
  public List<Type> infer(Typing typing) {
    typing.requireOperands(arity);
    return results(typing, typing.commonElement(0), typing.commonShape(Set.of()));
  }

  /** The result types at a shape, once the operands are known to fit together. */
  public List<Type> results(Typing typing, ElementType shared, Shape shape) {
    domain.require(typing.op(), shared);
    List<Element> operands = new ArrayList<>();
    for (int i = 0; i < arity; i++) {
      operands.add(Element.input(typing.tensor(i).element()));
    }
    List<Type> results = new ArrayList<>();
    for (Element result : recipe.apply(typing.op(), operands)) {
      results.add(ShapedType.tensor(shape, result.type()));
    }
    return results;
  }

  @Override
  public List<Datum> run(Execution execution) {
    return execution.map(this, execution.operands());
  }
}
