package org.ulpgate.interpreter.lowering.accurate;

import java.util.Arrays;
import java.util.List;
import org.ulpgate.interpreter.lowering.Term;

/**
 * A fitted polynomial or rational function, with the command that gives its coefficients.
 *
 * @param command what follows {@code ulpgate} on the command line
 * @param numerator from the constant term up
 * @param denominator likewise; empty for a polynomial
 * @param tails the low terms of the first few coefficients of the numerator
 */
public record Coefficients(
    String command, List<Double> numerator, List<Double> denominator, List<Double> tails) {
  static Coefficients fitted(String command, double... numerator) {
    return new Coefficients(command, listOf(numerator), List.of(), List.of());
  }

  /** This polynomial divided by another. */
  Coefficients over(double... denominator) {
    return new Coefficients(command, numerator, listOf(denominator), tails);
  }

  Coefficients withTails(double... tails) {
    return new Coefficients(command, numerator, denominator, listOf(tails));
  }

  /** The numerator's coefficient of x^k, with its tail. */
  TwoTerm split(Term x, int k) {
    return new TwoTerm(x.like(numerator.get(k)), x.like(tails.get(k)));
  }

  /** The numerator's terms from x^k up, divided by x^k. */
  Term numeratorFrom(int k, Term x) {
    return Formulas.horner(x, numerator.stream().skip(k).map(x::like).toList());
  }

  Term at(Term x) {
    return denominator.isEmpty() ? numeratorAt(x) : numeratorAt(x).div(denominatorAt(x));
  }

  Term numeratorAt(Term x) {
    return numeratorFrom(0, x);
  }

  Term denominatorAt(Term x) {
    return Formulas.horner(x, denominator.stream().map(x::like).toList());
  }

  private static List<Double> listOf(double... values) {
    return Arrays.stream(values).boxed().toList();
  }
}
