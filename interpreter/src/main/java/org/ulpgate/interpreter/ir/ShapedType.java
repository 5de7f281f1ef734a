package org.ulpgate.interpreter.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A tensor, a vector or a bare scalar.
 *
 * @param encoding a tensor's encoding attribute as text, or empty; it has no effect on a run
 * @param quantization what the elements stand for, if they are the stored integers of a quantised
 *     type
 */
public record ShapedType(
    Container container,
    Shape shape,
    ElementType element,
    String encoding,
    @Nullable Quantization quantization)
    implements Type {
  public ShapedType(Container container, Shape shape, ElementType element, String encoding) {
    this(container, shape, element, encoding, null);
  }

  /** What holds the elements. */
  public enum Container {
    NONE,
    VECTOR,
    TENSOR
  }

  public static ShapedType scalar(ElementType element) {
    return new ShapedType(Container.NONE, Shape.SCALAR, element, "");
  }

  public static ShapedType tensor(Shape shape, ElementType element) {
    return new ShapedType(Container.TENSOR, shape, element, "");
  }

  public ShapedType with(Shape other) {
    return new ShapedType(container, other, element, encoding, quantization);
  }

  public ShapedType with(@Nullable Quantization other) {
    return new ShapedType(container, shape, element, encoding, other);
  }

  public ShapedType with(ElementType other) {
    return new ShapedType(container, shape, other, encoding);
  }

  @Override
  public boolean isCompatibleWith(Type other) {
    return other instanceof ShapedType that
        && container == that.container
        && element.equals(that.element)

        // Type rules infer the storage alone.
        && (quantization == null
            || that.quantization == null
            || quantization.equals(that.quantization))
        && shape.merge(that.shape).isPresent();
  }

  // Written out for the sake of start-up time, as in ElementType.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ShapedType that
        && container == that.container
        && element.equals(that.element)
        && shape.equals(that.shape)
        && encoding.equals(that.encoding)
        && Objects.equals(quantization, that.quantization);
  }

  @Override
  public int hashCode() {
    return 31 * shape.hashCode() + element.hashCode();
  }

  @Override
  public String toString() {
    String spelling = quantization == null ? element.toString() : quantization.spelling(element);
    String inside = shape.prefix() + spelling + (encoding.isEmpty() ? "" : ", " + encoding);
    return switch (container) {
      case NONE -> inside;
      case VECTOR -> "vector<" + inside + ">";
      case TENSOR -> "tensor<" + inside + ">";
    };
  }
}
