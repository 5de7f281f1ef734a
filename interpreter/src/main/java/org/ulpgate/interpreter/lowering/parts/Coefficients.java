package org.ulpgate.interpreter.lowering.parts;

import java.util.Arrays;
import java.util.List;
import org.ulpgate.interpreter.lowering.Term;

/**
 * A fitted polynomial or rational function, with the command that gives its coefficients.
 *
 * @param command what follows {@code ulpgate} on the command line
 * @param numerator from the constant term up
 * @param denominator likewise; empty for a polynomial
 */
public record Coefficients(String command, List<Double> numerator, List<Double> denominator) {
  public static Coefficients fitted(String command, double... numerator) {
    return new Coefficients(command, listOf(numerator), List.of());
  }

  /** This polynomial divided by another. */
  public Coefficients over(double... denominator) {
    return new Coefficients(command, numerator, listOf(denominator));
  }

  public Term at(Term x) {
    return denominator.isEmpty() ? numeratorAt(x) : numeratorAt(x).div(denominatorAt(x));
  }

  public Term numeratorAt(Term x) {
    return Formulas.horner(x, numerator.stream().map(x::like).toList());
  }

  public Term denominatorAt(Term x) {
    return Formulas.horner(x, denominator.stream().map(x::like).toList());
  }

  private static List<Double> listOf(double... values) {
    return Arrays.stream(values).boxed().toList();
  }
}
