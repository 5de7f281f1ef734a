package org.ulpgate.numerics.fit;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.math3.dfp.Dfp;
import org.apache.commons.math3.dfp.DfpField;
import org.apache.commons.math3.linear.Array2DRowFieldMatrix;
import org.apache.commons.math3.linear.ArrayFieldVector;
import org.apache.commons.math3.linear.FieldDecompositionSolver;
import org.apache.commons.math3.linear.FieldLUDecomposition;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.interfaces.linsol.LinearSolverDense;

/** Square systems, solved far beyond a double's precision. */
final class LinearSystem {
  /** The size of the last correction, against that of the first. */
  private static final double TOLERANCE = 1e-50;

  private LinearSystem() {}

  /** Empty if the matrix is singular. */
  static Optional<BigDecimal[]> solve(BigDecimal[][] matrix, BigDecimal[] right) {
    return refine(matrix, right).or(() -> eliminate(matrix, right));
  }

  /** Factors in f64, then solves for wide residuals while each pass gains two digits or more. */
  private static Optional<BigDecimal[]> refine(BigDecimal[][] matrix, BigDecimal[] right) {
    int size = right.length;
    DMatrixRMaj narrow = new DMatrixRMaj(size, size);
    Arrays.setAll(narrow.data, i -> matrix[i / size][i % size].round(Wide.VALUES).doubleValue());
    LinearSolverDense<DMatrixRMaj> solver = LinearSolverFactory_DDRM.lu(size);
    if (!solver.setA(narrow)) {
      return Optional.empty();
    }
    BigDecimal[] solution = Wide.zeros(size);
    DMatrixRMaj residual = new DMatrixRMaj(size, 1);
    DMatrixRMaj correction = new DMatrixRMaj(size, 1);
    double first = 0;
    double previous = Double.MAX_VALUE;
    while (previous > TOLERANCE * first) {
      Arrays.setAll(residual.data, i -> residual(matrix[i], solution, right[i]));
      solver.solve(residual, correction);
      double change = CommonOps_DDRM.elementSumAbs(correction);
      if (!(change < previous / 100)) {
        return Optional.empty();
      }
      Arrays.setAll(solution, i -> solution[i].add(Wide.of(correction.get(i)), Wide.WORK));
      first = Math.max(first, change);
      previous = change;
    }
    return Optional.of(solution);
  }

  private static double residual(BigDecimal[] row, BigDecimal[] solution, BigDecimal right) {
    BigDecimal rest = right;
    for (int j = 0; j < row.length; j++) {
      rest = rest.subtract(row[j].multiply(solution[j]));
    }
    return rest.round(Wide.VALUES).doubleValue();
  }

  /** For systems that f64 cannot factor, as those of good rational fits are. */
  private static Optional<BigDecimal[]> eliminate(BigDecimal[][] matrix, BigDecimal[] right) {
    DfpField field = new DfpField(Wide.WORK.getPrecision());
    Dfp[][] rows = Arrays.stream(matrix).map(row -> in(field, row)).toArray(Dfp[][]::new);
    FieldDecompositionSolver<Dfp> solver =
        new FieldLUDecomposition<>(new Array2DRowFieldMatrix<>(rows)).getSolver();
    if (!solver.isNonSingular()) {
      return Optional.empty();
    }
    Dfp[] solution = solver.solve(new ArrayFieldVector<>(in(field, right))).toArray();
    return Optional.of(
        Arrays.stream(solution).map(x -> new BigDecimal(x.toString())).toArray(BigDecimal[]::new));
  }

  private static Dfp[] in(DfpField field, BigDecimal[] numbers) {
    return Arrays.stream(numbers)
        .map(number -> number.signum() == 0 ? field.getZero() : field.newDfp(number.toString()))
        .toArray(Dfp[]::new);
  }
}
