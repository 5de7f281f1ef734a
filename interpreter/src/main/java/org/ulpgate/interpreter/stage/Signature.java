package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ulpgate.interpreter.eval.Signatures;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.FuncOp;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.Shape;
import org.ulpgate.interpreter.ir.ShapedType;
import org.ulpgate.interpreter.ir.Type;
import org.ulpgate.interpreter.ir.UnsupportedException;

/** What a function takes and gives, as tensors and scalars. */
record Signature(List<ShapedType> inputs, List<ShapedType> results) {
  /**
   * That of a source. A struct counts as its members and a wide integer as its limbs. Without a
   * result, a function writes to its last memref, which is an input as well only if it is the one.
   */
  static Signature of(ModuleOp module, FuncOp function) {
    if (!Stages.isStaged(module, function)) {
      int count = (int) leaves(function.type().inputs()).count();
      return new Signature(Signatures.parameters(function, count), Signatures.results(function));
    }
    List<Layout> taken = Convention.layouts(module, function, function.type().inputs());
    List<Layout> given = Convention.layouts(module, function, function.type().results());
    if (given.isEmpty()
        && !taken.isEmpty()
        && taken.get(taken.size() - 1) instanceof Layout.Array last
        && last.is("memref")) {
      given = List.of(last);
      taken = taken.subList(0, Math.max(1, taken.size() - 1));
    }
    return new Signature(flat(function, taken), flat(function, given));
  }

  private static Stream<Type> leaves(List<Type> types) {
    return types.stream()
        .flatMap(
            type -> type instanceof Type.Tuple tuple ? leaves(tuple.members()) : Stream.of(type));
  }

  private static List<ShapedType> flat(FuncOp function, List<Layout> layouts) {
    List<ShapedType> types = new ArrayList<>();
    for (Layout layout : layouts) {
      if (layout instanceof Layout.Struct struct) {
        types.addAll(flat(function, struct.fields()));
      } else if (layout instanceof Layout.WideInteger wide) {
        for (int left = wide.width(); left > 0; left -= Long.SIZE) {
          types.add(ShapedType.scalar(ElementType.integer(Math.min(left, Long.SIZE))));
        }
      } else if (layout.scalar() instanceof Layout.Scalar scalar) {
        types.add(
            layout instanceof Layout.Array array
                ? ShapedType.tensor(array.shape(), scalar.type())
                : ShapedType.scalar(scalar.type()));
      } else {
        throw new UnsupportedException(
            function.location(),
            "a source of type "
                + function.type()
                + " is not supported: it must tell the shapes and types of its elements, as tensors and memrefs do");
      }
    }
    return types;
  }

  Stream<ShapedType> all() {
    return Stream.concat(inputs.stream(), results.stream());
  }

  boolean isStatic() {
    return inputs.stream().allMatch(type -> type.shape().isStatic());
  }

  /** The one shape of all that are not scalars, as far as they agree on it. */
  Optional<Shape> commonShape() {
    Optional<Shape> common = Optional.of(Shape.UNRANKED);
    for (ShapedType type : all().filter(type -> !type.shape().isScalar()).toList()) {
      common = common.flatMap(type.shape()::merge);
    }
    return all().allMatch(type -> type.shape().isScalar()) ? Optional.of(Shape.SCALAR) : common;
  }

  Signature map(UnaryOperator<ShapedType> f) {
    return new Signature(inputs.stream().map(f).toList(), results.stream().map(f).toList());
  }

  Signature scalars() {
    return map(type -> ShapedType.scalar(type.element()));
  }

  @Override
  public String toString() {
    return new Type.Signature(List.copyOf(inputs), List.copyOf(results)).toString();
  }
}
