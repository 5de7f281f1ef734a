package org.ulpgate.interpreter.dialect.stablehlo;

import static org.ulpgate.interpreter.dialect.Domain.BITS;
import static org.ulpgate.interpreter.dialect.Domain.INTEGER;
import static org.ulpgate.interpreter.dialect.Elementwise.primitive;
import static org.ulpgate.interpreter.dialect.Elementwise.unary;
import static org.ulpgate.interpreter.dialect.stablehlo.Arithmetic.op;

import java.util.List;
import org.ulpgate.interpreter.dialect.Elementwise;
import org.ulpgate.interpreter.dialect.OpDefinition;
import org.ulpgate.interpreter.kernel.Expr;
import org.ulpgate.interpreter.kernel.Primitive;

/** Logic, shifts and bit counts. */
final class Bitwise {
  private Bitwise() {}

  static List<OpDefinition> ops() {
    return List.of(
        op("and", primitive(2, BITS, Primitive.AND)),
        op("or", primitive(2, BITS, Primitive.OR)),
        op("xor", primitive(2, BITS, Primitive.XOR)),
        op("not", unary(BITS, Elementwise.Exactness.EXACT, x -> x.map(Expr::not))),
        op("shift_left", primitive(2, INTEGER, Primitive.SHIFT_LEFT)),
        op("shift_right_arithmetic", primitive(2, INTEGER, Primitive.SHIFT_RIGHT_SIGNED)),
        op("shift_right_logical", primitive(2, INTEGER, Primitive.SHIFT_RIGHT_UNSIGNED)),
        op("count_leading_zeros", primitive(1, INTEGER, Primitive.LEADING_ZEROS)),
        op("popcnt", primitive(1, INTEGER, Primitive.POPULATION_COUNT)));
  }
}
