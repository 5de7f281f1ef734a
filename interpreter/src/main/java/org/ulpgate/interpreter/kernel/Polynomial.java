package org.ulpgate.interpreter.kernel;

import static org.ulpgate.interpreter.kernel.ScalarType.F64;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.numerics.oracle.LocalPolynomial;

/** A {@link LocalPolynomial} as uniform inputs of a kernel, so that one loop serves every block. */
public final class Polynomial {
  private static final int CENTER = LocalPolynomial.DEGREE + 1;
  private static final int BOUND = CENTER + 1;

  private final List<Expr> uniforms = new ArrayList<>();

  public Polynomial() {
    for (int i = 0; i <= BOUND; i++) {
      uniforms.add(Expr.uniform(F64));
    }
  }

  /** The polynomial's inputs followed by a kernel's other inputs. */
  public List<Expr> inputsWith(Expr... others) {
    List<Expr> inputs = new ArrayList<>(uniforms);
    inputs.addAll(List.of(others));
    return inputs;
  }

  /** The f64 value at a float of any format. */
  public Expr at(Expr x) {
    Expr offset = x.convert(F64).sub(uniforms.get(CENTER));
    Expr sum = uniforms.get(LocalPolynomial.DEGREE);
    for (int k = LocalPolynomial.DEGREE - 1; k >= 0; k--) {
      sum = sum.fma(offset, uniforms.get(k));
    }
    return sum;
  }

  /** How far the function may lie from {@link #at}. */
  public Expr bound() {
    return uniforms.get(BOUND);
  }

  /** The columns behind a polynomial's inputs. */
  public static final class Columns {
    private final List<Column> columns = new ArrayList<>();

    public Columns() {
      for (int i = 0; i <= BOUND; i++) {
        columns.add(new Column(F64, 1));
      }
    }

    /** Matches {@link Polynomial#inputsWith}. */
    public List<Column> with(Column... others) {
      List<Column> inputs = new ArrayList<>(columns);
      inputs.addAll(List.of(others));
      return inputs;
    }

    public void load(LocalPolynomial polynomial) {
      for (int k = 0; k <= LocalPolynomial.DEGREE; k++) {
        columns.get(k).setDouble(0, polynomial.coefficient(k));
      }
      columns.get(CENTER).setDouble(0, polynomial.center());
      // The slack lets a user add the bound to the value and round that sum.
      double largest = polynomial.largestSize();
      columns.get(BOUND).setDouble(0, polynomial.bound() * (1 + 0x1p-40) + largest * 0x1p-52);
    }
  }
}
