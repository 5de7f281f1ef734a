package org.ulpgate.interpreter.lowering.accurate;

import static org.ulpgate.interpreter.lowering.Term.abs;
import static org.ulpgate.interpreter.lowering.Term.roundEven;
import static org.ulpgate.interpreter.lowering.Term.select;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.lowering.Term;
import org.ulpgate.interpreter.lowering.parts.Exponents;
import org.ulpgate.interpreter.lowering.parts.TwoTerm;

/**
 * Payne and Hanek's reduction of an angle of any size, in floats. 2/pi is written in digits of p
 * bits, and selects pick the five that reach the fraction of the product.
 */
final class QuarterTurns {
  private static final int WINDOW = 5;

  /** The first bits of 2/pi, in hexadecimal. */
  private static final String TWO_OVER_PI =
      "a2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebbc561b7246e3a424dd2e0"
          + "06492eea09d1921cfe1deb1cb129a73ee88235f52ebb4484e99c7026b45f7e413991d639835339f4"
          + "9c845f8bbdf9283b1ff897ffde05980fef2f118b5a0a6d1f6d367ecf27cb09b74f463f669e5fea2d"
          + "7527bac7ebe5f17b3d0739f78a5292ea6bfb5fb11f8d5d0856033046fc7b6babf0";

  private QuarterTurns() {}

  /** The distance from an angle to the nearest multiple of pi/2, up to its sign. */
  static TwoTerm remainder(Term angle) {
    int p = angle.format().precision();
    int farthest = (Exponents.maxExponent(angle) + 1 - p) / p;
    List<Term> digits = digits(angle, farthest + WINDOW);
    Term y = abs(angle);
    for (int step = Integer.highestOneBit(farthest); step > 0; step /= 2) {
      // The digits passed over give whole numbers, as long as y stays one.
      Term skips = y.ge(Math.scalb(0.5, p * (step + 1)));
      y = select(skips, y.mul(Math.scalb(1.0, -p * step)), y);
      for (int k = 0; k + step < digits.size(); k++) {
        digits.set(k, select(skips, digits.get(k + step), digits.get(k)));
      }
    }
    TwoTerm turns = fractionOfProduct(y, digits.subList(0, WINDOW));
    TwoTerm halfPi = TwoTerm.constant(y, TwoTerm.PI).scaled(y.like(0.5));
    return TwoTerm.select(
        abs(angle).lt(0.75), new TwoTerm(angle, y.like(0)), turns.mul(halfPi).normalized());
  }

  /** Sums from the largest term down, so that a sum rounds only after it has cancelled. */
  private static TwoTerm fractionOfProduct(Term y, List<Term> digits) {
    int p = y.format().precision();
    TwoTerm first = TwoTerm.product(y.mul(Math.scalb(1.0, -p)), digits.get(0));
    TwoTerm sum = TwoTerm.sum(fraction(first.hi()), fraction(first.lo()));
    for (int k = 1; k < WINDOW; k++) {
      TwoTerm product = TwoTerm.product(y, digits.get(k).mul(Math.scalb(1.0, -p * (k + 1))));
      for (Term term :
          k < WINDOW - 1 ? List.of(product.hi(), product.lo()) : List.of(product.hi())) {
        // As y is under 2^2p, only the first two digits give whole parts.
        TwoTerm next = sum.add(k < 2 ? fraction(term) : term);
        sum = TwoTerm.fastSum(k < 3 ? fraction(next.hi()) : next.hi(), next.lo());
      }
    }
    return sum;
  }

  private static Term fraction(Term x) {
    return x.sub(roundEven(x));
  }

  private static List<Term> digits(Term model, int count) {
    int p = model.format().precision();
    BigInteger bits = new BigInteger(TWO_OVER_PI, 16);
    List<Term> digits = new ArrayList<>();
    for (int k = 1; k <= count; k++) {
      long digit = bits.shiftRight(bits.bitLength() - p * k).longValue() & ((1L << p) - 1);
      digits.add(model.like((double) digit));
    }
    return digits;
  }
}
