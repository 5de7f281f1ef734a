package org.ulpgate.interpreter.dialect.math;

import java.util.List;
import org.ulpgate.interpreter.dialect.Domain;
import org.ulpgate.interpreter.dialect.Element;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.stablehlo.StableHlo;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.numerics.format.FloatFormat;

/** A float or a complex number to an integer power. */
public final class IntegerPowers {
  /** An integer of 64 bits that is a multiple of this is a double. */
  private static final int SPLIT = 1 << 11;

  private IntegerPowers() {}

  public static Elementwise formula(Domain domain) {
    return new Elementwise(2, domain, Elementwise.Exactness.APPROXIMATE, IntegerPowers::power);
  }

  /** Correctly rounded where the base's type holds the exponent; beyond, computed in f64. */
  private static List<Element> power(Op op, List<Element> operands) {
    Element base = operands.get(0);
    Domain.FIXED_WIDTH.require(op, operands.get(1).type());
    Expr n = operands.get(1).value();
    FloatFormat format = base.type().format();
    long held = (long) Math.min(format.maxFinite(), Math.scalb(1.0, format.precision()));
    long largest =
        n.isConstant() ? n.type().signed(n.operation().constant()) : ~(n.type().mask() >>> 1);
    Element direct = raise(op, base, n);
    if (largest >= -held && largest <= held) {
      return List.of(direct);
    }
    ElementType wideType = base.isComplex() ? ElementType.F64.complex() : ElementType.F64;
    Element wideBase = convert(base, wideType);
    Element wide = raise(op, wideBase, n);
    if (n.type().width() > FloatFormat.F64.precision()) {
      Expr low = n.apply(Primitive.REMAINDER_SIGNED, n.like(SPLIT));
      List<Element> factors = List.of(raise(op, wideBase, n.sub(low)), raise(op, wideBase, low));
      wide = StableHlo.formula("multiply").apply(op, factors).get(0);
    }
    Expr isHeld = n.ge(n.likeBits(-held)).and(n.le(n.likeBits(held)));
    return List.of(Element.select(isHeld, direct, convert(wide, base.type())));
  }

  private static Element convert(Element x, ElementType to) {
    return Element.ofParts(to, part -> x.parts().get(part).convert(to.scalar()));
  }

  private static Element raise(Op op, Element base, Expr n) {
    Expr real = n.to(Primitive.FROM_SIGNED, base.type().scalar());
    Element exponent = Element.ofParts(base.type(), part -> part == 0 ? real : real.like(0));
    return StableHlo.formula("power").apply(op, List.of(base, exponent)).get(0);
  }
}
