package org.ulpgate.interpreter.dialect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.Conditions;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;
import org.ulpgate.interpreter.kernel.ScalarType;

/**
 * One element as expressions: a single one, or the real and the imaginary part. An element made
 * from the parts of others starts with none of their conditions.
 *
 * @param poison where it is poison
 * @param undefined where the op that gave it has undefined behaviour or a broken precondition
 * @param open where the op that gave it has each freedom
 */
public record Element(
    ElementType type, List<Expr> parts, Expr poison, Expr undefined, Map<Freedom, Expr> open) {
  /** What a spec may leave to the implementation. A run gives the parts as they are. */
  public enum Freedom {
    /** The element is a zero, of either sign. */
    ZERO_SIGN,
    /** The element is a complex infinity, for which one infinite part is enough. */
    ANY_INFINITY,
    /** The element may be any value. */
    UNSPECIFIED
  }

  public static Element of(ElementType type, Expr... parts) {
    return new Element(type, List.of(parts), Conditions.NEVER, Conditions.NEVER, Map.of());
  }

  public static Element bool(Expr value) {
    return of(ElementType.BOOL, value);
  }

  /** An element of new kernel inputs. */
  public static Element input(ElementType type) {
    return ofParts(type, part -> Expr.input(type.scalar()));
  }

  /** The one value of a splat. */
  public static Element constant(Tensor splat) {
    ElementType type = splat.element();
    return ofParts(type, part -> Expr.bits(type.scalar(), splat.bits(part, 0)));
  }

  public static Element ofParts(ElementType type, IntFunction<Expr> part) {
    return type.isComplex() ? of(type, part.apply(0), part.apply(1)) : of(type, part.apply(0));
  }

  /** The parts of all elements in turn, as a kernel takes them. */
  public static List<Expr> flatten(List<Element> elements) {
    List<Expr> parts = new ArrayList<>();
    for (Element element : elements) {
      parts.addAll(element.parts);
    }
    return parts;
  }

  /** Whether no element can be poison or undefined. */
  public static boolean areSafe(List<Element> elements) {
    for (Element element : elements) {
      if (!Conditions.isNever(element.poison) || !Conditions.isNever(element.undefined)) {
        return false;
      }
    }
    return true;
  }

  public Element poisonIf(Expr condition) {
    return new Element(type, parts, Conditions.or(poison, condition), undefined, open);
  }

  public Element undefinedIf(Expr condition) {
    return new Element(type, parts, poison, Conditions.or(undefined, condition), open);
  }

  public Element openIf(Freedom freedom, Expr condition) {
    Map<Freedom, Expr> more = new HashMap<>(open);
    more.merge(freedom, condition, Conditions::or);
    return new Element(type, parts, poison, undefined, more);
  }

  public Element unspecifiedIf(Expr condition) {
    return openIf(Freedom.UNSPECIFIED, condition);
  }

  public Expr where(Freedom freedom) {
    return open.getOrDefault(freedom, Conditions.NEVER);
  }

  /** The value, or the real part. */
  public Expr value() {
    return parts.get(0);
  }

  /** The imaginary part, which is zero unless the element is complex. */
  public Expr imaginary() {
    return isComplex() ? parts.get(1) : value().like(0);
  }

  public boolean isComplex() {
    return type.isComplex();
  }

  /** Another element of this type. */
  public Element with(Expr... others) {
    return of(type, others);
  }

  public Element map(UnaryOperator<Expr> f) {
    return ofParts(type, part -> f.apply(parts.get(part)));
  }

  public Element zip(Element other, BinaryOperator<Expr> f) {
    return ofParts(type, part -> f.apply(parts.get(part), other.parts.get(part)));
  }

  /** An integer's value in 64 bits. */
  public Expr widened() {
    return type.isUnsigned() || type.width() == Long.SIZE
        ? value().resize(ScalarType.I64)
        : value().to(Primitive.RESIZE_SIGNED, ScalarType.I64);
  }

  public Element conjugate() {
    return isComplex() ? with(value(), imaginary().neg()) : this;
  }

  /** Whether all parts are equal. */
  public Expr eq(Element other) {
    Expr real = value().eq(other.value());
    return isComplex() ? real.and(imaginary().eq(other.imaginary())) : real;
  }

  /** One of two elements, with its poison. */
  public static Element select(Expr condition, Element whenTrue, Element whenFalse) {
    return whenTrue
        .zip(whenFalse, (a, b) -> Expr.select(condition, a, b))
        .poisonIf(Conditions.select(condition, whenTrue.poison, whenFalse.poison));
  }
}
