package org.ulpgate.interpreter.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.kernel.Expr;

/** One element as expressions: a single one, or the real and the imaginary part. */
public record Element(ElementType type, List<Expr> parts) {
  public static Element of(ElementType type, Expr... parts) {
    return new Element(type, List.of(parts));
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

  public static Element select(Expr condition, Element whenTrue, Element whenFalse) {
    return whenTrue.zip(whenFalse, (a, b) -> Expr.select(condition, a, b));
  }
}
