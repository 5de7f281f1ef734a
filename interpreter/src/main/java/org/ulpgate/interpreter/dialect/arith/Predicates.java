package org.ulpgate.interpreter.dialect.arith;

import java.util.List;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.kernel.Expr;

/** The predicates of cmpi and cmpf. A predicate's number is its place in its list. */
public final class Predicates {
  public static final String ATTRIBUTE = "predicate";
  public static final List<String> OF_INTEGERS =
      List.of("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge");
  public static final List<String> OF_FLOATS =
      List.of(
          "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult",
          "ule", "une", "uno", "true");

  private Predicates() {}

  static List<OpDefinition> ops() {
    return List.of(
        comparison("arith.cmpi", Domain.SIGNLESS, OF_INTEGERS, Predicates::integers),
        comparison("arith.cmpf", Domain.FLOAT, OF_FLOATS, Predicates::floats));
  }

  private interface Comparison {
    Expr apply(String predicate, Expr a, Expr b);
  }

  private static OpDefinition comparison(
      String name, Domain domain, List<String> predicates, Comparison comparison) {
    Elementwise.Recipe recipe =
        (op, x) ->
            List.of(
                Element.bool(
                    comparison.apply(name(op, predicates), x.get(0).value(), x.get(1).value())));
    return CoreOps.op(
        name,
        new CoreSyntax(Form.TEST, predicates),
        new Elementwise(2, domain, Elementwise.Exactness.EXACT, recipe));
  }

  /** The name of an op's predicate. */
  public static String name(Op op, List<String> predicates) {
    long number = op.integer(ATTRIBUTE);
    op.require(number >= 0 && number < predicates.size(), "has no predicate ", number);
    return predicates.get((int) number);
  }

  private static Expr integers(String predicate, Expr a, Expr b) {
    return switch (predicate) {
      case "eq" -> a.eq(b);
      case "ne" -> a.ne(b);
      case "slt" -> a.lt(b);
      case "sle" -> a.le(b);
      case "sgt" -> a.gt(b);
      case "sge" -> a.ge(b);
      case "ult" -> a.ltUnsigned(b);
      case "ule" -> b.ltUnsigned(a).not();
      case "ugt" -> b.ltUnsigned(a);
      default -> a.ltUnsigned(b).not();
    };
  }

  private static Expr floats(String predicate, Expr a, Expr b) {
    return switch (predicate) {
      case "false" -> Expr.bool(false);
      case "oeq" -> a.eq(b);
      case "ogt" -> a.gt(b);
      case "oge" -> a.ge(b);
      case "olt" -> a.lt(b);
      case "ole" -> a.le(b);
      case "one" -> a.lt(b).or(a.gt(b));
      case "ord" -> a.eq(a).and(b.eq(b));
      case "ueq" -> floats("one", a, b).not();
      case "ugt" -> a.le(b).not();
      case "uge" -> a.lt(b).not();
      case "ult" -> a.ge(b).not();
      case "ule" -> a.gt(b).not();
      case "une" -> a.ne(b);
      case "uno" -> a.isNaN().or(b.isNaN());
      default -> Expr.bool(true);
    };
  }
}
