package org.ulpgate.interpreter.lowering.parts;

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
public record TwoTerm(Term hi, Term lo) {
  public static final String PI = "3.14159265358979323846264338327950288";
  public static final String LN2 =
      "0.6931471805599453094172321214581765680755001343602552541206800094933936";

  /** A decimal constant, to twice the precision of the model's type. */
  public static TwoTerm constant(Term model, String decimal) {
    return constant(model, new BigDecimal(decimal), 0);
  }

  /** The same with a head so short that its product with an integer of so many bits is exact. */
  public static TwoTerm constant(Term model, BigDecimal value, int spareBits) {
    double near = value.doubleValue();
    int unit = model.format().ulpExponent(Math.getExponent(near)) + spareBits;
    double hi = Math.scalb(Math.rint(Math.scalb(near, -unit)), unit);
    return new TwoTerm(
        model.like(hi), model.like(value.subtract(new BigDecimal(hi)).doubleValue()));
  }

  /** Knuth's exact a + b [6]. */
  public static TwoTerm sum(Term a, Term b) {
    Term sum = a.add(b);
    Term fromB = sum.sub(a);
    return new TwoTerm(sum, a.sub(sum.sub(fromB)).add(b.sub(fromB)));
  }

  /** Exact a - b [6]. */
  public static TwoTerm difference(Term a, Term b) {
    Term difference = a.sub(b);
    Term fromB = a.sub(difference);
    return new TwoTerm(difference, a.sub(difference.add(fromB)).add(fromB.sub(b)));
  }

  /** Dekker's a + b, exact if a is 0 or its exponent is at least b's [3]. */
  public static TwoTerm fastSum(Term a, Term b) {
    Term sum = a.add(b);
    return new TwoTerm(sum, a.sub(sum).add(b));
  }

  /** The same for a - b [3]. */
  public static TwoTerm fastDifference(Term a, Term b) {
    Term difference = a.sub(b);
    return new TwoTerm(difference, a.sub(difference).sub(b));
  }

  /** Two halves, so short that the product of any two halves is exact [2]. */
  public static TwoTerm split(Term x) {
    Term hi = x.roundedTo(x.format().precision() / 2);
    return new TwoTerm(hi, x.sub(hi));
  }

  /** Dekker's exact a b [13, or 11 if one is a constant]. */
  public static TwoTerm product(Term a, Term b) {
    TwoTerm x = split(a);
    TwoTerm y = split(b);
    Term product = a.mul(b);
    Term error = x.hi.mul(y.hi).sub(product).add(x.hi.mul(y.lo)).add(x.lo.mul(y.hi));
    return new TwoTerm(product, error.add(x.lo.mul(y.lo)));
  }

  /** Exact a^2 [10]. */
  public static TwoTerm square(Term a) {
    TwoTerm x = split(a);
    Term square = a.mul(a);
    Term cross = x.hi.mul(x.lo);
    return new TwoTerm(
        square, x.hi.mul(x.hi).sub(square).add(cross.add(cross)).add(x.lo.mul(x.lo)));
  }

  /** a^2 to one and a half times the precision; the low term is up to 2^(1 - p/2) of it [5]. */
  public static TwoTerm roughSquare(Term a) {
    if (a.builder().hasFma()) {
      return fusedProduct(a, a);
    }
    TwoTerm x = split(a);
    return new TwoTerm(x.hi.mul(x.hi), x.lo.mul(a.add(x.hi)));
  }

  /** The same for a b [8, or 6 if one is a constant]. */
  public static TwoTerm roughProduct(Term a, Term b) {
    if (a.builder().hasFma()) {
      return fusedProduct(a, b);
    }
    TwoTerm x = split(a);
    TwoTerm y = split(b);
    return new TwoTerm(x.hi.mul(y.hi), x.hi.mul(y.lo).add(x.lo.mul(b)));
  }

  /** The same for a times a constant [8]. */
  public static TwoTerm roughProduct(Term a, BigDecimal factor) {
    TwoTerm b = constant(a, factor, 0);
    return roughProduct(a, b.hi).plusProduct(a, b.lo);
  }

  /** Exact a b. The head is an fma too, so that no compiler fuses it into a later sum [3]. */
  private static TwoTerm fusedProduct(Term a, Term b) {
    Term product = a.mulAdd(b, a.like(0));
    return new TwoTerm(product, a.mulAdd(b, product.neg()));
  }

  /** Dekker's a + b c, for a product that is exact [4]. */
  public static TwoTerm fastSum(Term a, Term b, Term c) {
    Term sum = b.mulAdd(c, a);
    return new TwoTerm(sum, b.mulAdd(c, a.sub(sum)));
  }

  /** a^2, to about twice the precision [13]. */
  public static TwoTerm square(TwoTerm a) {
    return square(a.hi).plusSmall(a.hi.add(a.hi).mul(a.lo));
  }

  /** The same for the root of a positive number [16]. */
  public static TwoTerm sqrt(TwoTerm a) {
    Term root = Term.sqrt(a.hi);
    TwoTerm back = square(root);
    return new TwoTerm(root, a.hi.sub(back.hi).sub(back.lo).add(a.lo).div(root.add(root)));
  }

  /** The same for a / b [19]. */
  public static TwoTerm quotient(Term a, TwoTerm b) {
    Term quotient = a.div(b.hi);
    TwoTerm back = b.mul(quotient);
    return new TwoTerm(quotient, a.sub(back.hi).sub(back.lo).div(b.hi));
  }

  public static TwoTerm select(Term condition, TwoTerm whenTrue, TwoTerm whenFalse) {
    return new TwoTerm(
        Term.select(condition, whenTrue.hi, whenFalse.hi),
        Term.select(condition, whenTrue.lo, whenFalse.lo));
  }

  public TwoTerm neg() {
    return new TwoTerm(hi.neg(), lo.neg());
  }

  public TwoTerm add(Term right) {
    return sum(hi, right).plusSmall(lo);
  }

  public TwoTerm add(TwoTerm right) {
    return sum(hi, right.hi).plusSmall(lo.add(right.lo));
  }

  public TwoTerm sub(TwoTerm right) {
    return difference(hi, right.hi).plusSmall(lo.sub(right.lo));
  }

  public TwoTerm mul(Term right) {
    return product(hi, right).plusSmall(lo.mul(right));
  }

  public TwoTerm mul(TwoTerm right) {
    return product(hi, right.hi).plusSmall(hi.mul(right.lo).add(lo.mul(right.hi)));
  }

  /** Each term times a factor: exact for a power of two [2]. */
  public TwoTerm scaled(Term factor) {
    return new TwoTerm(hi.mul(factor), lo.mul(factor));
  }

  /** With a correction added to the low term [1]. */
  public TwoTerm plusSmall(Term correction) {
    return new TwoTerm(hi, lo.add(correction));
  }

  /** The same for a correction of a b [2]. */
  public TwoTerm plusProduct(Term a, Term b) {
    return new TwoTerm(hi, a.mulAdd(b, lo));
  }

  /** The same number, with a low term of at most half an ulp [3]. */
  public TwoTerm normalized() {
    return fastSum(hi, lo);
  }

  /** The nearest float [1]. */
  public Term rounded() {
    return hi.add(lo);
  }
}
