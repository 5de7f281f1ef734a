package org.ulpgate.interpreter.stage;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.dialect.arith.Flags;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.ir.ElementType;
import org.ulpgate.interpreter.stage.Val.Grid;
import org.ulpgate.numerics.format.FloatFormat;

/** LLVM's intrinsics that compute, and the functions of libm, which are mostly the same. */
final class Intrinsics {
  private static final String PREFIX = "llvm.intr.";
  private static final Pattern OVERLOAD =
      Pattern.compile("(\\.(v\\d+)?(b?f\\d+|i\\d+|p\\d\\w*))++$");

  /** The relative error of x86's rcp and rsqrt, less room for rounding it. */
  private static final double X86_ESTIMATE = 0x1.8p-12 - 0x1p-22;

  private Intrinsics() {}

  static void addTo(RuleTable table) {
    String functions =
        "sqrt sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 log log2 log10 fma floor ceil"
            + " trunc round roundeven copysign fabs=absf pow=powf rint=roundeven nearbyint=roundeven";
    table.twins(PREFIX, "math.", functions + " powi=fpowi ctpop");
    table.twins("libm.", "math.", functions + " asinh acosh atanh cbrt erf erfc expm1 log1p rsqrt");
    table.twins("libm.", "arith.", "fmod=remf fmax=maxnumf fmin=minnumf");
    table.twins(
        PREFIX,
        "arith.",
        "maxnum=maxnumf minnum=minnumf maximum=maximumf minimum=minimumf smax=maxsi smin=minsi"
            + " umax=maxui umin=minui");
    table.lanewise(PREFIX + "maximumnum", (site, x) -> ofNumbers(site, "maximumf", x));
    table.lanewise(PREFIX + "minimumnum", (site, x) -> ofNumbers(site, "minimumf", x));
    table.lanewise(
        PREFIX + "exp10 libm.exp10",
        (site, x) -> site.flagged("math.powf", site.s.like(x[0], 10), x[0]));
    table.lanewise(PREFIX + "ldexp libm.ldexp libm.scalbn", Intrinsics::scale);
    table.lanewise(PREFIX + "fmuladd", Intrinsics::multiplyAdd);
    table.lanewise(PREFIX + "expect " + PREFIX + "arithmetic.fence", (site, x) -> x[0]);
    table.lanewise(
        PREFIX + "is.fpclass", (site, x) -> isOfClass(site.s, x[0], immediate(site, "bit", x)));
    table.lanewise(PREFIX + "abs", Intrinsics::abs);
    table.lanewise(PREFIX + "fshl", (site, x) -> funnel(site.s, x, true));
    table.lanewise(PREFIX + "fshr", (site, x) -> funnel(site.s, x, false));
    table.lanewise(PREFIX + "bswap", (site, x) -> reversed(site.s, x[0], Byte.SIZE));
    table.lanewise(PREFIX + "bitreverse", (site, x) -> reversed(site.s, x[0], 1));
    table.one(
        PREFIX + "sincos",
        site ->
            Grid.of(
                site.run.lanewise(
                    site.operands(),
                    x ->
                        List.of(
                            site.flagged("math.sin", x.get(0)),
                            site.flagged("math.cos", x.get(0))))));
    for (String name : List.of("ctlz", "cttz")) {
      table.lanewise(
          PREFIX + name,
          (site, x) ->
              unlessEqual(
                  site,
                  site.s.op("math." + name, x[0]),
                  x,
                  "is_zero_poison",
                  site.s.like(x[0], 0)));
    }
    for (String name : List.of("lrint", "llrint", "lround", "llround")) {
      String rounding = name.endsWith("rint") ? "math.roundeven" : "math.round";
      table.lanewise(
          PREFIX + name + " libm." + name,
          (site, x) -> site.s.cast("fptosi", site.s.op(rounding, x), site.type(-1).scalar()));
    }
    for (String sign : List.of("s", "u")) {
      addChecked(table, sign);
    }
    addReductions(table);
    for (String name :
        List.of(
            "sse.rsqrt.ss",
            "sse.rsqrt.ps",
            "avx.rsqrt.ps.256",
            "sse.rcp.ss",
            "sse.rcp.ps",
            "avx.rcp.ps.256")) {
      table.one(PREFIX + "x86." + name, site -> estimate(site, name));
    }
  }

  /** The rule that a function without a body stands for. */
  static Site.@Nullable Rule forFunction(String name) {
    if (name.startsWith("llvm.")) {
      return RuleTable.named(
          PREFIX + OVERLOAD.matcher(name.substring("llvm.".length())).replaceFirst(""));
    }
    return Stream.of("libc." + name, "libm." + name, "libm." + name.replaceFirst("f$", ""))
        .map(RuleTable::named)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** The dialect has as an attribute what LLVM passes last. */
  private static long immediate(Site site, String attribute, Val[] x) {
    return site.op.has(attribute) ? site.op.tensor(attribute).bits(0, 0) : site.s.known(x[1]);
  }

  private static Val unlessEqual(Site site, Val result, Val[] x, String flag, Val excluded) {
    return immediate(site, flag, x) == 0
        ? result
        : site.s.poisonIf(result, site.s.compare("eq", x[0], excluded));
  }

  private static Val abs(Site site, Val[] x) {
    Emitter s = site.s;
    Val least = s.shift("shli", s.like(x[0], 1), s.width(x[0]) - 1);
    return unlessEqual(site, s.op("math.absi", x[0]), x, "is_int_min_poison", least);
  }

  private static Val ofNumbers(Site site, String extreme, Val[] x) {
    Emitter s = site.s;
    return s.select(
        s.op("math.isnan", x[0]),
        x[1],
        s.select(s.op("math.isnan", x[1]), x[0], site.flagged(extreme, x)));
  }

  /** It may be fused or not: a source permits both, and a lowering must be right with both. */
  private static Val multiplyAdd(Site site, Val[] x) {
    Map<String, Attribute> flags = site.flags();
    if (site.run.mode.isSource() && flags.isEmpty()) {
      flags = Map.of(Flags.FAST_MATH, Flags.of(Flags.FAST_MATH, List.of("contract")));
    } else if (!site.run.mode.isSource() && !site.run.choice("fmuladd fused and not")) {
      return site.flagged("math.fma", x);
    }
    return site.s.op(
        "addf", flags, null, List.of(site.s.op("mulf", flags, null, List.of(x[0], x[1])), x[2]));
  }

  /** Three factors reach every exponent. The first is the least, so that only one rounds. */
  private static Val scale(Site site, Val[] x) {
    Emitter s = site.s;
    Layout f64 = Layout.of(ElementType.F64);
    Val result = s.width(x[0]) < Long.SIZE ? s.cast("extf", x[0], f64) : x[0];
    Val rest = s.resize(x[1], Long.SIZE, true);
    List<Val> exponents = new ArrayList<>();
    for (int i = s.width(x[0]) < Long.SIZE ? 2 : 0; i < 3; i++) {
      exponents.add(0, s.op("minsi", s.op("maxsi", rest, s.index(-1022)), s.index(1023)));
      rest = s.op("subi", rest, exponents.get(0));
    }
    for (Val exponent : exponents) {
      result =
          s.op(
              "mulf",
              result,
              s.bitcast(s.shift("shli", s.op("addi", exponent, s.index(1023)), 52), f64));
    }
    return s.width(x[0]) < Long.SIZE ? s.cast("truncf", result, s.type(x[0])) : result;
  }

  /** The bits of the mask: signalling and quiet NaN, then each class from -inf to +inf. */
  static Val isOfClass(Emitter s, Val x, long mask) {
    if (!Emitter.isFloat(x)) {
      throw s.unsupported("on an integer");
    }
    FloatFormat format = s.cell(x).type().format();
    Val bits = s.asInteger(x);
    long infinity = format.encode(Double.POSITIVE_INFINITY);
    long signBit = 1L << (format.width() - 1);
    long quiet = infinity + (1L << (format.fractionBits() - 1));
    long[] starts = {0, 1, 1L << format.fractionBits(), infinity, infinity + 1, quiet, signBit};
    Val found = s.bool(false);
    for (int k = 0; k < starts.length - 1; k++) {
      for (long sign : new long[] {0, signBit}) {
        int bit = k > 3 ? k - 4 : sign == 0 ? 6 + k : 5 - k;
        if ((mask >> bit & 1) != 0) {
          Val offset = s.op("subi", bits, s.integer(format.width(), sign + starts[k]));
          found =
              s.or(
                  found,
                  s.compare("ult", offset, s.integer(format.width(), starts[k + 1] - starts[k])));
        }
      }
    }
    return found;
  }

  private static Val funnel(Emitter s, Val[] x, boolean left) {
    Val width = s.like(x[0], s.width(x[0]));
    Val amount = s.op("remui", x[2], width);
    Val other = s.op("subi", s.like(width, s.width(x[0]) - 1), amount);
    // Shifting in two steps keeps each below the width.
    return left
        ? s.op("ori", s.op("shli", x[0], amount), s.op("shrui", s.shift("shrui", x[1], 1), other))
        : s.op("ori", s.op("shli", s.shift("shli", x[0], 1), other), s.op("shrui", x[1], amount));
  }

  private static Val reversed(Emitter s, Val x, int unit) {
    List<Val> parts = new ArrayList<>();
    for (int bit = s.width(x) - unit; bit >= 0; bit -= unit) {
      parts.add(s.resize(s.shift("shrui", x, bit), unit, false));
    }
    return Recasting.concatenate(s, parts);
  }

  /** The ops that detect or saturate an overflow compute with room to spare. */
  private static void addChecked(RuleTable table, String sign) {
    boolean signed = sign.equals("s");
    for (String name : List.of("add", "sub", "mul")) {
      BiFunction<Emitter, List<Val>, Val> whole =
          (s, x) -> {
            int room = s.width(x.get(0)) + (name.equals("mul") ? s.width(x.get(0)) : 2);
            return s.op(
                name + "i", s.resize(x.get(0), room, signed), s.resize(x.get(1), room, signed));
          };
      table.one(
          PREFIX + sign + name + ".with.overflow",
          site ->
              Grid.of(
                  site.run.lanewise(
                      site.operands(),
                      x ->
                          withOverflow(
                              site.s, whole.apply(site.s, x), site.s.width(x.get(0)), signed))));
      table.lanewise(
          PREFIX + sign + name + ".sat",
          (site, x) ->
              saturated(site.s, whole.apply(site.s, List.of(x)), site.s.width(x[0]), signed));
    }
    table.lanewise(
        PREFIX + "fpto" + sign + "i.sat",
        (site, x) -> saturatedCast(site.s, x[0], site.s.width(site.type(-1).scalar()), signed));
    table.lanewise(
        PREFIX + sign + "cmp",
        (site, x) -> {
          Function<String, Val> holds =
              order ->
                  site.s.resize(
                      site.s.compare(sign + order, x[0], x[1]),
                      site.s.width(site.type(-1).scalar()),
                      false);
          return site.s.op("subi", holds.apply("gt"), holds.apply("lt"));
        });
  }

  private static List<Val> withOverflow(Emitter s, Val whole, int width, boolean signed) {
    Val kept = s.resize(whole, width, false);
    return List.of(kept, s.compare("ne", s.resize(kept, s.width(whole), signed), whole));
  }

  private static BigInteger end(int width, boolean signed, boolean upper) {
    BigInteger power = BigInteger.ONE.shiftLeft(signed ? width - 1 : width);
    return upper ? power.subtract(BigInteger.ONE) : signed ? power.negate() : BigInteger.ZERO;
  }

  private static Val saturated(Emitter s, Val whole, int width, boolean signed) {
    Val raised = s.op("maxsi", whole, s.integer(s.width(whole), end(width, signed, false)));
    return s.resize(
        s.op("minsi", raised, s.integer(s.width(whole), end(width, signed, true))), width, false);
  }

  private static Val saturatedCast(Emitter s, Val value, int width, boolean signed) {
    Val x =
        s.width(value) < Integer.SIZE ? s.cast("extf", value, Layout.of(ElementType.F32)) : value;
    double limit = Math.scalb(1.0, signed ? width - 1 : width);
    Val result = s.cast(signed ? "fptosi" : "fptoui", x, Layout.integer(width));
    result =
        s.select(
            s.compare("ole", x, s.like(x, signed ? -limit : 0)),
            s.integer(width, end(width, signed, false)),
            result);
    result =
        s.select(
            s.compare("oge", x, s.like(x, limit)),
            s.integer(width, end(width, signed, true)),
            result);
    return s.select(s.op("math.isnan", x), s.integer(width, 0), result);
  }

  private static void addReductions(RuleTable table) {
    String kinds =
        "add=addi mul=muli and=andi or=ori xor=xori smax=maxsi smin=minsi umax=maxui umin=minui"
            + " fadd=addf fmul=mulf fmax=maxnumf fmin=minnumf fmaximum=maximumf fminimum=minimumf";
    for (String kind : kinds.split(" ", -1)) {
      String[] names = kind.split("=", -1);
      table.one(
          PREFIX + "vector.reduce." + names[0],
          site ->
              site.operands().stream()
                  .flatMap(operand -> Recasting.boxed(operand).items().stream())
                  .reduce((a, b) -> site.flagged(names[1], a, b))
                  .orElseThrow(() -> site.op.error("needs a vector")));
    }
  }

  /** Processors differ within the documented error, so it is tried at both ends of that. */
  private static Val estimate(Site site, String name) {
    Emitter s = site.s;
    if (site.run.mode.isSource()) {
      throw site.op.unsupported("of an estimate, in a source,");
    }
    boolean above = site.run.choice("x86's estimate at both ends of its error of 1.5 * 2^-12");
    Layout f64 = Layout.of(ElementType.F64);
    List<Val> lanes = new ArrayList<>(site.grid(0).items());
    for (int i = 0; i < (name.endsWith("ss") ? 1 : lanes.size()); i++) {
      Val x = s.op("flush_denormals", lanes.get(i));
      Val divisor = s.cast("extf", name.contains("rsqrt") ? s.op("math.sqrt", x) : x, f64);
      Val quotient =
          s.op("divf", s.like(divisor, 1 + (above ? X86_ESTIMATE : -X86_ESTIMATE)), divisor);
      lanes.set(i, s.op("flush_denormals", s.cast("truncf", quotient, s.type(x))));
    }
    return Grid.of(lanes);
  }
}
