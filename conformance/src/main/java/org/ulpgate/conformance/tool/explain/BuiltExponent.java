package org.ulpgate.conformance.tool.explain;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.exact.ExactReading;
import org.ulpgate.interpreter.exact.ExactValue;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Kernel;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;
import org.ulpgate.numerics.format.FloatFormat;
import org.ulpgate.numerics.precise.Tier;

/**
 * A float that integer steps put together, as in {@code bitcast((n + 127) << 23)}, with an exponent
 * that is not one of the format's normal numbers.
 *
 * @param cast the line that reads the integer as a float
 * @param exponent without the bias
 * @param significand from 1 to 2
 */
record BuiltExponent(Line cast, long exponent, double significand) {
  static Optional<BuiltExponent> at(Line cast, Trace run) {
    ScalarType type = cast.result().type();
    if (!cast.is(Primitive.BITCAST) || !type.isFloat() || !type.format().isIeee()) {
      return Optional.empty();
    }
    Node bits = cast.operands.get(0);
    if (bits.line == null || !isArithmetic(bits.line)) {
      return Optional.empty();
    }
    FloatFormat format = type.format();
    BigInteger whole = unwrapped(bits, run, new HashMap<>());
    BigInteger field = whole.shiftRight(format.fractionBits());
    long bias = 1L - format.minExponent();
    long biased = field.longValue();
    if (field.bitLength() >= Integer.SIZE || (biased >= 1 && biased <= 2 * bias)) {
      return Optional.empty();
    }
    double fraction = whole.subtract(field.shiftLeft(format.fractionBits())).doubleValue();
    double significand = 1 + Math.scalb(fraction, -format.fractionBits());
    return Optional.of(new BuiltExponent(cast, biased - bias, significand));
  }

  private static boolean isArithmetic(Line line) {
    return Wraparound.mayWrap(line) && line.operands.size() == 2;
  }

  /** What a value would be if no sum, product or shift before it had wrapped around. */
  private static BigInteger unwrapped(Node node, Trace run, Map<Node, BigInteger> known) {
    Line line = node.line;
    BigInteger value = known.get(node);
    if (value == null && line != null && isArithmetic(line)) {
      BigInteger a = unwrapped(line.operands.get(0), run, known);
      BigInteger b = unwrapped(line.operands.get(1), run, known);
      value = Wraparound.whole(line, a, b);
    }
    // A value that grows on and on is a hash, not an exponent.
    if (value == null || value.bitLength() > 2 * Long.SIZE) {
      value = BigInteger.valueOf(node.type().signed(run.bits[node.cell()]));
    }
    known.put(node, value);
    return value;
  }

  /** The integer step that gives the bits. */
  Line step() {
    return Objects.requireNonNull(cast.operands.get(0).line);
  }

  /** The number that was meant, as a product of two floats, or the nearest such product. */
  ExactValue meant() {
    FloatFormat format = format();
    int most = -2 * format.minExponent();
    int reached = (int) Math.max(-most, Math.min(most, exponent));
    Expr a = Element.input(cast.result().element.type()).value();
    Expr b = Element.input(cast.result().element.type()).value();
    long[] factors = {
      format.encode(Math.scalb(significand, reached / 2)),
      format.encode(Math.scalb(1.0, reached - reached / 2))
    };
    return new ExactReading(Kernel.of(List.of(a, b), List.of(a.mul(b))))
        .at(Tier.BITS_192, factors)
        .get(0);
  }

  /** What the integer step does, as a phrase. */
  String action() {
    int bias = 1 - format().minExponent();
    boolean spills = exponent < -bias || exponent > bias + 1;
    return "builds the exponent "
        + exponent
        + ", where a normal "
        + format()
        + " has "
        + format().minExponent()
        + " to "
        + bias
        + (spills ? ", and so spills into the sign bit" : "");
  }

  private FloatFormat format() {
    return cast.result().type().format();
  }
}
