package org.ulpgate.interpreter.lowering.accurate;

import java.math.BigDecimal;
import org.ulpgate.interpreter.lowering.Term;

/**
 * A number as the unevaluated sum of two floats, with the error-free transformations that make one.
 * "Exact" holds while nothing overflows or underflows; past an overflow the low term is NaN.
 *
 * <p>Splitting is one {@code reduce_precision}, which a compiler that fuses products cannot disturb
 * as it can Veltkamp's. Op counts are given in brackets; what a formula does not use costs nothing.
 *
 * @param lo small beside {@code hi}, but not always below half its ulp
 */
record TwoTerm(Term hi, Term lo) {
  static final String PI = "3.14159265358979323846264338327950288";
  static final String LN2 =
      "0.6931471805599453094172321214581765680755001343602552541206800094933936";

  /** A decimal constant, to twice the precision of the model's type. */
  static TwoTerm constant(Term model, String decimal) {
    BigDecimal value = new BigDecimal(decimal);
    double hi = model.format().round(value.doubleValue());
    return new TwoTerm(
        model.like(hi), model.like(value.subtract(new BigDecimal(hi)).doubleValue()));
  }

  /** Knuth's exact a + b [6]. */
  static TwoTerm sum(Term a, Term b) {
    Term sum = a.add(b);
    Term fromB = sum.sub(a);
    return new TwoTerm(sum, a.sub(sum.sub(fromB)).add(b.sub(fromB)));
  }

  /** Exact a - b [6]. */
  static TwoTerm difference(Term a, Term b) {
    Term difference = a.sub(b);
    Term fromB = a.sub(difference);
    return new TwoTerm(difference, a.sub(difference.add(fromB)).add(fromB.sub(b)));
  }

  /** Dekker's a + b, exact if a is 0 or its exponent is at least b's [3]. */
  static TwoTerm fastSum(Term a, Term b) {
    Term sum = a.add(b);
    return new TwoTerm(sum, a.sub(sum).add(b));
  }

  /** The same for a - b [3]. */
  static TwoTerm fastDifference(Term a, Term b) {
    Term difference = a.sub(b);
    return new TwoTerm(difference, a.sub(difference).sub(b));
  }

  /** Two halves, so short that the product of any two halves is exact [2]. */
  static TwoTerm split(Term x) {
    Term hi = x.roundedTo(x.format().precision() / 2);
    return new TwoTerm(hi, x.sub(hi));
  }

  /** Dekker's exact a b [13, or 11 if one is a constant]. */
  static TwoTerm product(Term a, Term b) {
    TwoTerm x = split(a);
    TwoTerm y = split(b);
    Term product = a.mul(b);
    Term error = x.hi.mul(y.hi).sub(product).add(x.hi.mul(y.lo)).add(x.lo.mul(y.hi));
    return new TwoTerm(product, error.add(x.lo.mul(y.lo)));
  }

  /** Exact a^2 [10]. */
  static TwoTerm square(Term a) {
    TwoTerm x = split(a);
    Term square = a.mul(a);
    Term cross = x.hi.mul(x.lo);
    return new TwoTerm(
        square, x.hi.mul(x.hi).sub(square).add(cross.add(cross)).add(x.lo.mul(x.lo)));
  }

  /** a^2 to one and a half times the precision; the low term is up to 2^(1 - p/2) of it [5]. */
  static TwoTerm roughSquare(Term a) {
    TwoTerm x = split(a);
    return new TwoTerm(x.hi.mul(x.hi), x.lo.mul(a.add(x.hi)));
  }

  /** The same for a b [8, or 6 if one is a constant]. */
  static TwoTerm roughProduct(Term a, Term b) {
    TwoTerm x = split(a);
    TwoTerm y = split(b);
    return new TwoTerm(x.hi.mul(y.hi), x.hi.mul(y.lo).add(x.lo.mul(b)));
  }

  /** a^2, to about twice the precision [13]. */
  static TwoTerm square(TwoTerm a) {
    return square(a.hi).plusSmall(a.hi.add(a.hi).mul(a.lo));
  }

  /** The same for the root of a positive number [16]. */
  static TwoTerm sqrt(TwoTerm a) {
    Term root = Term.sqrt(a.hi);
    TwoTerm back = square(root);
    return new TwoTerm(root, a.hi.sub(back.hi).sub(back.lo).add(a.lo).div(root.add(root)));
  }

  /** The same for a / b [19]. */
  static TwoTerm quotient(Term a, TwoTerm b) {
    Term quotient = a.div(b.hi);
    TwoTerm back = b.mul(quotient);
    return new TwoTerm(quotient, a.sub(back.hi).sub(back.lo).div(b.hi));
  }

  static TwoTerm select(Term condition, TwoTerm whenTrue, TwoTerm whenFalse) {
    return new TwoTerm(
        Term.select(condition, whenTrue.hi, whenFalse.hi),
        Term.select(condition, whenTrue.lo, whenFalse.lo));
  }

  TwoTerm neg() {
    return new TwoTerm(hi.neg(), lo.neg());
  }

  TwoTerm add(Term right) {
    return sum(hi, right).plusSmall(lo);
  }

  TwoTerm add(TwoTerm right) {
    return sum(hi, right.hi).plusSmall(lo.add(right.lo));
  }

  TwoTerm sub(TwoTerm right) {
    return difference(hi, right.hi).plusSmall(lo.sub(right.lo));
  }

  TwoTerm mul(Term right) {
    return product(hi, right).plusSmall(lo.mul(right));
  }

  TwoTerm mul(TwoTerm right) {
    return product(hi, right.hi).plusSmall(hi.mul(right.lo).add(lo.mul(right.hi)));
  }

  /** Each term times a factor: exact for a power of two [2]. */
  TwoTerm scaled(Term factor) {
    return new TwoTerm(hi.mul(factor), lo.mul(factor));
  }

  /** With a correction added to the low term [1]. */
  TwoTerm plusSmall(Term correction) {
    return new TwoTerm(hi, lo.add(correction));
  }

  /** The same number, with a low term of at most half an ulp [3]. */
  TwoTerm normalized() {
    return fastSum(hi, lo);
  }

  /** The nearest float [1]. */
  Term rounded() {
    return hi.add(lo);
  }
}
