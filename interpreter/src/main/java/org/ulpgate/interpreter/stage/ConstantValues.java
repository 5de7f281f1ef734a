package org.ulpgate.interpreter.stage;

import java.math.BigInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Tensor;
import org.ulpgate.interpreter.stage.Val.Grid;

/** Values that a program spells out. */
final class ConstantValues {
  private ConstantValues() {}

  static Grid grid(SymbolicRun run, Tensor tensor) {
    ElementType type = run.scalars.element(Layout.of(tensor.element()));
    IntFunction<Val> element = i -> Emitter.literal(run.scalars.bits(type, tensor.bitsAt(i)));
    if (tensor.isSplat() && tensor.shape().count() > 0) {
      return Grid.uniform(tensor.shape(), element.apply(0));
    }
    run.count(tensor.shape().count());
    return new Grid(tensor.shape(), IntStream.range(0, tensor.count()).mapToObj(element).toList());
  }

  /** The value of an attribute in a type, which may nest what the attribute has flat. */
  static Val of(SymbolicRun run, Attribute value, Layout type) {
    Emitter s = run.scalars;
    if (value instanceof Attribute.Dense dense) {
      return Recasting.convert(run, grid(run, dense.value()), type);
    }
    if (value instanceof Attribute.Scalar scalar) {
      return Recasting.convert(run, grid(run, scalar.value()).items().get(0), type);
    }
    // The parser keeps an integer of over 64 bits as text.
    Matcher integer = Pattern.compile("(-?\\d{1,99})( : i\\d+)?").matcher(value.toString());
    if (!(value instanceof Attribute.Opaque) || !integer.matches()) {
      throw s.unsupported("with this form of value");
    }
    return Emitter.literal(s.integer(s.width(type), new BigInteger(integer.group(1))));
  }

  static Val poison(SymbolicRun run, Layout type) {
    Emitter s = run.scalars;
    return filled(
        run,
        type,
        leaf ->
            leaf instanceof Layout.WideInteger wide
                ? s.poisonIf(s.integer(wide.width(), 0), s.bool(true))
                : s.poison(s.element(leaf)));
  }

  static Val zero(SymbolicRun run, Layout type) {
    Emitter s = run.scalars;
    return filled(
        run,
        type,
        leaf ->
            leaf instanceof Layout.Scalar scalar
                ? s.bits(scalar.type(), 0, 0)
                : s.integer(s.width(leaf), 0));
  }

  /** Every pointer in it is null, which cannot be read through either. */
  private static Val filled(SymbolicRun run, Layout type, Function<Layout, Val> leaf) {
    if (type instanceof Layout.Struct struct) {
      return Grid.of(struct.fields().stream().map(field -> filled(run, field, leaf)).toList());
    }
    if (type instanceof Layout.Array array) {
      run.op.require(array.shape().isStatic(), "needs a static shape");
      return Grid.uniform(array.shape(), filled(run, array.element(), leaf));
    }
    return type.equals(Layout.POINTER) ? run.memory.atAddress(0) : leaf.apply(type);
  }
}
