package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Lowering.binary;
import static org.ulpgate.interpreter.lowering.Lowering.unary;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.ulpgate.interpreter.lowering.Lowering;
import org.ulpgate.interpreter.lowering.ShapeLowerings;
import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.classic.Classic;

/** The table of the accurate set. An op that needs no redesign keeps its classic definition. */
public final class Accurate {
  private final Map<String, Lowering> table = new TreeMap<>(Classic.table());

  private Accurate() {
    // Classic expands the broadcasts of complex ops itself; here they go by way of the plain op.
    table.putAll(ShapeLowerings.table());
    real("chlo.sinh", unary(Elementary::sinh));
    real("chlo.cosh", unary(Elementary::cosh));
    real("chlo.acos", unary(Elementary::acos));
    real("chlo.asin", unary(Elementary::asin));
    real("chlo.acosh", unary(Elementary::acosh));
    real("chlo.asinh", unary(Elementary::asinh));
    real("chlo.atanh", unary(Elementary::atanh));
    real("chlo.erf", unary(ErrorFunctions::erf));
    real("chlo.erfc", unary(ErrorFunctions::erfc));
    real("chlo.erf_inv", unary(ErrorFunctions::erfInv));
    real("chlo.lgamma", unary(LogGamma::of));
    real("chlo.digamma", unary(Digamma::of));
    real("chlo.polygamma", binary(Polygamma::of));
    real("chlo.zeta", binary(HurwitzZeta::of));
    real("chlo.bessel_i1e", unary(BesselI1e::of));

    first("chlo.tan", unary(Term::tan));
    first("chlo.square", unary(ExactOps::square));
    first("chlo.conj", (op, builder, x) -> x.get(0).element().isComplex() ? null : x.get(0));
    first("chlo.next_after", binary(ExactOps::nextAfter));
    first("chlo.mulhi", binary(ExactOps::multiplyHigh));

    complex(ofPair(ComplexArithmetic::multiply), "stablehlo.multiply", "complex.mul");
    complex(ofPair(ComplexArithmetic::divide), "stablehlo.divide", "complex.div");
    complex(unary(z -> ComplexArithmetic.abs(ComplexTerm.of(z))), "stablehlo.abs", "complex.abs");
    complex(ofParts(ComplexArithmetic::sqrt), "stablehlo.sqrt", "complex.sqrt");
    complex(ofParts(ComplexExp::exp), "stablehlo.exponential", "complex.exp");
    complex(ofParts(ComplexExp::sinh), "chlo.sinh");
    complex(ofParts(ComplexExp::cosh), "chlo.cosh");
    complex(ofParts(ComplexLog::log), "stablehlo.log", "complex.log");
    complex(ofParts(ComplexLog::log1p), "stablehlo.log_plus_one", "complex.log1p");
    complex(ofParts(ComplexLog::acos), "chlo.acos");
    complex(ofParts(ComplexLog::acosh), "chlo.acosh");
    complex(ofParts(ComplexLog::asin), "chlo.asin");
    complex(ofParts(z -> ComplexLog.asin(z.timesI()).overI()), "chlo.asinh");
    complex(ofParts(ComplexLog::atanh), "chlo.atanh");
    complex(ofParts(z -> ComplexLog.atanh(z.timesI()).overI()), "chlo.atan");
  }

  public static Map<String, Lowering> table() {
    return Collections.unmodifiableMap(new Accurate().table);
  }

  /** Tries a formula before whatever the op has had so far. */
  private void first(String name, Lowering formula) {
    table.merge(name, formula.tidied(), (other, own) -> own.orElse(other));
  }

  private void real(String name, Lowering formula) {
    first(name, formula.throughF32());
  }

  private void complex(Lowering formula, String... names) {
    for (String name : names) {
      first(
          name,
          (op, builder, z) ->
              z.get(0).element().isComplex() ? formula.apply(op, builder, z) : null);
    }
  }

  private static Lowering ofParts(UnaryOperator<ComplexTerm> formula) {
    return unary(z -> formula.apply(ComplexTerm.of(z)).joined());
  }

  private static Lowering ofPair(BinaryOperator<ComplexTerm> formula) {
    return binary((z, w) -> formula.apply(ComplexTerm.of(z), ComplexTerm.of(w)).joined());
  }
}
