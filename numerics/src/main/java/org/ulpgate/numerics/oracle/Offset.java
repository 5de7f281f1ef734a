package org.ulpgate.numerics.oracle;

import org.jspecify.annotations.Nullable;
import org.ulpgate.numerics.precise.Directed;
import org.ulpgate.numerics.precise.Enclosure;

/**
 * An exact anchor plus a far smaller tail of known sign, left unsummed: erf(100) is 1 and a tail of
 * -6e-4346. The tail keeps its own precision for as long as operations leave the anchor exact.
 */
final class Offset extends Real {
  /** Exact numbers whose exponents are closer than this are summed, if a ball holds the sum. */
  private static final int MAX_EXACT_GAP = 128;

  private final Ball anchor;
  private final Real tail;

  private Offset(Ball anchor, Real tail) {
    super(anchor.tier);
    this.anchor = anchor;
    this.tail = tail;
  }

  /** For a tail of known sign that is far smaller than the exact anchor. */
  static Real of(Ball anchor, Real tail) {
    return new Offset(anchor, tail);
  }

  /** Whether the sum of two balls is better left as an offset. */
  static boolean isDue(Ball a, Ball b) {
    return (a.canAnchor() && isTailOf(a, b)) || (b.canAnchor() && isTailOf(b, a));
  }

  private static boolean isTailOf(Ball anchor, Real small) {
    return isSmall(anchor, small) && small.signum() != 0;
  }

  private static boolean isSmall(Ball anchor, Real small) {
    return small.exponent() < anchor.exponent() - anchor.tier.bits() / 4;
  }

  /** The sum of two numbers, or null where it has no anchor. */
  static @Nullable Real sum(Real a, Real b) {
    Ball left = a.anchor();
    Ball right = b.anchor();
    if (a.isExact() && b.isExact() && Math.abs(a.exponent() - b.exponent()) < MAX_EXACT_GAP) {
      Real whole = ((Ball) a).plus((Ball) b);
      if (whole.isExact()) {
        return whole;
      }
    }
    if (left != null && (a instanceof Offset ? isSmall(left, b) : isTailOf(left, b))) {
      return withTail(a, left, b);
    }
    if (right != null && (b instanceof Offset ? isSmall(right, a) : isTailOf(right, a))) {
      return withTail(b, right, a);
    }
    if (left == null || right == null) {
      return null;
    }
    Real both = left.plus(right);
    return both.isExact() ? both.add(a.tail().add(b.tail())) : null;
  }

  private static Real withTail(Real large, Ball anchor, Real small) {
    if (large instanceof Offset offset) {
      return anchor.add(offset.tail.add(small));
    }
    // Tails do not nest, so no chain of operations builds a deep value.
    return small instanceof Offset ? anchor.add(small.ball()) : new Offset(anchor, small);
  }

  static Real product(Real a, Real b) {
    Ball left = a.anchor();
    Ball right = b.anchor();
    Real both = left == null || right == null ? null : left.times(right);
    if (left == null || both == null || !both.isExact()) {
      return a.ball().multiply(b.ball());
    }
    return both.add(a.tail().multiply(b.ball()).add(left.multiply(b.tail())));
  }

  static Real quotient(Real a, Real b) {
    Ball left = a.anchor();
    Ball right = b.anchor();
    Real both = left == null || right == null ? null : left.over(right);
    if (both == null || !both.isExact()) {
      return a.ball().divide(b.ball());
    }
    return both.add(a.tail().subtract(both.multiply(b.tail())).divide(b.ball()));
  }

  @Override
  public Real sqrt() {
    Real root = anchor.sqrt();
    return root.isExact() ? root.add(tail.divide(root.add(ball().sqrt()))) : ball().sqrt();
  }

  @Override
  public Enclosure enclosure() {
    if (anchor instanceof DoubleDoubleBall head && tail instanceof DoubleDoubleBall rest) {
      return head.enclosureWith(rest);
    }
    Enclosure large = anchor.enclosure();
    if (!large.isExact()) {
      // The anchor is on no rounding boundary, and rounding it and the tail apart could cross one.
      return ball().enclosure();
    }
    Enclosure small = tail.enclosure();
    return new Enclosure(
        large.head(),
        Directed.addDown(large.below(), small.belowFrom(0, large.scale())),
        Directed.addUp(large.above(), small.aboveFrom(0, large.scale())),
        large.scale());
  }

  @Override
  public Real negate() {
    return new Offset((Ball) anchor.negate(), tail.negate());
  }

  @Override
  public int signum() {
    return anchor.signum();
  }

  @Override
  int exponent() {
    return anchor.exponent() + 1;
  }

  @Override
  int lowExponent() {
    return anchor.lowExponent() - 1;
  }

  @Override
  double estimate() {
    return anchor.estimate() + tail.estimate();
  }

  @Override
  Real ball() {
    return tail.ball() instanceof Ball small ? anchor.plus(small).ball() : unknown(tier);
  }

  @Override
  Real scalb(int exponent) {
    return anchor.scalb(exponent).add(tail.scalb(exponent));
  }

  @Override
  Ball anchor() {
    return anchor;
  }

  @Override
  Real tail() {
    return tail;
  }
}
