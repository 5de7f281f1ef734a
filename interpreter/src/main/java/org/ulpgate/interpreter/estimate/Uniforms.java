package org.ulpgate.interpreter.estimate;

import java.util.List;
import java.util.stream.Stream;
import org.ulpgate.interpreter.kernel.Column;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.oracle.LocalPolynomial;

/**
 * The coefficients of a polynomial, and what goes with them, as uniform inputs of a kernel and the
 * columns behind those. So one loop serves every block.
 */
public abstract class Uniforms {
  private final List<Expr> inputs;
  private final List<Column> columns;

  Uniforms(List<ScalarType> types) {
    this.inputs = types.stream().map(Expr::uniform).toList();
    this.columns = types.stream().map(type -> new Column(type, 1)).toList();
  }

  /** The uniforms, followed by a kernel's other inputs. */
  public final List<Expr> inputsWith(Expr... others) {
    return Stream.concat(inputs.stream(), Stream.of(others)).toList();
  }

  /** Matches {@link #inputsWith}. */
  public final List<Column> columnsWith(Column... others) {
    return Stream.concat(columns.stream(), Stream.of(others)).toList();
  }

  final Expr get(int uniform) {
    return inputs.get(uniform);
  }

  /** A float is rounded to its uniform's format. */
  final void set(int uniform, double value) {
    ScalarType type = get(uniform).type();
    columns.get(uniform).set(0, type.isFloat() ? type.format().encode(value) : (long) value);
  }

  /** The first uniforms as a polynomial, lowest term first. */
  final Expr horner(Expr t) {
    Expr sum = get(LocalPolynomial.DEGREE);
    for (int k = LocalPolynomial.DEGREE - 1; k >= 0; k--) {
      sum = sum.fma(t, get(k));
    }
    return sum;
  }
}
