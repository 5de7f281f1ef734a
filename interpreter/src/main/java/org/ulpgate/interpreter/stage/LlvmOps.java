package org.ulpgate.interpreter.stage;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ulpgate.interpreter.dialect.raised.RaisedOps;
import org.ulpgate.interpreter.stage.Val.Cell;
import org.ulpgate.interpreter.stage.Val.Grid;
import org.ulpgate.interpreter.stage.Val.Wide;
import org.ulpgate.interpreter.text.Items;

/** The instructions of LLVM that touch no memory, and the index dialect, which has the same. */
final class LlvmOps {
  private LlvmOps() {}

  static void addTo(RuleTable table) {
    table.twins(
        "llvm.",
        "arith.",
        "add=addi sub=subi mul=muli udiv=divui sdiv=divsi urem=remui srem=remsi shl=shli lshr=shrui"
            + " ashr=shrsi and=andi xor=xori fadd=addf fsub=subf fmul=mulf fdiv=divf frem=remf"
            + " fneg=negf");
    table.casts(
        "llvm.",
        "trunc=trunci zext=extui sext=extsi fptrunc=truncf fpext=extf fptoui fptosi uitofp sitofp");
    table.lanewise("llvm.or", LlvmOps::or);
    table.lanewise("llvm.icmp llvm.fcmp index.cmp", LlvmOps::compare);
    table.one("llvm.select spirv.Select", LlvmOps::select);
    table.one("llvm.freeze", site -> deep(site.operand(0), x -> freeze(site, x)));
    table.one(
        "llvm.mlir.constant",
        site -> ConstantValues.of(site.run, site.items.group(0).list().get(0), site.type(-1)));
    table.one(
        "llvm.mlir.poison llvm.mlir.undef spirv.Undef",
        site -> ConstantValues.poison(site.run, site.type(-1)));
    table.one("llvm.mlir.zero", site -> ConstantValues.zero(site.run, site.type(-1)));
    table.lanewise("llvm.mlir.promise", (site, x) -> promised(site, x[0]));
    table.one("llvm.mlir.aggregate", site -> Grid.of(site.operands()));
    table.one("llvm.mlir.splat", site -> Grid.uniform(site.array(-1).shape(), site.operand(0)));
    table.one("llvm.extractvalue", LlvmOps::extract);
    table.one("llvm.insertvalue", site -> insert(site, site.operand(1), site.indices(0)));

    table.twins(
        "index.",
        "arith.",
        "add=addi sub=subi mul=muli divs=divsi divu=divui ceildivs=ceildivsi ceildivu=ceildivui"
            + " floordivs=floordivsi rems=remsi remu=remui maxs=maxsi maxu=maxui mins=minsi"
            + " minu=minui shl=shli shrs=shrsi shru=shrui and=andi or=ori xor=xori");
    table.casts("index.", "casts=index_cast castu=index_castui");
    table.one("index.constant", site -> site.values(site.items).get(0));
  }

  private static Val or(Site site, Val[] x) {
    Emitter s = site.s;
    return s.poisonIf(
        s.op("ori", x), site.says("disjoint") ? s.isNonZero(s.op("andi", x)) : s.bool(false));
  }

  private static Val compare(Site site, Val[] x) {
    Emitter s = site.s;
    if (!(x[0] instanceof Cell || x[0] instanceof Wide)) {
      return compare(
          site, new Val[] {site.run.memory.address(x[0]), site.run.memory.address(x[1])});
    }
    // The dialect spells the predicates false and true with an underscore.
    Val result = s.compare(site.items.word(0).replace("_", ""), site.flags(), x[0], x[1]);
    return site.says("samesign") ? s.poisonIf(result, s.isNegative(s.op("xori", x))) : result;
  }

  private static Val select(Site site) {
    Val chosen =
        site.operand(0) instanceof Grid
            ? site.run
                .lanewise(
                    site.operands(), x -> List.of(site.s.select(x.get(0), x.get(1), x.get(2))))
                .get(0)
            : site.s.select(site.operand(0), site.operand(1), site.operand(2));
    // Its flags speak only of the value that it chooses.
    return site.flags().isEmpty() ? chosen : deep(chosen, x -> site.flagged("math.copysign", x, x));
  }

  private static Val deep(Val value, UnaryOperator<Val> f) {
    if (value instanceof Wide wide) {
      return new Wide(wide.width(), wide.limbs().stream().map(f).toList());
    }
    if (value instanceof Grid grid) {
      return new Grid(grid.shape(), grid.items().stream().map(item -> deep(item, f)).toList());
    }
    return value instanceof Cell ? f.apply(value) : value;
  }

  /** In a source, frozen poison permits any value. A lowering must be right with each. */
  private static Val freeze(Site site, Val x) {
    SymbolicRun run = site.run;
    Emitter s = site.s;
    if (!s.cell(x).node().mayBePoison) {
      return x;
    }
    if (run.mode.isSource()) {
      Val isPoison =
          s.op(RaisedOps.FREEZE, s.compare("ult", s.asInteger(x), s.asInteger(x)), s.bool(true));
      return s.op(RaisedOps.UNSPECIFIED_IF, s.op(RaisedOps.FREEZE, x, s.like(x, 0)), isPoison);
    }
    run.samplesChoices = true;
    boolean ones = run.choice("frozen poison as all zeros and as all ones");
    return site.s.op(RaisedOps.FREEZE, x, site.s.bits(site.s.cell(x).type(), ones ? -1 : 0));
  }

  /** Poison outside {@code range(i8 1, 5)}, or in a class that {@code nofpclass(nan inf)} names. */
  private static Val promised(Site site, Val x) {
    Emitter s = site.s;
    Val result = x;
    for (Items promise : site.items.groups("(")) {
      if (promise.has("range")) {
        Function<Integer, Val> end =
            i ->
                s.integer(
                    s.width(x),
                    new BigInteger(promise.word(i).replace("true", "1").replace("false", "0")));
        Val length = s.op("subi", end.apply(5), end.apply(3));
        result = s.poisonIf(result, s.compare("uge", s.op("subi", x, end.apply(3)), length));
      } else {
        int mask = promise.words().stream().mapToInt(LlvmOps::classes).reduce(0, (a, b) -> a | b);
        result = s.poisonIf(result, Intrinsics.isOfClass(s, x, mask));
      }
    }
    return result;
  }

  private static int classes(String word) {
    List<String> names =
        List.of("snan", "qnan", "ninf", "nnorm", "nsub", "nzero", "pzero", "psub", "pnorm", "pinf");
    return IntStream.range(0, names.size())
        .filter(i -> List.of(names.get(i), names.get(i).substring(1), "all").contains(word))
        .map(i -> 1 << i)
        .sum();
  }

  private static Val extract(Site site) {
    Val value = site.operand(0);
    for (long index : site.known(site.indices(0))) {
      value = site.run.grid(value).items().get((int) index);
    }
    return value;
  }

  private static Val insert(Site site, Val whole, List<Val> position) {
    if (position.isEmpty()) {
      return site.operand(0);
    }
    List<Val> items = new ArrayList<>(site.run.grid(whole).items());
    site.run.count(items.size());
    int index = (int) site.s.known(position.get(0));
    items.set(index, insert(site, items.get(index), position.subList(1, position.size())));
    return Grid.of(items);
  }
}
