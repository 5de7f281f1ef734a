package org.ulpgate.interpreter.stage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ulpgate.interpreter.dialect.raised.RaisedOps;
import org.ulpgate.interpreter.ir.Attribute;
import org.ulpgate.interpreter.stage.Val.Grid;

/**
 * The ops of spirv on scalars and vectors. Where its spec leaves a result undefined, it is
 * unspecified.
 */
final class SpirvOps {
  private static final String FUNCTIONS =
      "Sin=sin Cos=cos Tan=tan Atan=atan Sinh=sinh Cosh=cosh Tanh=tanh Asinh=asinh Exp=exp Exp2=exp2"
          + " Floor=floor Ceil=ceil RoundEven=roundeven Trunc=trunc FAbs=absf SAbs=absi Fma=fma";

  private static final String COMPARISONS =
      "IEqual=eq INotEqual=ne LogicalEqual=eq LogicalNotEqual=ne Ordered=ord Unordered=uno";

  private SpirvOps() {}

  static void addTo(RuleTable table) {
    table.twins(
        "spirv.",
        "arith.",
        "FAdd=addf FSub=subf FMul=mulf FDiv=divf FRem=remf FNegate=negf IAdd=addi ISub=subi"
            + " IMul=muli SDiv=divsi UDiv=divui SRem=remsi UMod=remui BitwiseAnd=andi BitwiseOr=ori"
            + " BitwiseXor=xori LogicalAnd=andi LogicalOr=ori VectorTimesScalar=mulf GL.SMax=maxsi"
            + " GL.SMin=minsi GL.UMax=maxui GL.UMin=minui GL.NMax=maxnumf GL.NMin=minnumf"
            + " CL.s_max=maxsi CL.s_min=minsi CL.u_max=maxui CL.u_min=minui CL.fmax=maxnumf"
            + " CL.fmin=minnumf");
    table.twins("spirv.", "math.", "IsNan=isnan IsInf=isinf IsFinite=isfinite BitCount=ctpop");
    table.twins("spirv.GL.", "math.", FUNCTIONS);
    table.twins(
        "spirv.CL.",
        "math.",
        "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 expm1 log log2"
            + " log10 log1p erf erfc cbrt sqrt rsqrt floor ceil round trunc fma rint=roundeven"
            + " fabs=absf s_abs=absi pow=powf pown=fpowi clz=ctlz");
    table.casts(
        "spirv.", "ConvertFToS=fptosi ConvertFToU=fptoui ConvertSToF=sitofp ConvertUToF=uitofp");
    table.lanewise("spirv.SConvert", (site, x) -> site.s.resize(x[0], resultWidth(site), true));
    table.lanewise("spirv.UConvert", (site, x) -> site.s.resize(x[0], resultWidth(site), false));
    table.lanewise(
        "spirv.FConvert",
        (site, x) ->
            site.s.cast(
                resultWidth(site) > site.s.width(x[0]) ? "extf" : "truncf",
                x[0],
                site.type(-1).scalar()));
    table.one("spirv.Constant", SpirvOps::constant);
    table.one(
        "spirv.CompositeConstruct",
        site ->
            Grid.of(
                site.operands().stream()
                    .flatMap(part -> Recasting.boxed(part).items().stream())
                    .toList()));
    table.lanewise("spirv.Not spirv.LogicalNot", (site, x) -> site.s.not(x[0]));
    table.lanewise("spirv.SNegate", (site, x) -> site.s.op("subi", site.s.like(x[0], 0), x[0]));
    table.lanewise(
        "spirv.SMod",
        (site, x) -> site.s.op("subi", x[0], site.s.op("muli", site.s.op("floordivsi", x), x[1])));
    table.lanewise("spirv.ShiftLeftLogical", (site, x) -> shift(site.s, "shli", x));
    table.lanewise("spirv.ShiftRightLogical", (site, x) -> shift(site.s, "shrui", x));
    table.lanewise("spirv.ShiftRightArithmetic", (site, x) -> shift(site.s, "shrsi", x));
    table.one("spirv.IAddCarry", site -> extended(site, "addui"));
    table.one("spirv.UMulExtended", site -> extended(site, "mului"));
    table.one("spirv.SMulExtended", site -> extended(site, "mulsi"));
    addComparisons(table);
    addPartialFunctions(table);
  }

  private static void addComparisons(RuleTable table) {
    List<String> pairs = new ArrayList<>(List.of(COMPARISONS.split(" ", -1)));
    for (String order :
        List.of(
            "LessThan=%slt",
            "LessThanEqual=%sle",
            "GreaterThan=%sgt",
            "GreaterThanEqual=%sge",
            "Equal=%seq",
            "NotEqual=%sne")) {
      Map.of("FOrd", "o", "FUnord", "u", "S", "s", "U", "u")
          .forEach((family, letter) -> pairs.add(family + order.replace("%s", letter)));
    }
    for (String pair : pairs) {
      String[] names = pair.split("=", -1);
      table.lanewise("spirv." + names[0], (site, x) -> site.s.compare(names[1], x[0], x[1]));
    }
  }

  /** The functions of GLSL.std.450 that are not defined everywhere, or not by one result. */
  private static void addPartialFunctions(RuleTable table) {
    partial(table, "Log", "log", "ole", 0);
    partial(table, "Log2", "log2", "ole", 0);
    partial(table, "Sqrt", "sqrt", "olt", 0);
    partial(table, "InverseSqrt", "rsqrt", "ole", 0);
    partial(table, "Acosh", "acosh", "olt", 1);
    partial(table, "Asin", "asin", "ogt", 1);
    partial(table, "Acos", "acos", "ogt", 1);
    partial(table, "Atanh", "atanh", "oge", 1);
    table.lanewise("spirv.GL.Pow", (site, x) -> power(site.s, x));
    table.lanewise("spirv.GL.FMax", (site, x) -> extreme(site, "maxnumf", x[0], x[1]));
    table.lanewise("spirv.GL.FMin", (site, x) -> extreme(site, "minnumf", x[0], x[1]));
    table.lanewise(
        "spirv.GL.FClamp",
        (site, x) ->
            site.s.op(
                RaisedOps.UNSPECIFIED_IF,
                extreme(site, "minnumf", extreme(site, "maxnumf", x[0], x[1]), x[2]),
                site.s.compare("ogt", x[1], x[2])));
    table.lanewise(
        "spirv.GL.Round",
        (site, x) ->
            site.s.op(
                site.run.choice("GL.Round of a half both ways") ? "math.round" : "math.roundeven",
                x));
    table.lanewise(
        "spirv.GL.FindUMsb",
        (site, x) ->
            site.s.op(
                "subi", site.s.like(x[0], site.s.width(x[0]) - 1), site.s.op("math.ctlz", x)));
  }

  /** Undefined where the operand compares so with a bound; its magnitude, for an upper bound. */
  private static void partial(
      RuleTable table, String name, String plain, String predicate, int bound) {
    table.lanewise(
        "spirv.GL." + name,
        (site, x) -> {
          Emitter s = site.s;
          Val tested = predicate.startsWith("og") ? s.op("math.absf", x) : x[0];
          return s.op(
              RaisedOps.UNSPECIFIED_IF,
              s.op("math." + plain, x),
              s.compare(predicate, tested, s.like(tested, bound)));
        });
  }

  private static Val power(Emitter s, Val[] x) {
    Val zero = s.like(x[0], 0);
    Val ofZero = s.and(s.compare("oeq", x[0], zero), s.compare("ole", x[1], zero));
    return s.op(
        RaisedOps.UNSPECIFIED_IF, s.op("math.powf", x), s.or(s.compare("olt", x[0], zero), ofZero));
  }

  /** Beside a NaN, either operand may be the result. */
  private static Val extreme(Site site, String plain, Val a, Val b) {
    Val either = site.run.choice("GL.FMin and GL.FMax of a NaN as either operand") ? b : a;
    return site.s.select(site.s.compare("uno", a, b), either, site.s.op(plain, a, b));
  }

  private static int resultWidth(Site site) {
    return site.s.width(site.type(-1).scalar());
  }

  private static Val constant(Site site) {
    Attribute value = site.items.list().get(0);
    if (value instanceof Attribute.Dense dense) {
      return ConstantValues.grid(site.run, dense.value());
    }
    if (value instanceof Attribute.Scalar scalar) {
      return ConstantValues.grid(site.run, scalar.value()).items().get(0);
    }
    throw site.op.unsupported("with this form of value");
  }

  /** The amount may have another width. */
  private static Val shift(Emitter s, String plain, Val[] x) {
    Val amount = s.resize(x[1], Long.SIZE, false);
    Val shifted = s.op(plain, x[0], s.resize(x[1], s.width(x[0]), false));
    return s.width(x[1]) <= s.width(x[0])
        ? shifted
        : s.poisonIf(shifted, s.compare("uge", amount, s.index(s.width(x[0]))));
  }

  private static Val extended(Site site, String plain) {
    Emitter s = site.s;
    return Grid.of(
        site.run.lanewise(
            site.operands(),
            x ->
                s.results("arith." + plain + "_extended", Map.of(), null, x, null).stream()
                    .map(half -> s.resize(half, s.width(x.get(0)), false))
                    .toList()));
  }
}
