package org.ulpgate.interpreter.stage;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.arith.Flags;
import org.ulpgate.interpreter.dialect.arith.Predicates;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.ir.Op;
import org.ulpgate.interpreter.stage.Val.Wide;

/** The integer ops of arith beyond 64 bits, limb by limb. */
final class WideIntegers {
  private final Emitter s;

  WideIntegers(Emitter scalars) {
    this.s = scalars;
  }

  private static int limbCount(int width) {
    return (width + Long.SIZE - 1) / Long.SIZE;
  }

  Val constant(int width, BigInteger value) {
    return of(width, i -> s.index(value.shiftRight(Long.SIZE * i).longValue()));
  }

  /** An integer of any width, from limbs whose spare bits may hold anything. */
  private Val of(int width, IntFunction<Val> limb) {
    if (width <= Long.SIZE) {
      return s.resize(limb.apply(0), width, false);
    }
    List<Val> limbs = new ArrayList<>();
    for (int i = 0; i < limbCount(width); i++) {
      Val bits = limb.apply(i);
      boolean partial = Long.SIZE * (i + 1) > width;
      limbs.add(partial ? s.op("andi", bits, s.index(-1L >>> -width)) : bits);
    }
    return new Wide(width, limbs);
  }

  /** A limb of the extension of any integer; those below the lowest are zero. */
  private Val limb(Val x, int i, boolean signed) {
    List<Val> limbs = x instanceof Wide w ? w.limbs() : List.of(s.resize(x, Long.SIZE, false));
    int last = limbs.size() - 1;
    if (i < last || !signed) {
      return i >= 0 && i <= last ? limbs.get(i) : s.index(0);
    }
    int spare = -s.width(x) & (Long.SIZE - 1);
    return s.shift("shrsi", s.shift("shli", limbs.get(last), spare), i > last ? 63 : spare);
  }

  private Val limb(Val x, int i) {
    return limb(x, i, false);
  }

  Val apply(Op op, @Nullable Layout to, List<Val> x) {
    String name = op.name().substring(op.name().indexOf('.') + 1);
    if (name.equals("select")) {
      return s.select(x.get(0), x.get(1), x.get(2));
    }
    Val a = x.get(0);
    Val b = x.get(x.size() - 1);
    op.require(s.type(a).equals(s.type(b)), "needs operands of one type");
    Val result =
        s.poisonIf(value(op, name, to == null ? s.type(a) : to, a, b), broken(op, name, to, a, b));
    for (Val operand : x) {
      // An op may drop some limbs, but never their poison.
      Val lowest = operand instanceof Wide w ? w.limbs().get(0) : s.asInteger(operand);
      if (s.cell(lowest).node().mayBePoison) {
        result = s.poisonIf(result, s.compare("ne", lowest, lowest));
      }
    }
    return result;
  }

  private Val value(Op op, String name, Layout to, Val a, Val b) {
    int width = s.width(a);
    return switch (name) {
      case "andi", "ori", "xori" -> of(width, i -> s.op(name, limb(a, i), limb(b, i)));
      case "addi" -> add(a, b, s.bool(false));
      case "subi" -> add(a, s.not(b), s.bool(true));
      case "muli" -> multiply(a, b);
      case "divui", "remui", "divsi", "remsi" -> divide(name, a, b);
      case "shli", "shrui", "shrsi" -> shift(name, a, b);
      case "extui", "extsi", "trunci" -> of(s.width(to), i -> limb(a, i, name.equals("extsi")));
      case "cmpi" -> compare(Predicates.name(op, Predicates.OF_INTEGERS), a, b);
      case "minsi", "minui" -> s.select(compare(name.charAt(3) + "lt", a, b), a, b);
      case "maxsi", "maxui" -> s.select(compare(name.charAt(3) + "lt", a, b), b, a);
      case "absi" -> negatedIf(s.isNegative(a), a);
      case "ctlz", "cttz", "ctpop" -> s.resize(count(name, a), width, false);
      case "uitofp" -> toFloat(a, to);
      case "sitofp" -> {
        Val magnitude = toFloat(s.op("math.absi", a), to);
        yield s.select(s.isNegative(a), s.op("negf", magnitude), magnitude);
      }
      case "fptosi", "fptoui" -> fromFloat(a, s.width(to), name.equals("fptosi"));
      default -> throw s.unsupported("on integers of over 64 bits");
    };
  }

  /** Where a flag's promise is broken: the op would give another number with more room. */
  private Val broken(Op op, String name, @Nullable Layout to, Val a, Val b) {
    Val broken = op.has(Flags.NON_NEGATIVE) ? s.isNegative(a) : s.bool(false);
    for (String flag : Flags.read(op, Flags.OVERFLOW)) {
      boolean signed = flag.equals("nsw");
      int room = 2 * s.width(a);
      Val x = s.resize(a, room, signed);
      boolean truncates = name.equals("trunci") && to != null;
      Val whole = truncates ? x : s.op(name, x, s.resize(b, room, signed));
      Val kept = s.resize(whole, s.width(to == null ? s.type(a) : to), signed);
      broken = s.or(broken, compare("ne", s.resize(kept, room, signed), whole));
    }
    if (op.has(Flags.EXACT)) {
      Val undone = s.op(name.startsWith("div") ? "muli" : "shli", s.op(name, a, b), b);
      broken = s.or(broken, compare("ne", undone, a));
    }
    return broken;
  }

  private Val negatedIf(Val condition, Val x) {
    return s.select(condition, s.op("subi", s.like(x, 0), x), x);
  }

  private Val add(Val a, Val b, Val carryIn) {
    List<Val> sums = new ArrayList<>();
    Val carry = carryIn;
    for (int i = 0; i < limbCount(s.width(a)); i++) {
      Val partial = s.op("addi", limb(a, i), limb(b, i));
      sums.add(s.op("addi", partial, s.resize(carry, Long.SIZE, false)));
      carry = s.or(s.compare("ult", partial, limb(a, i)), s.compare("ult", sums.get(i), partial));
    }
    return of(s.width(a), sums::get);
  }

  private Val multiply(Val a, Val b) {
    int width = s.width(a);
    Val sum = s.like(a, 0);
    for (int i = 0; i < limbCount(width); i++) {
      for (int j = 0; i + j < limbCount(width); j++) {
        List<Val> factors = List.of(limb(a, i), limb(b, j));
        if (!factors.contains(s.index(0))) {
          Val product =
              new Wide(128, s.results("arith.mului_extended", Map.of(), null, factors, null));
          int place = i + j;
          sum = add(sum, of(width, k -> limb(product, k - place)), s.bool(false));
        }
      }
    }
    return sum;
  }

  /** Restoring division, one bit a step. */
  private Val divide(String name, Val a, Val b) {
    int width = s.width(a);
    boolean signed = name.endsWith("si");
    s.assume(s.isNonZero(b), "divides by zero");
    if (signed) {
      Val least = s.compare("eq", a, s.shift("shli", s.like(a, 1), width - 1));
      s.assume(s.not(s.and(s.compare("eq", b, s.like(b, -1)), least)), "overflows");
    }
    Val quotient = signed ? s.op("math.absi", a) : a;
    Val divisor = signed ? s.op("math.absi", b) : b;
    Val remainder = s.like(a, 0);
    for (int i = 0; i < width; i++) {
      Val spills = s.isNegative(remainder);
      remainder = add(remainder, remainder, s.isNegative(quotient));
      Val fits = s.or(spills, compare("uge", remainder, divisor));
      remainder = s.select(fits, s.op("subi", remainder, divisor), remainder);
      quotient = add(quotient, quotient, fits);
    }
    boolean divides = name.startsWith("div");
    Val negative = signed ? s.isNegative(divides ? s.op("xori", a, b) : a) : s.bool(false);
    return negatedIf(negative, divides ? quotient : remainder);
  }

  private Val shift(String name, Val a, Val amount) {
    Val low = limb(amount, 0);
    Val shifted = Emitter.isKnown(low) ? shift(name, a, (int) (s.known(low) & 0xFFFF)) : a;
    for (int bit = 1; bit < s.width(a) && !Emitter.isKnown(low); bit *= 2) {
      Val isSet = s.isNonZero(s.op("andi", low, s.index(bit)));
      shifted = s.select(isSet, shift(name, shifted, bit), shifted);
    }
    return s.poisonIf(shifted, compare("uge", amount, s.like(amount, s.width(a))));
  }

  private Val shift(String name, Val a, int amount) {
    int down = name.equals("shli") ? -amount : amount;
    int limbs = Math.floorDiv(down, Long.SIZE);
    int bits = Math.floorMod(down, Long.SIZE);
    boolean signed = name.equals("shrsi");
    return of(
        s.width(a),
        i -> {
          Val lower = s.shift("shrui", limb(a, i + limbs, signed), bits);
          return bits == 0
              ? lower
              : s.op("ori", lower, s.shift("shli", limb(a, i + limbs + 1, signed), 64 - bits));
        });
  }

  /** The highest limb that differs decides. */
  private Val compare(String predicate, Val a, Val b) {
    boolean signed = predicate.startsWith("s");
    int top = limbCount(s.width(a)) - 1;
    Val result = s.compare(predicate.replace('s', 'u'), limb(a, 0), limb(b, 0));
    for (int i = 1; i <= top; i++) {
      Val x = limb(a, i, signed);
      Val y = limb(b, i, signed);
      Val here = s.compare(i == top ? predicate : predicate.replace('s', 'u'), x, y);
      result = s.select(s.compare("eq", x, y), result, here);
    }
    return result;
  }

  /** As an i64. */
  private Val count(String name, Val a) {
    int limbs = limbCount(s.width(a));
    Val count = s.index(0);
    for (int k = 0; k < limbs; k++) {
      Val limb = limb(a, name.equals("cttz") ? limbs - 1 - k : k);
      Val own = s.op("math." + name, limb);
      Val sum = s.op("addi", count, own);
      count = name.equals("ctpop") ? sum : s.select(s.isNonZero(limb), own, sum);
    }
    return name.equals("ctlz")
        ? s.op("subi", count, s.index(-s.width(a) & (Long.SIZE - 1)))
        : s.op("minui", count, s.index(s.width(a)));
  }

  /** The top 64 bits round as the whole does, once the lowest says whether any was dropped. */
  private Val toFloat(Val a, Layout to) {
    Val excess = s.op("subi", s.index(s.width(a) - Long.SIZE), count("ctlz", a));
    Val dropped = s.op("maxsi", excess, s.index(0));
    Val amount = s.resize(dropped, s.width(a), false);
    Val top = s.op("shrui", a, amount);
    Val sticky = s.resize(compare("ne", s.op("shli", top, amount), a), Long.SIZE, false);
    Val result = s.cast("uitofp", s.op("ori", limb(top, 0), sticky), to);
    for (int bit = 1; bit < s.width(a); bit *= 2) {
      Val scaled = s.op("mulf", result, s.like(result, Math.scalb(1.0, bit)));
      result = s.select(s.isNonZero(s.op("andi", dropped, s.index(bit))), scaled, result);
    }
    return result;
  }

  /** In f64, cutting off each limb is exact. */
  private Val fromFloat(Val value, int width, boolean signed) {
    Val x = s.width(value) < Long.SIZE ? s.cast("extf", value, Layout.of(ElementType.F64)) : value;
    Val whole = s.op("math.trunc", x);
    Val rest = s.op("math.absf", whole);
    Val[] limbs = new Val[limbCount(width)];
    for (int i = limbs.length - 1; i >= 0; i--) {
      Val unit = s.like(x, Math.scalb(1.0, Long.SIZE * i));
      Val digit = s.op("math.floor", s.op("divf", rest, unit));
      limbs[i] = s.cast("fptoui", digit, Layout.I64);
      rest = s.op("subf", rest, s.op("mulf", digit, unit));
    }
    double end = Math.scalb(1.0, signed ? width - 1 : width);
    Val fits =
        s.and(
            s.compare("oge", whole, s.like(x, signed ? -end : 0)),
            s.compare("olt", whole, s.like(x, end)));
    Val magnitude = of(width, i -> limbs[i]);
    return s.poisonIf(negatedIf(s.compare("olt", whole, s.like(x, 0)), magnitude), s.not(fits));
  }
}
