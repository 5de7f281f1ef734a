package org.ulpgate.interpreter.lowering.pass;

import static org.ulpgate.interpreter.lowering.pass.Word.select;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ulpgate.interpreter.dialect.tosa.Scaling;
import org.ulpgate.interpreter.dialect.tosa.Tosa;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.lowering.Builder;
import org.ulpgate.interpreter.lowering.Lowering;
import org.ulpgate.interpreter.lowering.LoweringSet;
import org.ulpgate.interpreter.lowering.Term;

/** MLIR's tosa-to-arith, op for op. */
final class TosaToArith {
  private TosaToArith() {}

  static LoweringSet lowerings(boolean includeApplyRescale, boolean use32Bit) {
    Map<String, Lowering> table = new HashMap<>();
    table.put("tosa.const", (op, builder, none) -> constant(op, builder));
    if (includeApplyRescale) {
      table.put("tosa.apply_scale", (op, builder, x) -> applyScale(op, x, use32Bit));
    }
    return new LoweringSet("tosa-to-arith", table);
  }

  private static Term constant(Op op, Builder builder) {
    Attribute value = op.attribute(Tosa.valueAttribute(op));
    return builder.op("arith.constant", op.resultType(), Map.of("value", value));
  }

  private static Term applyScale(Op op, List<Term> operands, boolean use32Bit) {
    Word value = new Word(operands.get(0));
    Word multiplier = new Word(operands.get(1));
    Word shift = new Word(operands.get(2)).zeroExtend(32);
    boolean twice = Scaling.roundsTwice(op);
    Word result =
        use32Bit && value.width() <= 32
            ? inHalves(value.signExtend(32), multiplier.signExtend(32), shift, twice)
            : in64Bits(value, multiplier, shift, twice);
    return result.term();
  }

  /** The product of an i48 and an i32 can overflow here although the result fits. */
  private static Word in64Bits(Word value, Word multiplier, Word shift, boolean twice) {
    Word product = value.signExtend(64).mul(multiplier.signExtend(64));
    Word one = product.like(1);
    Word amount = shift.zeroExtend(64);
    Word sum = product.add(one.shiftLeft(amount).shiftRightUnsigned(one));
    if (twice) {
      Word nudge = select(value.is("sge", value.like(0)), sum.like(1 << 30), sum.like(-(1 << 30)));
      sum = select(shift.is("sgt", shift.like(31)), nudge.add(sum), sum);
    }
    return sum.shiftRightSigned(amount).truncate(32);
  }

  /** Some of its shifts are always out of range; a select discards each such poison. */
  private static Word inHalves(Word value, Word multiplier, Word shift, boolean twice) {
    Word zero = shift.like(0);
    Word one = shift.like(1);
    Word width = shift.like(32);
    List<Word> product = value.mulExtended(multiplier);
    Word low = product.get(0);
    Word high = product.get(1);
    Word dropsLow = shift.is("sge", width);
    Word roundsInHigh = shift.is("sgt", width);
    Word highLeft = select(dropsLow, zero, width.sub(shift));
    Word highRight = select(dropsLow, shift.sub(width), zero);
    if (twice) {
      // Adds 2^30 in the direction of the value's sign; the top two bits of low give the carry.
      Word thirty = shift.like(30);
      Word direction = select(dropsLow, select(value.is("sge", zero), one, shift.like(-1)), zero);
      high =
          high.add(low.shiftRightUnsigned(thirty).add(direction).shiftRightSigned(shift.like(2)));
      low = low.add(direction.shiftLeft(thirty));
    }
    Word roundedLow = low.add(select(roundsInHigh, zero, one.shiftLeft(shift.sub(one))));
    Word carry = low.is("ugt", roundedLow).zeroExtend(32);
    Word roundedHigh =
        high.add(carry).add(select(roundsInHigh, one.shiftLeft(highRight.sub(one)), zero));
    return select(dropsLow, zero, roundedLow.shiftRightUnsigned(shift))
        .add(roundedHigh.shiftLeft(highLeft).shiftRightSigned(highRight));
  }
}
