package org.ulpgate.numerics.fit;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.QRDecomposition;

/** The whole combinations of a matrix's columns, in a basis made short by LLL reduction. */
final class Lattice {
  private static final double LOVASZ = 0.99;

  /** Rounding could keep the swaps going; a basis that is not fully reduced is still a basis. */
  private static final int MAX_SWAPS = 100_000;

  private final int size;

  /** The basis vectors in a frame that makes them triangular, and after them the goal. */
  private final double[][] vectors;

  /** Each basis vector as a whole combination of the matrix's columns. */
  final double[][] combinations;

  /** The matrix's last column is no part of the lattice, but a goal to come close to. */
  Lattice(DMatrixRMaj matrix) {
    size = matrix.numCols - 1;
    QRDecomposition<DMatrixRMaj> qr = DecompositionFactory_DDRM.qr(matrix.numRows, matrix.numCols);
    // This reports failure if the goal lies in the columns' span, which leaves the triangle right.
    qr.decompose(matrix);
    DMatrixRMaj triangle = qr.getR(null, true);
    vectors = new double[size + 1][size];
    combinations = new double[size + 1][size];
    for (int row = 0; row < size; row++) {
      combinations[row][row] = 1;
      for (int column = row; column <= size; column++) {
        vectors[column][row] = triangle.get(row, column);
      }
    }
    reduce();
  }

  private void reduce() {
    int k = 1;
    for (int swaps = 0; k < size && swaps < MAX_SWAPS; ) {
      shorten(k);
      double before = vectors[k - 1][k - 1];
      double after = StrictMath.hypot(vectors[k][k - 1], vectors[k][k]);
      if (after * after < LOVASZ * before * before) {
        swap(k, after);
        swaps++;
        k = Math.max(k - 1, 1);
      } else {
        k++;
      }
    }
  }

  /** Takes from one vector the nearest whole multiple of each earlier one. */
  private void shorten(int k) {
    for (int j = k - 1; j >= 0; j--) {
      double times = Math.rint(vectors[k][j] / vectors[j][j]);
      for (int i = 0; i < size && times != 0; i++) {
        vectors[k][i] -= times * vectors[j][i];
        combinations[k][i] -= times * combinations[j][i];
      }
    }
  }

  /** Exchanges vectors k - 1 and k, and turns the frame to keep them triangular. */
  private void swap(int k, double length) {
    double cosine = vectors[k][k - 1] / length;
    double sine = vectors[k][k] / length;
    for (double[][] rows : new double[][][] {vectors, combinations}) {
      double[] earlier = rows[k - 1];
      rows[k - 1] = rows[k];
      rows[k] = earlier;
    }
    for (double[] vector : vectors) {
      double along = cosine * vector[k - 1] + sine * vector[k];
      vector[k] = cosine * vector[k] - sine * vector[k - 1];
      vector[k - 1] = along;
    }
    vectors[k - 1][k] = 0;
  }

  /** The combination that, added to the goal, leaves little of it: Babai's nearest plane. */
  double[] cancelGoal() {
    shorten(size);
    return combinations[size];
  }
}
