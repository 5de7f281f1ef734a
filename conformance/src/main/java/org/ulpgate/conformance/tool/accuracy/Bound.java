package org.ulpgate.conformance.tool.accuracy;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.conformance.check.CheckOptions;

/**
 * What a set's lowering of an op promises in one type: no defect, and at most so much error.
 *
 * @param floor a result this close to the exact value has no error
 * @param low the least argument that the promise covers
 * @param high the greatest
 */
public record Bound(String op, String type, double maxUlp, double floor, double low, double high) {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  /** Those of a built-in set. Classic promises nothing. */
  public static List<Bound> of(String set) {
    return switch (set) {
      case "accurate" -> ofAccurate();
      case "portable", "portable-fma" -> ofPortable();
      default -> List.of();
    };
  }

  private static List<Bound> ofPortable() {
    List<Bound> all = new ArrayList<>();
    addReal(all, 1, "math.", "exp", "exp2", "expm1", "log", "log2", "log10", "log1p");
    addReal(all, 1.5, "math.", "tanh", "atan", "cbrt");
    addReal(all, 2, "math.", "atan2");
    addReal(all, 2.5, "stablehlo.", "logistic");
    addReal(all, 1.5, "chlo.", "erf");
    addReal(all, 3.5, "chlo.", "erfc", "erf_inv");
    addReal(all, 2.5, "chlo.", "sinh", "cosh");
    addReal(all, 2, "chlo.", "acos", "asin", "acosh", "asinh", "atanh");
    addReal(all, 3.5, "chlo.", "bessel_i1e");
    return List.copyOf(all);
  }

  /** For each op that has a design of its own, in f32 and f64 or in c64 and c128. */
  private static List<Bound> ofAccurate() {
    List<Bound> all = new ArrayList<>();
    addReal(all, 1.3, "chlo.", "erf");
    addReal(all, 3, "chlo.", "erfc", "erf_inv");
    addReal(all, 2, "chlo.", "sinh");
    addReal(all, 1.1, "chlo.", "cosh");
    addReal(all, 1, "chlo.", "acos", "asin", "acosh", "asinh", "atanh");
    addReal(all, 3.5, "chlo.", "bessel_i1e");
    addWithFloors(all, "chlo.lgamma", 4e-7, 8e-16);
    addWithFloors(all, "chlo.digamma", 1e-7, 2e-16);
    all.add(new Bound("chlo.zeta", "f32", 16, 0, 0, INFINITY));
    all.add(new Bound("chlo.zeta", "f64", 16, 0, 0, INFINITY));
    all.add(new Bound("chlo.polygamma", "f32", 16, 0, 0, 1e7));
    all.add(new Bound("chlo.polygamma", "f64", 16, 0, 0, 1e15));
    addComplex(all, "chlo.", "acos", "acosh", "asin", "asinh", "atan", "atanh", "sinh", "cosh");
    addComplex(all, "stablehlo.", "sqrt", "log", "log_plus_one", "exponential", "abs");
    addComplex(all, "stablehlo.", "multiply", "divide");
    return List.copyOf(all);
  }

  private static void addReal(List<Bound> all, double maxUlp, String dialect, String... names) {
    for (String name : names) {
      all.add(new Bound(dialect + name, "f32", maxUlp, 0, -INFINITY, INFINITY));
      all.add(new Bound(dialect + name, "f64", maxUlp, 0, -INFINITY, INFINITY));
    }
  }

  /** The floor is for the roots below zero. */
  private static void addWithFloors(List<Bound> all, String op, double ofF32, double ofF64) {
    all.add(new Bound(op, "f32", 4, 0, 0, INFINITY));
    all.add(new Bound(op, "f32", 4, ofF32, -INFINITY, -0.0));
    all.add(new Bound(op, "f64", 4, 0, 0, INFINITY));
    all.add(new Bound(op, "f64", 4, ofF64, -INFINITY, -0.0));
  }

  private static void addComplex(List<Bound> all, String dialect, String... names) {
    for (String name : names) {
      all.add(new Bound(dialect + name, "c64", 3, 0, -INFINITY, INFINITY));
      all.add(new Bound(dialect + name, "c128", 3, 0, -INFINITY, INFINITY));
    }
  }

  public boolean isReal() {
    return type.startsWith("f");
  }

  boolean coversAllInputs() {
    return low == -INFINITY && high == INFINITY;
  }

  /** The options that hold a lowering to this bound, looking as hard as the given ones. */
  public CheckOptions demandedOf(CheckOptions coverage) {
    CheckOptions budgeted = coverage.withMaxUlp(maxUlp).withAbsFloor(floor);
    return coversAllInputs() ? budgeted : budgeted.withRange(low, high);
  }
}
