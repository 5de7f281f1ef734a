package org.ulpgate.interpreter.lowering;

import static org.ulpgate.interpreter.lowering.Term.complex;
import static org.ulpgate.interpreter.lowering.Term.cos;
import static org.ulpgate.interpreter.lowering.Term.exp;
import static org.ulpgate.interpreter.lowering.Term.imag;
import static org.ulpgate.interpreter.lowering.Term.real;
import static org.ulpgate.interpreter.lowering.Term.sin;
import static org.ulpgate.interpreter.lowering.Term.sqrt;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.Op;

/**
 * IREE's expansion of complex arithmetic into the textbook formulas over real and imaginary parts,
 * op for op. The formulas overflow, underflow and cancel, which is what a check should find.
 */
public final class ComplexToReal {
  private ComplexToReal() {}

  /** By the name of the op that each lowers. They all pass over real operands. */
  public static Map<String, Lowering> table() {
    Map<String, Lowering> table = new HashMap<>();
    put(table, ComplexToReal::partByPart, "stablehlo.add", "chlo.broadcast_add", "complex.add");
    put(
        table,
        ComplexToReal::partByPart,
        "stablehlo.subtract",
        "chlo.broadcast_subtract",
        "complex.sub");
    put(
        table,
        ComplexToReal::multiply,
        "stablehlo.multiply",
        "chlo.broadcast_multiply",
        "complex.mul");
    put(table, ComplexToReal::divide, "stablehlo.divide", "chlo.broadcast_divide", "complex.div");
    put(
        table,
        (op, z) -> sqrt(norm(real(z.get(0)), imag(z.get(0)))),
        "stablehlo.abs",
        "complex.abs");
    put(table, ComplexToReal::exponential, "stablehlo.exponential", "complex.exp");
    put(
        table,
        ComplexToReal::compare,
        "stablehlo.compare",
        "chlo.broadcast_compare",
        "complex.eq",
        "complex.neq");
    put(table, (op, z) -> partOfPair(z.get(0), 0), "stablehlo.real", "complex.re");
    put(table, (op, z) -> partOfPair(z.get(0), 1), "stablehlo.imag", "complex.im");
    return table;
  }

  private interface Expansion {
    @Nullable Term apply(Op op, List<Term> operands);
  }

  private static void put(Map<String, Lowering> table, Expansion expansion, String... names) {
    Lowering lowering =
        (op, builder, operands) -> {
          if (!operands.get(0).element().isComplex()) {
            return null;
          }
          ShapeLowerings.requireTrailingDimensions(op);
          return expansion.apply(op, operands);
        };
    for (String name : names) {
      table.put(name, lowering);
    }
  }

  private static Term partByPart(Op op, List<Term> z) {
    String name = op.name().contains("add") ? "add" : "subtract";
    Term a = z.get(0);
    Term b = z.get(1);
    return op.name().startsWith("chlo.")
        ? complex(real(a).broadcasting(name, real(b)), imag(a).broadcasting(name, imag(b)))
        : complex(Term.same(name, real(a), real(b)), Term.same(name, imag(a), imag(b)));
  }

  /** (a + bi)(c + di) = (ac - bd) + (ad + bc)i. */
  private static Term multiply(Op op, List<Term> z) {
    Term a = real(z.get(0));
    Term b = imag(z.get(0));
    Term c = real(z.get(1));
    Term d = imag(z.get(1));
    return complex(times(a, c).sub(times(b, d)), times(a, d).add(times(b, c)));
  }

  /** z / w = z conj(w) / |w|^2. */
  private static Term divide(Op op, List<Term> z) {
    Term c = real(z.get(1));
    Term d = imag(z.get(1));
    Term numerator = multiply(op, List.of(z.get(0), complex(c, d.neg())));
    Term denominator = norm(c, d);
    return complex(
        real(numerator).broadcasting("divide", denominator),
        imag(numerator).broadcasting("divide", denominator));
  }

  /** exp(a + bi) = exp(a) cos(b) + exp(a) sin(b) i. */
  private static Term exponential(Op op, List<Term> z) {
    Term size = exp(real(z.get(0)));
    Term angle = imag(z.get(0));
    return complex(cos(angle).mul(size), sin(angle).mul(size));
  }

  private static @Nullable Term compare(Op op, List<Term> z) {
    String direction = direction(op);
    if (!direction.equals("EQ") && !direction.equals("NE")) {
      return null;
    }
    return Term.same(
        direction.equals("EQ") ? "and" : "or",
        real(z.get(0)).broadcastingEquality(direction, real(z.get(1))),
        imag(z.get(0)).broadcastingEquality(direction, imag(z.get(1))));
  }

  private static String direction(Op op) {
    if (op.name().startsWith("complex.")) {
      return op.name().equals("complex.eq") ? "EQ" : "NE";
    }
    return op.keyword("comparison_direction");
  }

  private static Term times(Term x, Term y) {
    return x.broadcasting("multiply", y);
  }

  private static Term norm(Term re, Term im) {
    return re.mul(re).add(im.mul(im));
  }

  /** real(complex(a, b)) = a, and likewise for imag. */
  private static @Nullable Term partOfPair(Term z, int part) {
    Op producer = z.builder().producer(z);
    return producer != null && ComplexValues.isPairing(producer)
        ? new Term(z.builder(), producer.operands().get(part))
        : null;
  }
}
