package org.ulpgate.interpreter.text;

import java.util.ArrayList;
import java.util.List;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Limits;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Tensor;

/** Reads the arguments of a function as a user types them. */
public final class Arguments {
  private Arguments() {}

  /**
   * Reads {@code dense<...> : type}, or just a number or nested lists. Those take their element
   * type from the expected type, and a single number fills its shape if that is static.
   */
  public static Tensor parse(Source source, ShapedType expected, Limits limits) {
    Cursor in = new Cursor(source, limits);
    Tensor value;
    if (in.peek() == 'd'
        && new AttributeParser(in, new TypeParser(in)).attribute()
            instanceof Attribute.Dense dense) {
      value = dense.value();
    } else {
      in.reset(0);
      Shape shape = in.peek() != '[' && expected.shape().isStatic() ? expected.shape() : shape(in);
      in.reset(0);
      value = new ElementsParser(in).elements(expected.element(), shape);
    }
    if (!in.atEnd()) {
      throw in.expected("the end of the literal");
    }
    return value;
  }

  /** The shape that the first list at each level suggests. */
  private static Shape shape(Cursor in) {
    List<Long> extents = new ArrayList<>();
    while (in.accept("[")) {
      in.nest(1);
      int first = in.mark();
      long items = in.peek() == ']' ? 0 : 1;
      while (!in.atEnd() && in.peek() != ']') {
        if (in.peek() == '[' || in.peek() == '(') {
          in.skipBrackets();
        } else {
          items += in.peek() == ',' ? 1 : 0;
          in.reset(in.mark() + 1);
        }
      }
      extents.add(items);
      in.reset(first);
    }
    return Shape.of(extents);
  }
}
